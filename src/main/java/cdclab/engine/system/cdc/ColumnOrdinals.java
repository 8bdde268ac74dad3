package cdclab.engine.system.cdc;

import cdclab.engine.cdc.CapturedColumn;
import cdclab.engine.cdc.CdcCatalog;
import cdclab.engine.core.Collation;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.storage.Database;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds captured columns by name. It keeps its last answer, because a query asks the same for every row. */
final class ColumnOrdinals {
    private @Nullable Question last;
    private Optional<Integer> answer = Optional.empty();

    /** Any change to the metadata moves the end of the log. */
    private record Question(Database database, long logEnd, Value instance, Value column) {}

    /** For a call whose first two arguments are an instance and a column. */
    Optional<Integer> of(Call call) {
        Question question = new Question(call.database(), call.database().log().end(), call.get(0), call.get(1));
        if (!question.equals(last)) {
            CdcCatalog catalog = new CdcCatalog(call.database());
            answer = catalog.findInstance(call.get(0).asText()).stream()
                    .flatMap(instance -> catalog.columnsOf(instance).stream())
                    .filter(column -> Collation.same(column.name(), call.get(1).asText()))
                    .map(CapturedColumn::ordinal)
                    .findFirst();
            last = question;
        }
        return answer;
    }
}
