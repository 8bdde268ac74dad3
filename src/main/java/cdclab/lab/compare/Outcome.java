package cdclab.lab.compare;

import cdclab.lab.view.Words;
import java.util.Map;

/**
 * What one design costs.
 *
 * @param bytes every figure, or none if the design cannot apply
 * @param remark what it remembers, or why it cannot apply
 */
public record Outcome(Design design, Map<Figure, Long> bytes, String remark) {
    public boolean applies() {
        return !bytes.isEmpty();
    }

    public long bytesOf(Figure figure) {
        return bytes.getOrDefault(figure, 0L);
    }

    public String inWords(Figure figure) {
        return applies() ? Words.bytes(bytesOf(figure)) : "n/a";
    }
}
