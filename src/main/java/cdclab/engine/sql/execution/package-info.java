/** Compiles batches and runs their statements: control of flow, and how far an error reaches. */
@NullMarked
package cdclab.engine.sql.execution;

import org.jspecify.annotations.NullMarked;
