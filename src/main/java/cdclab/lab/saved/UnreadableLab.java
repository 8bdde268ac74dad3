package cdclab.lab.saved;

import java.io.IOException;

/** A saved lab that must not be replayed. The message says why, as the rest of a sentence. */
public final class UnreadableLab extends IOException {
    private static final long serialVersionUID = 1;

    UnreadableLab(String reason) {
        super(reason);
    }

    static UnreadableLab damagedAt(int line, String problem) {
        return new UnreadableLab("it is damaged at line " + line + ". " + problem.replaceFirst("\\.$", ""));
    }
}
