package cdclab.engine.cdc;

/** A transaction whose changes capture has read but must hold back, because it has not yet read their commit. */
public record HeldTransaction(int transactionId, long firstPosition, long changes) {}
