/** The log ring: its VLFs to scale, who needs which part, and why it cannot be reused. */
@NullMarked
package cdclab.ui.ring;

import org.jspecify.annotations.NullMarked;
