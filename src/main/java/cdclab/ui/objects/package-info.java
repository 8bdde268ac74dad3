/** The tree of databases, tables, capture instances and jobs. */
@NullMarked
package cdclab.ui.objects;

import org.jspecify.annotations.NullMarked;
