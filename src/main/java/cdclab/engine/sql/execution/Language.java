package cdclab.engine.sql.execution;

import cdclab.engine.core.SqlError;
import cdclab.engine.sql.builtin.SystemCatalog;
import cdclab.engine.sql.runtime.Context;
import cdclab.engine.sql.syntax.Command;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** What each kind of command does. The families of commands register themselves here. */
public final class Language {
    private final SystemCatalog system;
    private final Map<Class<?>, BiFunction<Command, Site, Action>> binders = new HashMap<>();
    private final Map<Class<?>, BiConsumer<Command, Site>> declarers = new HashMap<>();
    private final List<BiConsumer<Command, Context>> guards = new ArrayList<>();

    public Language(SystemCatalog system) {
        this.system = system;
    }

    public SystemCatalog system() {
        return system;
    }

    /** A command whose names are checked when its batch is compiled. It is bound again whenever definitions change. */
    public <C extends Command> Language bound(Class<C> kind, BiFunction<C, Site, Action> binder) {
        binders.put(kind, (command, site) -> binder.apply(kind.cast(command), site));
        return this;
    }

    /** A command that looks nothing up until it runs, as DDL does. */
    public <C extends Command> Language immediate(Class<C> kind, BiConsumer<C, Site> work) {
        return bound(kind, (command, site) -> {
            site.binder().mayRunLong();
            return frame -> {
                work.accept(command, site);
                site.session().setRowCount(0);
            };
        });
    }

    /** What a command does once, when its batch is compiled, whether or not it ever runs. */
    public <C extends Command> Language declaring(Class<C> kind, BiConsumer<C, Site> declarer) {
        declarers.put(kind, (command, site) -> declarer.accept(kind.cast(command), site));
        return this;
    }

    /** A check that every command passes before it runs, unless sa runs it. */
    public Language guardedBy(BiConsumer<Command, Context> guard) {
        guards.add(guard);
        return this;
    }

    void authorize(Command command, Context context) {
        guards.forEach(guard -> guard.accept(command, context));
    }

    void declare(Site site) {
        Command command = site.statement().command();
        BiConsumer<Command, Site> declarer = declarers.get(command.getClass());
        if (declarer != null) {
            declarer.accept(command, site);
        }
    }

    public Action bind(Site site) {
        Command command = site.statement().command();
        BiFunction<Command, Site, Action> binder = binders.get(command.getClass());
        if (binder == null) {
            throw SqlError.NOT_SUPPORTED.raise(((Command.NotModelled) command).feature());
        }
        return binder.apply(command, site);
    }
}
