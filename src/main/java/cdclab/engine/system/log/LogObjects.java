package cdclab.engine.system.log;

import cdclab.engine.sql.builtin.Family;
import java.util.List;

/** This package's families, the most used first. */
public final class LogObjects {
    public static final List<Family> FAMILIES = List.of();

    private LogObjects() {}
}
