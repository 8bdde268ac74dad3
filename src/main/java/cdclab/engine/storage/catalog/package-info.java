/** Immutable definitions of what a database holds. Expressions and modules are kept as text. */
@NullMarked
package cdclab.engine.storage.catalog;

import org.jspecify.annotations.NullMarked;
