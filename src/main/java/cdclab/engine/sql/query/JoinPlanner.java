package cdclab.engine.sql.query;

import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.Truth;
import cdclab.engine.sql.syntax.ComparisonOperator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Orders joins so that each source is reached through what is already known, and applies each condition as early as it can. */
final class JoinPlanner {
    private JoinPlanner() {}

    /**
     * The rows of a tree that meet conditions, which read only the tree's rows and rows that are already current.
     *
     * @param repeats whether it will be run once for each row of something else
     */
    static Operator plan(JoinTree tree, List<Conjunct> conditions, boolean repeats) {
        if (tree instanceof JoinTree.Leaf leaf) {
            return new AccessPlanner(leaf.source(), conditions).plan(repeats);
        }
        if (tree instanceof JoinTree.InnerJoin join) {
            return inner(join, conditions, repeats);
        }
        return outer((JoinTree.OuterJoin) tree, conditions, repeats);
    }

    private static Operator inner(JoinTree.InnerJoin join, List<Conjunct> given, boolean repeats) {
        List<Conjunct> pending = new ArrayList<>(join.conditions());
        pending.addAll(given);
        List<JoinTree> parts = new ArrayList<>(join.parts());
        BitSet unread = join.slots();
        Operator rows = Operator.ONE_ROW;
        while (!parts.isEmpty()) {
            boolean isFirst = parts.size() == join.parts().size();
            JoinTree next = parts.remove(mostNarrowed(parts, pending, unread));
            unread.andNot(next.slots());
            Operator nextRows = plan(next, takeThoseWithout(unread, pending), repeats || !isFirst);
            rows = isFirst ? nextRows : rows.join(nextRows);
        }
        return parts.size() == join.parts().size() ? Conjunct.filter(rows, pending) : rows;
    }

    /** Of the parts that can be read now, the one that the conditions narrow down best; of equals, the first. */
    private static int mostNarrowed(List<JoinTree> parts, List<Conjunct> conditions, BitSet unread) {
        int best = 0;
        int bestScore = -1;
        for (int i = 0; i < parts.size(); i++) {
            BitSet others = (BitSet) unread.clone();
            others.andNot(parts.get(i).slots());
            int score = parts.get(i).needs().intersects(others) ? -1 : score(parts.get(i), conditions, unread, others);
            if (score > bestScore) {
                best = i;
                bestScore = score;
            }
        }
        return best;
    }

    private static int score(JoinTree part, List<Conjunct> conditions, BitSet unread, BitSet others) {
        // What is computed from other rows can be neither indexed nor remembered, so it should be read as seldom as
        // possible.
        if (part instanceof JoinTree.Leaf && !part.needs().isEmpty()) {
            return 4;
        }
        List<Conjunct.Restriction> restrictions = part.sources().stream()
                .flatMap(source -> Conjunct.narrowing(conditions, source.slot(), unread).stream())
                .toList();
        if (restrictions.stream().anyMatch(Conjunct.Restriction::joins)) {
            return 3;
        }
        if (restrictions.stream().anyMatch(restriction -> restriction.operator() == ComparisonOperator.EQUAL)) {
            return 2;
        }
        BitSet own = part.slots();
        return conditions.stream()
                        .anyMatch(condition -> condition.slots().intersects(own)
                                && !condition.slots().intersects(others))
                ? 1
                : 0;
    }

    private static Operator outer(JoinTree.OuterJoin join, List<Conjunct> given, boolean repeats) {
        BitSet optionalSlots = join.optional().slots();
        List<Conjunct> afterwards = new ArrayList<>(given);
        List<Conjunct> onKeptSide = join.isFull() ? List.of() : takeThoseWithout(optionalSlots, afterwards);
        Operator matches = plan(join.optional(), join.conditions(), true)
                .orNulls(optionalSlots.stream().toArray());
        Operator rows = plan(join.kept(), onKeptSide, repeats).join(matches);
        if (join.isFull()) {
            Operator partners = plan(join.kept(), join.conditions(), true);
            int[] keptSlots = join.kept().slots().stream().toArray();
            rows = rows.followedBy(plan(join.optional(), List.of(), repeats).where(frame -> {
                boolean alone = !partners.hasRows(frame);
                frame.clear(keptSlots);
                return Truth.of(alone);
            }));
        }
        return Conjunct.filter(rows, afterwards);
    }

    /** Takes from a list the conditions that read none of these slots. */
    private static List<Conjunct> takeThoseWithout(BitSet slots, List<Conjunct> conditions) {
        List<Conjunct> taken = conditions.stream()
                .filter(condition -> !condition.slots().intersects(slots))
                .toList();
        conditions.removeAll(taken);
        return taken;
    }
}
