package cdclab.engine.sql.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows of an input whose keys equal the probes. The input is read once per execution, into a hash table. */
public final class HashLookup implements Operator {
    private final Operator input;
    private final int[] slots;
    private final List<Scalar> keys;
    private final List<Scalar> probes;
    private final Frame.Memo<Map<Key, List<Frame.Saved>>> table = new Frame.Memo<>();

    /** With no keys it simply remembers the input. */
    public HashLookup(Operator input, int[] slots, List<Scalar> keys, List<Scalar> probes) {
        this.input = input;
        this.slots = slots;
        this.keys = keys;
        this.probes = probes;
    }

    @Override
    public boolean run(Frame frame, RowSink sink) {
        Key probe = Key.of(probes, frame);
        return probe.hasNull()
                || frame.replay(slots, frame.once(table, () -> build(frame)).getOrDefault(probe, List.of()), sink);
    }

    private Map<Key, List<Frame.Saved>> build(Frame frame) {
        Map<Key, List<Frame.Saved>> rows = new HashMap<>();
        input.forEach(
                frame,
                () -> rows.computeIfAbsent(Key.of(keys, frame), key -> new ArrayList<>(1))
                        .add(frame.save(slots)));
        return rows;
    }
}
