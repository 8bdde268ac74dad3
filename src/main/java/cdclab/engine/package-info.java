/** The server: wires storage, capture, T-SQL and the system objects together, and runs batches on them. */
@NullMarked
package cdclab.engine;

import org.jspecify.annotations.NullMarked;
