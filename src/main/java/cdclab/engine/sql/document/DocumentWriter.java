package cdclab.engine.sql.document;

import cdclab.engine.sql.plan.Frame;
import java.util.List;

/** Spells rows in one language. */
interface DocumentWriter {
    String row(Frame frame);

    String document(List<String> rows);
}
