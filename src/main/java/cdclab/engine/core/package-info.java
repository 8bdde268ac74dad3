/** SQL types, values, conversions, errors, events and the lab clock. */
@NullMarked
package cdclab.engine.core;

import org.jspecify.annotations.NullMarked;
