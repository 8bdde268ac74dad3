package cdclab.engine.sql.syntax;

import java.util.List;
import java.util.Optional;

/** A name of up to three parts. A table variable's is its name with the {@code @}. */
public record ObjectName(Optional<String> database, Optional<String> schema, String name) {
    public static ObjectName of(String name) {
        return new ObjectName(Optional.empty(), Optional.empty(), name);
    }

    /** From the last three parts; an empty one counts as left out. */
    public static ObjectName of(List<String> parts) {
        return new ObjectName(fromEnd(parts, 3), fromEnd(parts, 2), parts.get(parts.size() - 1));
    }

    public boolean isTemporary() {
        return name.startsWith("#");
    }

    public boolean isVariable() {
        return name.startsWith("@");
    }

    public boolean isBare() {
        return database.isEmpty() && schema.isEmpty();
    }

    /** As typed, without quotes, which is how error messages spell it. */
    @Override
    public String toString() {
        return isBare() ? name : database.map(part -> part + ".").orElse("") + schema.orElse("") + "." + name;
    }

    private static Optional<String> fromEnd(List<String> parts, int distance) {
        return parts.size() < distance
                ? Optional.empty()
                : Optional.of(parts.get(parts.size() - distance)).filter(part -> !part.isEmpty());
    }
}
