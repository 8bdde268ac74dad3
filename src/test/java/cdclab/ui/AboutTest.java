package cdclab.ui;

import static org.assertj.core.api.Assertions.assertThat;

import cdclab.engine.core.Version;
import cdclab.ui.about.AboutView;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AboutTest extends WindowFixture {
    @BeforeEach
    void openBox() {
        Node owner = editor();
        interact(() -> AboutView.show(owner));
    }

    @AfterEach
    void closeBoxWithEscape() {
        clickOn("#notices");
        hit(KeyCode.ESCAPE);

        assertThat(lookup("#notices").queryAll()).isEmpty();
    }

    private String read(String title) {
        ListView<?> notices = lookup("#notices").query();
        interact(() -> notices.getSelectionModel()
                .select(notices.getItems().stream()
                        .map(Object::toString)
                        .toList()
                        .indexOf(title)));
        return onWindow(() -> lookup("#noticeText").queryAs(TextArea.class).getText());
    }

    @Test
    void itGivesTheVersionAndDisclaimsMicrosoft() {
        assertThat(textOf("#version")).startsWith("Version " + Version.NUMBER + " ");
        assertThat(textOf("#independence")).contains("independent of Microsoft");
    }

    @Test
    void itHasTheRealLibrariesTheirOwnNoticesAndTheLicenceTexts() {
        assertThat(read("JavaFX")).contains("javafx-graphics " + System.getProperty("javafx.version"));
        assertThat(read("Apache Commons CSV")).contains("The Apache Software Foundation");
        assertThat(read("LGPL-2.1")).contains("GNU LESSER GENERAL PUBLIC LICENSE", "END OF TERMS AND CONDITIONS");
        assertThat(read("OFL-1.1")).contains("PERMISSION & CONDITIONS");
    }
}
