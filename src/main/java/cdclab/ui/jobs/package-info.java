/** The capture and cleanup jobs: their state, settings, scans and errors. */
@NullMarked
package cdclab.ui.jobs;

import org.jspecify.annotations.NullMarked;
