package cdclab.engine.sql.query;

import cdclab.engine.sql.plan.HashLookup;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.TableScan;
import cdclab.engine.sql.query.Conjunct.Restriction;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Chooses how to read one source: by an index, through a hash table, or whole. Every condition is still checked afterwards. */
final class AccessPlanner {
    private final Source source;
    private final List<Conjunct> conditions;
    private final BitSet ownSlot = new BitSet();

    AccessPlanner(Source source, List<Conjunct> conditions) {
        this.source = source;
        this.conditions = conditions;
        ownSlot.set(source.slot());
    }

    Operator plan(boolean repeats) {
        List<Restriction> restrictions = Conjunct.narrowing(conditions, source.slot(), ownSlot);
        List<Restriction> joins =
                restrictions.stream().filter(Restriction::joins).toList();
        Optional<IndexSeek> seek = bestSeek(restrictions);
        boolean seekJoins = seek.filter(found -> found.usesAny(joins)).isPresent();
        boolean remembers = !joins.isEmpty() || (repeats && source.origin() instanceof Source.ComputedRows);
        if (seekJoins || !remembers || !source.needs().isEmpty()) {
            return Conjunct.filter(read(seek), conditions);
        }
        // What goes into the hash table must not depend on the row that probes it.
        Map<Boolean, List<Conjunct>> byLocality = conditions.stream()
                .collect(
                        Collectors.partitioningBy(condition -> condition.slots().equals(ownSlot)));
        List<Conjunct> local = byLocality.getOrDefault(true, List.of());
        Operator rows = Conjunct.filter(read(bestSeek(Conjunct.narrowing(local, source.slot(), ownSlot))), local);
        Operator lookup = new HashLookup(
                rows,
                new int[] {source.slot()},
                joins.stream().map(join -> join.subject().scalar()).toList(),
                joins.stream().map(Restriction::value).toList());
        return Conjunct.filter(lookup, byLocality.getOrDefault(false, List.of()));
    }

    private Optional<IndexSeek> bestSeek(List<Restriction> restrictions) {
        return source.origin() instanceof Source.StoredRows stored
                ? stored.table().indexes().stream()
                        .map(index -> new IndexSeek(index, restrictions))
                        .reduce((best, next) -> next.worth() > best.worth() ? next : best)
                : Optional.empty();
    }

    private Operator read(Optional<IndexSeek> seek) {
        return source.origin() instanceof Source.StoredRows stored
                ? new TableScan(
                        stored.database(),
                        stored.table(),
                        seek.orElseThrow().index(),
                        seek.orElseThrow()::ranges,
                        stored.readsUncommitted(),
                        source.slot())
                : ((Source.ComputedRows) source.origin()).operator();
    }
}
