package cdclab.lesson;

import java.util.Comparator;
import java.util.List;

/** A file that cannot be read as a lesson, with all its mistakes in the order of their lines. */
public final class FaultyLesson extends Exception {
    private static final long serialVersionUID = 1;

    private final transient List<Fault> faults;

    FaultyLesson(List<Fault> faults) {
        super(faults.toString());
        this.faults =
                faults.stream().sorted(Comparator.comparingInt(Fault::line)).toList();
    }

    public List<Fault> faults() {
        return faults;
    }
}
