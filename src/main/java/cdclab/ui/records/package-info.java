/** The active log, record by record, and what each record's length is made of. */
@NullMarked
package cdclab.ui.records;

import org.jspecify.annotations.NullMarked;
