package cdclab.engine.sql.document;

import cdclab.engine.sql.plan.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A column, or a group of neighbouring columns whose paths begin with its name. */
record Member(String name, Optional<Scalar> value, List<Member> children) {
    /** Nests columns by the steps of their names. */
    static List<Member> nest(List<Member> columns, char separator) {
        List<Member> members = new ArrayList<>();
        int next = 0;
        while (next < columns.size()) {
            Member first = columns.get(next);
            String prefix = first.name.substring(0, first.name.indexOf(separator) + 1);
            if (prefix.isEmpty()) {
                members.add(first);
                next++;
            } else {
                List<Member> inside = columns.subList(next, columns.size()).stream()
                        .takeWhile(column -> column.name.startsWith(prefix))
                        .map(column -> column.renamed(column.name.substring(prefix.length())))
                        .toList();
                members.add(new Member(
                        prefix.substring(0, prefix.length() - 1), Optional.empty(), nest(inside, separator)));
                next += inside.size();
            }
        }
        return members;
    }

    Member renamed(String newName) {
        return new Member(newName, value, children);
    }
}
