/** The result sets and messages of the last run, as SSMS shows them. */
@NullMarked
package cdclab.ui.results;

import org.jspecify.annotations.NullMarked;
