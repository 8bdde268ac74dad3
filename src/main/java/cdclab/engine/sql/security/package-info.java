/** The statements about logins, users, roles and permissions, and who may run which statement. */
@NullMarked
package cdclab.engine.sql.security;

import org.jspecify.annotations.NullMarked;
