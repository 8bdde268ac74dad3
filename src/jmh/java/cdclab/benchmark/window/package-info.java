/** Times the real window from outside, as its user drives it. */
@NullMarked
package cdclab.benchmark.window;

import org.jspecify.annotations.NullMarked;
