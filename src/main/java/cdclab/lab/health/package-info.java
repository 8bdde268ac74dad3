/** What to watch in a database that uses CDC, checked against the lab as it stands. */
@NullMarked
package cdclab.lab.health;

import org.jspecify.annotations.NullMarked;
