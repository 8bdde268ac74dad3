/** Puts what the engine reports into a sentence. */
@NullMarked
package cdclab.lab.narration;

import org.jspecify.annotations.NullMarked;
