/** Databases, transactions, logged reads and writes, checkpoints and recovery. */
@NullMarked
package cdclab.engine.storage;

import org.jspecify.annotations.NullMarked;
