/** What runs and describes dynamic SQL, modules and cursors. */
@NullMarked
package cdclab.engine.system.module;

import org.jspecify.annotations.NullMarked;
