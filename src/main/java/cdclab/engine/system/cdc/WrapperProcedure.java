package cdclab.engine.system.cdc;

import static cdclab.engine.core.SqlType.NVARCHAR_MAX;

import cdclab.engine.cdc.CaptureInstance;
import cdclab.engine.cdc.CapturedColumn;
import cdclab.engine.cdc.CdcCatalog;
import cdclab.engine.cdc.CdcErrors;
import cdclab.engine.cdc.ChangeTable;
import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.builtin.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code sp_cdc_generate_wrapper_function}, which returns scripts and creates nothing. */
final class WrapperProcedure {
    private WrapperProcedure() {}

    static List<Builtin> all() {
        return List.of(Signature.named("sys.sp_cdc_generate_wrapper_function")
                .describedAs("Scripts for functions that read changes by time instead of by LSN.")
                .optional("@capture_instance", SqlType.SYSNAME)
                .optional("@closed_high_end_point", SqlType.BIT, Value.of(true))
                .optional("@column_list", NVARCHAR_MAX)
                .optional("@update_flag_list", NVARCHAR_MAX)
                .runs(WrapperProcedure::generate));
    }

    private static void generate(Call call) {
        CdcCatalog catalog = Arguments.enabledCatalog(call);
        boolean closed = call.find("@closed_high_end_point").map(Value::isTrue).orElse(true);
        List<WrapperScript> scripts = new ArrayList<>();
        for (CaptureInstance instance : instancesOf(call, catalog).stream()
                .filter(asked -> Gate.admits(call, asked))
                .toList()) {
            ChangeTable table = catalog.changeTableOf(instance).orElseThrow(CdcErrors.NO_SUCH_OBJECT::raise);
            List<CapturedColumn> columns = listed(call, "@column_list", table, instance, CdcErrors.COLUMN_NOT_CAPTURED)
                    .orElse(table.columns());
            List<CapturedColumn> flags = listed(call, "@update_flag_list", table, instance, CdcErrors.FLAG_NOT_CAPTURED)
                    .orElse(List.of());
            scripts.add(new WrapperScript(instance.name(), table, false, closed, columns, flags));
            if (instance.supportsNetChanges()) {
                scripts.add(new WrapperScript(instance.name(), table, true, closed, columns, flags));
            }
        }
        call.send(
                new Shape<WrapperScript>()
                        .text("function_name", SqlType.nvarchar(145), WrapperScript::functionName)
                        .text("create_script", NVARCHAR_MAX, WrapperScript::text),
                scripts);
    }

    private static List<CaptureInstance> instancesOf(Call call, CdcCatalog catalog) {
        Optional<String> name = call.text("@capture_instance");
        if (name.isPresent()) {
            return List.of(catalog.findInstance(name.get())
                    .orElseThrow(() -> CdcErrors.NO_SUCH_INSTANCE
                            .raise(name.get(), call.database().name())
                            .explained(Arguments.namesOf(catalog.instances()))));
        }
        if (call.find("@column_list").or(() -> call.find("@update_flag_list")).isPresent()) {
            throw CdcErrors.LISTS_NEED_INSTANCE.raise();
        }
        return catalog.instances();
    }

    private static Optional<List<CapturedColumn>> listed(
            Call call, String parameter, ChangeTable table, CaptureInstance instance, SqlError unknown) {
        return Arguments.columnNames(call, parameter)
                .map(names -> names.stream()
                        .map(name -> table.columns().stream()
                                .filter(column -> Collation.same(column.name(), name))
                                .findFirst()
                                .orElseThrow(() -> unknown.raise(instance.name())))
                        .distinct()
                        .toList());
    }
}
