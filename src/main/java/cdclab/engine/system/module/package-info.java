/** The built-ins of procedural code: dynamic SQL, triggers, cursors and messages. */
@NullMarked
package cdclab.engine.system.module;

import org.jspecify.annotations.NullMarked;
