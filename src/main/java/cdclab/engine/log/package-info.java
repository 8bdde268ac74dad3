/** The transaction log: LSNs, records and their sizes, VLFs, growth and truncation. */
@NullMarked
package cdclab.engine.log;

import org.jspecify.annotations.NullMarked;
