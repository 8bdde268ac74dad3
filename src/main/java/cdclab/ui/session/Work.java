package cdclab.ui.session;

import cdclab.engine.sql.runtime.Output;
import cdclab.lab.script.ScriptItem;
import java.util.List;
import java.util.function.Consumer;

/**
 * Something for the lab to do. Its callbacks run on the window's thread.
 *
 * @param done told whether it ran to the end, once the panels show its outcome
 */
public record Work(List<ScriptItem> items, Consumer<List<Output>> output, Consumer<Boolean> done)
        implements Update.Cause {}
