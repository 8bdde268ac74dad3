package cdclab.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import cdclab.engine.sql.parser.Lexeme;
import cdclab.lab.Recorder;
import cdclab.lab.script.Piecewise;
import cdclab.lab.script.Prose;
import cdclab.lab.script.ScriptFiles;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.script.ScriptReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Whatever is typed gives a result or a proper error, never an internal fault. For a longer or another run, set the
 * properties {@code fuzz.scale} and {@code fuzz.seed}. Keep each find in a case file.
 */
class FuzzTest {
    private static final int SCALE = Integer.getInteger("fuzz.scale", 1);

    private static final String COMMANDS =
            "connection B|connection A|agent stop|agent start|wait 7s|wait 1m|step|step 9 in d|step transaction"
                    + "|crash|small-log on|pace 0s|pace 3s|clock 2027-03-01T09:30:00|until 2027-03-01T09:05:00|seed 7|format 1|next|stop-after 1"
                    + "|workload start rate 30/m mix 30:50:20 on d.dbo.t|workload start on d.dbo.u|workload stop|consumer start net every 10s on dbo_t"
                    + "|consumer start on dbo_t|consumer poll|consumer pause|consumer resume|consumer reload|consumer stop";
    private static final String STATEMENTS =
            "BEGIN TRAN; UPDATE t SET c += 1|COMMIT|DELETE t|ALTER TABLE t DROP COLUMN e|DROP TABLE u|CHECKPOINT"
                    + "|EXEC sys.sp_cdc_disable_table 'dbo', 't', 'all'|EXEC sys.sp_cdc_stop_job|DECLARE @t TABLE (a int) SELECT nothing|SELECT *"
                    + "|USE master; ALTER DATABASE d SET SINGLE_USER WITH ROLLBACK IMMEDIATE; DROP DATABASE d|WHILE 1 = 1 INSERT u (c) VALUES (NULL)";

    private final Dice dice = new Dice(Long.getLong("fuzz.seed", 1));
    private final Map<String, String> finds = new TreeMap<>();

    @AfterEach
    void nothingWasFound() {
        assertThat(finds.entrySet().stream()
                        .map(find -> find.getValue() + "\n" + find.getKey())
                        .collect(Collectors.joining("\n\n")))
                .isEmpty();
    }

    @Test
    void builtInsTakeAnyArguments() {
        Target target = prepared();
        Stream.generate(new Calls(dice)::next).limit(3000L * SCALE).forEach(target::tryOut);
    }

    @Test
    void whateverTheGrammarAllowsIsRunOrRefused() {
        Sentences sentences = new Sentences(dice);
        for (int round = 0; round < 3 * SCALE; round++) {
            Stream.generate(sentences::next).limit(500).forEach(prepared()::run);
        }
    }

    @Test
    void statementsOnAChangingSchemaAreRunOrRefused() throws IOException {
        Templates templates = new Templates(dice);
        for (int round = 0; round < 15 * SCALE; round++) {
            Stream.generate(templates::next).limit(100).forEach(prepared()::run);
        }
    }

    @Test
    void spoiltCaseFilesAreRunOrRefused() throws IOException {
        List<Path> files = caseFiles();
        for (int round = 0; round < 8 * SCALE; round++) {
            String script = ScriptFiles.read(dice.pick(files));
            Mutations mutations = new Mutations(dice, script);
            Target target = new Target(finds);
            for (ScriptItem item : ScriptReader.read(script)) {
                Stream.generate(() -> mutations.of(item.spelling())).limit(6).forEach(target::tryOut);
                target.run(dice.oneIn(8) ? mutations.of(item.spelling()) : item.spelling());
            }
        }
    }

    @Test
    void labCommandsInAnyOrderAreRunOrRefusedAndTheirHistoryReplays() {
        for (int round = 0; round < 3 * SCALE; round++) {
            Target target = prepared();
            Stream.generate(this::labCommand).limit(60).forEach(target::run);
            Recorder replayed = Recorder.after(target.lab.state().history().script());
            Recorder original = new Recorder();
            original.lab.restore(target.lab.state());
            assertThat(replayed.fingerprint())
                    .as(target.lab.state().history().script())
                    .isEqualTo(original.fingerprint());
        }
    }

    @Test
    void theEditorReadsAnyText() throws IOException {
        List<Path> files = caseFiles();
        for (int round = 0; round < 40 * SCALE; round++) {
            String script = ScriptFiles.read(dice.pick(files));
            String text = new Mutations(dice, script).of(script).replace("\n", dice.pick("\n|\r\n|\r|\n😀"));
            assertThat(Lexeme.allIn(text)).as(text).allMatch(lexeme -> lexeme.end() <= text.length());
            assertThat(Prose.commentOut(text).lines())
                    .as(text)
                    .hasSameSizeAs(text.lines().toList());
            Piecewise.at(text, dice.below(text.length() + 1))
                    .ifPresent(piece -> assertThat(text).contains(piece.text()));
        }
    }

    private static List<Path> caseFiles() throws IOException {
        try (Stream<Path> found = Files.walk(Path.of("src/test/resources/cases"))) {
            return found.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private String labCommand() {
        String command = dice.pick(COMMANDS);
        if (dice.oneIn(3)) {
            List<String> words = new ArrayList<>(List.of(command.split(" ")));
            words.set(
                    dice.below(words.size()),
                    dice.oneIn(2)
                            ? dice.pick(Dice.CONSTANTS)
                            : dice.pick(List.of(dice.pick(COMMANDS).split(" "))));
            command = String.join(" ", words);
        }
        return dice.oneIn(3) ? "USE d; " + dice.pick(STATEMENTS) : "--lab " + command;
    }

    private Target prepared() {
        Target target = new Target(finds);
        target.run(Target.SETUP);
        return target;
    }
}
