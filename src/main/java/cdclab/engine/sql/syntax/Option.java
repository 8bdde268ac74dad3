package cdclab.engine.sql.syntax;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A name in upper case with an optional value, unit and options of its own, as in {@code SIZE = 64 MB}. */
public record Option(String name, Optional<String> value, Optional<String> unit, List<Option> nested) {
    public static Optional<Option> find(List<Option> options, String name) {
        return options.stream().filter(option -> option.name.equals(name)).findFirst();
    }

    /** The value in upper case; an option without one is simply on. */
    public String word() {
        return value.orElse("ON").toUpperCase(Locale.ROOT);
    }

    public boolean isOn() {
        return word().equals("ON");
    }
}
