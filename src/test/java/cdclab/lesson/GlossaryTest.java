package cdclab.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class GlossaryTest {
    private final Glossary glossary = new Glossary("""
            # Glossary
            ## Capture
            Reads the log.
            ## Capture job
            Also: log scan job, reader.

            Runs capture.
            ## REPLICATION
            A wait.
            """);

    private List<String> termsIn(String text) {
        return glossary.mentionsIn(text).stream()
                .map(mention -> text.substring(mention.start(), mention.end()) + "="
                        + mention.term().name())
                .toList();
    }

    @Test
    void theLongestSpellingWinsInAnyCaseAndNumber() {
        assertThat(termsIn("Capture jobs run capture; a reader too."))
                .containsExactly("Capture jobs=Capture job", "capture=Capture", "reader=Capture job");
    }

    @Test
    void capitalsMatchOnlyInCapitalsAndPartsOfNamesNever() {
        assertThat(termsIn("replication, recaptured, @capture, cdc.capture, capture_instance, REPLICATION."))
                .containsExactly("REPLICATION=REPLICATION");
    }

    @Test
    void otherSpellingsAreNoPartOfTheDefinition() {
        assertThat(glossary.terms().get(1).definition().plainText()).isEqualTo("Runs capture.");
    }

    @Test
    void everyBuiltInSpellingLeadsToItsOwnDefinition() {
        assertThat(Glossary.builtIn().terms()).isNotEmpty().allSatisfy(term -> {
            assertThat(term.definition().isEmpty()).isFalse();
            assertThat(term.spellings())
                    .allSatisfy(spelling -> assertThat(Glossary.builtIn().mentionsIn(spelling))
                            .containsExactly(new Glossary.Mention(term, 0, spelling.length())));
        });
    }
}
