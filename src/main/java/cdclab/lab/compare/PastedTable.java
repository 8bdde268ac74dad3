package cdclab.lab.compare;

import cdclab.engine.Batch;
import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlException;
import cdclab.engine.core.SqlType;
import cdclab.engine.sql.parser.Names;
import cdclab.engine.sql.parser.SqlParser;
import cdclab.engine.sql.runtime.Output;
import cdclab.engine.sql.syntax.Command;
import cdclab.engine.sql.syntax.DefinitionCommand;
import cdclab.engine.sql.syntax.DefinitionCommand.AddToTable;
import cdclab.engine.sql.syntax.DefinitionCommand.CreateIndex;
import cdclab.engine.sql.syntax.DefinitionCommand.CreateTable;
import cdclab.engine.sql.syntax.ObjectName;
import cdclab.engine.sql.syntax.Statement;
import cdclab.engine.sql.syntax.TableBody;
import cdclab.engine.sql.syntax.TableBody.ColumnDefinition;
import cdclab.engine.sql.syntax.TableBody.IndexKind;
import cdclab.engine.sql.syntax.TableBody.IndexRule;
import cdclab.engine.sql.syntax.TableBody.RuleDefinition;
import cdclab.engine.sql.syntax.TypeName;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.Table;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.script.ScriptReader;
import cdclab.lab.sql.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a table's definition from a script such as SSMS generates. Only its columns and indexes are created; nothing else is run. */
public final class PastedTable {
    private static final String DATABASE = "Pasted";
    private static final Pattern CREATES_TABLE = Pattern.compile("(?i)\\bCREATE\\s+TABLE\\b");
    private static final Map<String, String> STAND_INS = Map.of(
            "geography", "varbinary(max)",
            "geometry", "varbinary(max)",
            "hierarchyid", "varbinary(892)",
            "sql_variant", "varbinary(8000)");

    private final Set<String> leftOut = new LinkedHashSet<>();
    private final Map<String, TypeName> aliases = new HashMap<>();
    private final List<String> columns = new ArrayList<>();
    private final List<String> indexes = new ArrayList<>();

    private PastedTable() {}

    /** The script's only table, or the one of this name. It has no rows until it is {@link Specimen#sized}. */
    public static Specimen read(String script, Optional<String> name) {
        return new PastedTable().create(script, name);
    }

    private Specimen create(String script, Optional<String> wanted) {
        List<Statement> statements = ScriptReader.read(script).stream()
                .flatMap(item -> item instanceof ScriptItem.SqlItem sql ? parse(sql.batch()) : Stream.empty())
                .toList();
        CreateTable create = TableChoice.among(
                statements.stream()
                        .map(Statement::command)
                        .filter(CreateTable.class::isInstance)
                        .map(CreateTable.class::cast)
                        .toList(),
                CreateTable::name,
                wanted);
        for (Statement statement : statements) {
            if (statement.command() instanceof DefinitionCommand.CreateType alias) {
                aliases.put(Collation.key(alias.name().name()), alias.base());
            }
        }
        add(create.body());
        statements.forEach(statement -> add(statement, create.name()));

        String schema = create.name().schema().orElse("dbo");
        String name = create.name().name().replaceFirst("^#+", "");
        Fork fork = Fork.ofEmptyServer();
        fork.run("CREATE DATABASE " + DATABASE + ";");
        fork.run("USE " + DATABASE + "; IF SCHEMA_ID(" + SqlText.argument(schema) + ") IS NULL EXEC ("
                + SqlText.argument("CREATE SCHEMA " + Names.quote(schema)) + ");");
        fork.run("CREATE TABLE " + Names.quote(schema) + "." + Names.quote(name) + " ("
                + Stream.concat(columns.stream(), indexes.stream()).collect(Collectors.joining(", ")) + ");");
        Database database = fork.database(DATABASE);
        Table table = database.catalog().findTable(schema, name).orElseThrow();
        return Specimen.of(fork.snapshot(), database.id(), table.id()).leavingOut(leftOut);
    }

    private Stream<Statement> parse(Batch batch) {
        String text = UnmodelledClause.removeAll(batch.text(), leftOut::add);
        try {
            return SqlParser.batch(text, batch.firstLine(), true).stream();
        } catch (SqlException refused) {
            Output.Failure failure = Output.Failure.of(batch.firstLine(), refused);
            if (CREATES_TABLE.matcher(text).find()) {
                throw new CannotCompare("Line " + failure.exactLine() + ": " + failure.text());
            }
            leftOut.add("the batch around line " + failure.exactLine() + ", which the lab cannot read");
            return Stream.empty();
        }
    }

    private void add(Statement statement, ObjectName table) {
        Command command = statement.command();
        if (command instanceof AddToTable added && TableChoice.isSame(added.table(), table)) {
            add(added.body());
        } else if (command instanceof CreateIndex created && TableChoice.isSame(created.table(), table)) {
            add(created.index());
        } else if (command instanceof DefinitionCommand.AlterColumn
                || command instanceof DefinitionCommand.DropFromTable) {
            leftOut.add("the ALTER TABLE at line " + statement.line());
        }
    }

    private void add(TableBody body) {
        body.columns().forEach(column -> columns.add(Names.quote(column.name()) + " " + declaration(column)));
        body.rules().forEach(this::add);
    }

    private void add(RuleDefinition rule) {
        if (rule instanceof IndexRule index) {
            indexes.add(TableText.index(
                    indexes.size(),
                    index.kind() == IndexKind.PRIMARY_KEY,
                    index.kind() != IndexKind.PLAIN_INDEX,
                    index.clustered(),
                    index.keys().stream()
                            .map(key -> TableText.key(key.name(), key.descending()))
                            .toList(),
                    index.included()));
        } else if (rule instanceof TableBody.DefaultRule given) {
            if (SampleTable.isSequential(given.expression())) {
                indexes.add("DEFAULT NEWSEQUENTIALID() FOR " + Names.quote(given.column()));
            }
        } else {
            leftOut.add(rule instanceof TableBody.CheckRule ? Caveats.CHECKS : Caveats.FOREIGN_KEYS);
        }
    }

    private String declaration(ColumnDefinition column) {
        if (column.formula().isPresent()) {
            return TableText.formula(column.formula().get());
        }
        return type(column.name(), column.type().orElseThrow())
                + (column.identity().isPresent() ? " IDENTITY" : "")
                + column.nullable().map(TableText::nullability).orElse("");
    }

    private String type(String column, TypeName written) {
        TypeName type = aliases.getOrDefault(Collation.key(written.name().name()), written);
        String name = type.name().name();
        String standIn = STAND_INS.get(name.toLowerCase(Locale.ROOT));
        if (standIn != null) {
            leftOut.add("the " + name + " of " + column + ", for which " + standIn + " stands in");
            return standIn;
        }
        return Names.quote(name)
                + (type.arguments().isEmpty()
                        ? ""
                        : type.arguments().stream()
                                .map(argument -> argument == SqlType.MAX ? "max" : argument.toString())
                                .collect(Collectors.joining(", ", "(", ")")));
    }
}
