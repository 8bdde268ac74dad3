package cdclab.lab.script;

import static org.assertj.core.api.Assertions.assertThat;

import cdclab.lab.script.ScriptItem.FaultyItem;
import org.junit.jupiter.api.Test;

class SqlcmdVariablesTest {
    @Test
    void aVariableWithoutAValueIsNamedOnceTheScriptSetsAny() {
        assertThat(ScriptReader.read(":setvar Table Item\nSELECT '$(table)';\nSELECT '$(Other)';\n"))
                .filteredOn(FaultyItem.class::isInstance)
                .containsExactly(new FaultyItem(3, "'Other' scripting variable not defined."));
    }

    @Test
    void aScriptThatSetsNoneMayHoldTheSameCharacters() {
        assertThat(ScriptReader.read("SELECT '$(Other)';\n")).noneMatch(FaultyItem.class::isInstance);
    }
}
