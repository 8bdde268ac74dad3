/** Rows as immutable byte arrays in SQL Server's record format, and the order of their keys. */
@NullMarked
package cdclab.engine.storage.row;

import org.jspecify.annotations.NullMarked;
