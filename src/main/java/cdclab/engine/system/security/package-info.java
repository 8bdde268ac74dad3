/** The functions, views and procedures about principals, and who may use which system object. */
@NullMarked
package cdclab.engine.system.security;

import org.jspecify.annotations.NullMarked;
