/** What each way of recording changes costs on one table, measured on forks of the lab. */
@NullMarked
package cdclab.lab.compare;

import org.jspecify.annotations.NullMarked;
