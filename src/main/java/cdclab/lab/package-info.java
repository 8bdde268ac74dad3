/** The facade over the engine: runs scripts and lab commands, keeps their history, and narrates what happens. */
@NullMarked
package cdclab.lab;

import org.jspecify.annotations.NullMarked;
