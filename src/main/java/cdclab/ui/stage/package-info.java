/** The stage: source table, log ring and change table, with the tape and the narration under them. */
@NullMarked
package cdclab.ui.stage;

import org.jspecify.annotations.NullMarked;
