/** The server's own views, functions and procedures: thin declarations over the rest of the engine. */
@NullMarked
package cdclab.engine.system;

import org.jspecify.annotations.NullMarked;
