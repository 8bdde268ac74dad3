/** Logins, users, roles and their permissions, kept as catalog entries, and what they add up to. */
@NullMarked
package cdclab.engine.storage.security;

import org.jspecify.annotations.NullMarked;
