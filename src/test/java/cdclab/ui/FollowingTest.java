package cdclab.ui;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class FollowingTest extends WindowFixture {
    private void captureTwoUpdatesOfTheLampAndOneOfTheMug() {
        run("""
                UPDATE dbo.Orders SET Status = 'shipped' WHERE Id = 2;
                GO
                UPDATE dbo.Orders SET Status = 'lost' WHERE Id = 2;
                GO
                UPDATE dbo.Orders SET Status = 'paid' WHERE Id = 4;
                """);
        hit(KeyCode.F9);
    }

    @Test
    void aSourceRowShowsEveryVersionOfItsKey() {
        captureTwoUpdatesOfTheLampAndOneOfTheMug();

        clickCell("#source", "Lamp");

        assertThat(shownRows("#images"))
                .satisfiesExactly(
                        first -> assertThat(first).matches("\\d\\d:\\d\\d:\\d\\d .*paid → shipped.*"),
                        second -> assertThat(second).contains("shipped → lost"));
        assertThat(markedRows("#source")).containsExactly("2 | Lamp | lost | 18.50");
    }

    @Test
    void aChangeLightsUpItsSourceRowItsChangeRowsAndItsRecord() {
        hit(KeyCode.F5);
        hit(KeyCode.F9);

        clickCell("#images", "Lamp");

        assertThat(markedRows("#source")).containsExactly("2 | Lamp | shipped | 18.50");
        assertThat(markedRows("#changes")).hasSize(2).allMatch(row -> row.contains("Lamp"));
        assertThat(onWindow(() -> lookup(".tape-card").queryAll().stream()
                        .filter(card -> card.isVisible() && has(card, "selected"))
                        .map(Node::getAccessibleText)
                        .toList()))
                .singleElement()
                .asString()
                .matches("MODIFY_ROW, T\\d+ Id 2.*");
    }

    @Test
    void aStatementInTheHistoryLightsUpWhatItWrote() {
        captureTwoUpdatesOfTheLampAndOneOfTheMug();
        pressButton("History");

        pressButton("UPDATE dbo.Orders SET Status = 'shipped' WHERE Id = 2;");

        assertThat(markedRows("#changes"))
                .containsExactly(
                        "3 before | 2 | Lamp | paid | 18.50 | 0x04", "4 after | 2 | Lamp | shipped | 18.50 | 0x04");
    }
}
