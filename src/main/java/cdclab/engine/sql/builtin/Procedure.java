package cdclab.engine.sql.builtin;

/** A built-in that EXEC calls. */
public interface Procedure extends Builtin {}
