/** Copy-on-write B+trees whose pages fill and split as SQL Server's do. */
@NullMarked
package cdclab.engine.storage.tree;

import org.jspecify.annotations.NullMarked;
