package cdclab.engine.sql.plan;

import cdclab.engine.core.Slice;
import cdclab.engine.core.Value;
import cdclab.engine.sql.runtime.Context;
import cdclab.engine.sql.runtime.Variables;
import cdclab.engine.storage.row.Field;
import cdclab.engine.storage.row.Slab;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a statement. Every source of rows in the statement, subqueries included, has a slot here that holds
 * its current row: stored bytes or computed values. An empty slot reads as NULLs, which is what an outer join needs.
 */
public final class Frame {
    private static final int STEPS_PER_PULSE = 4096;

    private final Context context;
    private final Variables variables;
    private final Object[] rows;
    private final Object execution = new Object();
    private @Nullable Map<Memo<?>, Object> memos;
    private @Nullable Slab slab;
    private int stepsSincePulse;

    /** The rows that some slots held at one moment. */
    public static final class Saved {
        private final Object[] rows;

        private Saved(Object[] rows) {
            this.rows = rows;
        }
    }

    /** Names a result that is computed at most once per execution. */
    public static final class Memo<T> {
        @SuppressWarnings("unchecked") // A memo only ever holds its own type.
        private @Nullable T in(Map<Memo<?>, Object> memos) {
            return (T) memos.get(this);
        }
    }

    public Frame(Context context, Variables variables, int slots) {
        this.context = context;
        this.variables = variables;
        rows = new Object[slots];
    }

    public Context context() {
        return context;
    }

    /** Tells this execution from others, without keeping its rows alive. */
    Object execution() {
        return execution;
    }

    public Variables variables() {
        return variables;
    }

    public @Nullable Slice stored(int slot) {
        return (Slice) rows[slot];
    }

    /** Where the rows that the execution makes are kept. */
    public Slab slab() {
        if (slab == null) {
            slab = new Slab();
        }
        return slab;
    }

    public Value read(int slot, Field field) {
        return rows[slot] instanceof Slice row ? field.read(row) : Value.NULL;
    }

    public boolean isEmpty(int slot) {
        return rows[slot] == null;
    }

    /** For a slot that surely holds computed values. */
    public Value[] values(int slot) {
        return (Value[]) rows[slot];
    }

    public Value value(int slot, int column) {
        return rows[slot] instanceof Value[] values
                ? values[column]
                : rows[slot] instanceof PartialRow partial ? partial.get(column) : Value.NULL;
    }

    public void hold(int slot, byte[] row) {
        rows[slot] = Slice.of(row);
    }

    public void hold(int slot, @Nullable Slice row) {
        rows[slot] = row;
    }

    public void hold(int slot, Value[] row) {
        rows[slot] = row;
    }

    void hold(int slot, PartialRow row) {
        rows[slot] = row;
    }

    public boolean holdsAny(int[] slots) {
        for (int slot : slots) {
            if (rows[slot] != null) {
                return true;
            }
        }
        return false;
    }

    public void clear(int[] slots) {
        for (int slot : slots) {
            rows[slot] = null;
        }
    }

    public Saved save(int[] slots) {
        Object[] saved = new Object[slots.length];
        for (int i = 0; i < slots.length; i++) {
            saved[i] = rows[slots[i]];
        }
        return new Saved(saved);
    }

    public void restore(int[] slots, Saved saved) {
        for (int i = 0; i < slots.length; i++) {
            rows[slots[i]] = saved.rows[i];
        }
        pulse();
    }

    /** Puts each saved row back in turn and offers it to the sink; tells whether it took them all. */
    public boolean replay(int[] slots, List<Saved> saved, RowSink sink) {
        for (Saved row : saved) {
            restore(slots, row);
            if (!sink.accept()) {
                return false;
            }
        }
        return true;
    }

    public <T> T once(Memo<T> memo, Supplier<T> compute) {
        if (memos == null) {
            memos = new HashMap<>();
        }
        T known = memo.in(memos);
        if (known == null) {
            known = compute.get();
            memos.put(memo, known);
        }
        return known;
    }

    /** To be called for each step of a loop that reads no table, so that it can be stopped. */
    public void pulse() {
        if (++stepsSincePulse == STEPS_PER_PULSE) {
            stepsSincePulse = 0;
            context.server().observer().pulse();
        }
    }
}
