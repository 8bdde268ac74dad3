/** SQL Agent's switch, and the scheduler that runs jobs on the lab clock. */
@NullMarked
package cdclab.engine.agent;

import org.jspecify.annotations.NullMarked;
