package cdclab.engine.sql.builtin;

/** Anything that the server provides under a name. */
public interface Builtin {
    Signature signature();
}
