/** Statements about whole databases, their files and their logs. */
@NullMarked
package cdclab.engine.sql.admin;

import org.jspecify.annotations.NullMarked;
