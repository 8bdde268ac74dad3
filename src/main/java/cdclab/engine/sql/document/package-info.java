/** FOR XML and FOR JSON: the rows of a query as one text. */
@NullMarked
package cdclab.engine.sql.document;

import org.jspecify.annotations.NullMarked;
