package cdclab.engine.sql.parser;

import cdclab.engine.sql.parser.grammar.TSqlParser.OptionContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.OptionListContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.OptionSequenceContext;
import cdclab.engine.sql.syntax.Option;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds options. The statement that gets them knows which it has. */
final class Options {
    private Options() {}

    static List<Option> of(@Nullable OptionListContext list) {
        return list == null ? List.of() : of(list.optionSequence());
    }

    static List<Option> of(@Nullable OptionSequenceContext sequence) {
        return sequence == null
                ? List.of()
                : sequence.option().stream().map(Options::of).toList();
    }

    static Option of(OptionContext option) {
        return new Option(
                Names.upper(option.getStart()),
                Optional.ofNullable(option.optionValue()).map(value -> Names.unquote(value.getText())),
                Optional.ofNullable(option.unit).map(Names::upper),
                of(option.optionList()));
    }
}
