package cdclab.fuzz;

import cdclab.engine.Server;
import cdclab.engine.core.TypeFamily;
import cdclab.engine.sql.builtin.AggregateFunction;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Parameter;
import cdclab.engine.sql.builtin.Procedure;
import cdclab.engine.sql.builtin.Signature;
import cdclab.engine.sql.builtin.SystemView;
import cdclab.engine.sql.builtin.WindowFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Calls built-ins, operators and conversions with odd arguments, and stores odd values in columns of every type. */
record Calls(Dice dice) {
    /** Those with more parameters come up more often. */
    private static final List<Builtin> BUILTINS = Server.builtins().stream()
            .flatMap(builtin ->
                    Collections.nCopies(
                            1 + 4 * Math.min(3, builtin.signature().parameters().size()), builtin)
                            .stream())
            .toList();

    String next() {
        return switch (dice.below(8)) {
            case 0 -> "SELECT " + operation();
            case 1 -> storing();
            default ->
                (dice.oneIn(10) ? dice.pick("USE master; |EXECUTE AS USER = 'r'; |BEGIN TRAN; ") : "")
                        + call(dice.pick(BUILTINS));
        };
    }

    private String operation() {
        String left = dice.value();
        String right = dice.value();
        return switch (dice.below(6)) {
            case 0 -> left + dice.pick(" + | - | * | / | % | & | ^ ") + right;
            case 1 -> "IIF(" + left + dice.pick(" = | < | LIKE | IS DISTINCT FROM ") + right + ", 1, 0)";
            case 2 ->
                "IIF(" + left + " IN (" + right + ", " + dice.value() + "), " + dice.value() + ", " + dice.value()
                        + ")";
            case 3 -> left + dice.pick(" UNION SELECT | EXCEPT SELECT | AT TIME ZONE ") + right;
            case 4 -> dice.pick("-|~") + "(" + left + ")";
            default ->
                "CONVERT(" + dice.pick(Dice.TYPES) + ", " + left + ", " + dice.below(dice.oneIn(2) ? 3 : 132) + ")";
        };
    }

    private String storing() {
        return "CREATE TABLE w (a %s %s, b %s); INSERT w (a) VALUES (%s); UPDATE w SET b = %s WHERE a >= %s; ALTER TABLE w ALTER COLUMN b %s; SELECT DISTINCT * FROM w ORDER BY a"
                .formatted(
                        dice.pick(Dice.TYPES),
                        dice.pick("PRIMARY KEY|UNIQUE|NULL|NULL|IDENTITY(2147483647, -9)"),
                        dice.pick(Dice.TYPES),
                        dice.value(),
                        dice.value(),
                        dice.value(),
                        dice.pick(Dice.TYPES));
    }

    private String call(Builtin builtin) {
        Signature signature = builtin.signature();
        String name = signature.name();
        List<String> arguments = new ArrayList<>();
        int count =
                signature.requiredCount() + dice.below(signature.parameters().size() - signature.requiredCount() + 1);
        for (int i = 0; i < count; i++) {
            arguments.add(argument(signature.parameters().get(i), builtin instanceof Procedure));
        }
        if (signature.traits().contains(Signature.Trait.KEYWORD_FIRST)) {
            arguments.set(
                    0,
                    dice.pick(
                            "year|quarter|month|dayofyear|day|week|iso_week|weekday|hour|minute|second|ms|mcs|ns|tzoffset"));
        }
        if (signature.traits().contains(Signature.Trait.REPEATS_LAST)) {
            arguments.add(dice.value());
        }
        String list = String.join(", ", arguments);
        if (builtin instanceof Procedure) {
            return "EXEC " + name + " " + list;
        }
        if (builtin instanceof SystemView) {
            return "SELECT TOP 20 * FROM " + name + (signature.parameters().isEmpty() ? "" : "(" + list + ")");
        }
        boolean takesWindow =
                builtin instanceof WindowFunction || (builtin instanceof AggregateFunction && dice.oneIn(2));
        return "SELECT " + name + (name.startsWith("@@") ? "" : "(" + list + ")")
                + (takesWindow ? " OVER (ORDER BY a)" : "") + " FROM t";
    }

    /** Half are plausible, so that a call gets past its first checks. */
    private String argument(Parameter parameter, boolean mustBeConstant) {
        if (dice.oneIn(2)) {
            return mustBeConstant ? dice.pick(Dice.CONSTANTS) : dice.value();
        }
        String name = parameter.name();
        if (parameter.type().family() != TypeFamily.TEXT) {
            return dice.pick(
                    parameter.type().family() == TypeFamily.BINARY ? "NULL|0x00|0x00000027000001F00003" : "NULL|0|1|5");
        }
        if (name.contains("schema") || name.contains("instance") || name.contains("job_type")) {
            return name.contains("schema") ? "'dbo'" : name.contains("instance") ? "'dbo_t'" : "'capture'";
        }
        return dice.pick(mustBeConstant ? "'t'|'u'|NULL" : "'t'|1|2|a|b|c|e|OBJECT_ID('t')");
    }
}
