package cdclab.ui.editor;

import cdclab.engine.sql.runtime.ServerState;
import cdclab.engine.sql.runtime.Session;
import cdclab.engine.storage.Storage;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.control.Tab;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;

/** One connection's editor. Its tab tells where the connection is, and whether it has a transaction open. */
final class ConnectionTab extends Tab {
    private static final String IN_TRANSACTION = "in-transaction";

    final String connection;
    final SqlArea area = new SqlArea();
    final FindBar findBar = new FindBar(area);

    ConnectionTab(String connection, Supplier<ServerState> server) {
        this.connection = connection;
        area.showLineNumbers();
        CompletionPopup.install(
                area,
                () -> server.get()
                        .storage()
                        .get(server.get()
                                .findSession(connection)
                                .map(Session::databaseId)
                                .orElse(Storage.MASTER_ID)));
        area.setId("editor" + connection);
        area.setAccessibleText("T-SQL for connection " + connection);
        VirtualizedScrollPane<SqlArea> scrolling = new VirtualizedScrollPane<>(area);
        VBox.setVgrow(scrolling, Priority.ALWAYS);
        setContent(new VBox(findBar, scrolling));
        setClosable(false);
    }

    /** With several tabs there is room only for the connection's letter. */
    void describe(ServerState server, boolean isAlone) {
        Optional<Session> session = server.findSession(connection);
        boolean inTransaction =
                session.filter(found -> found.transaction().depth() > 0).isPresent();
        setText((isAlone ? "Connection " : "")
                + connection
                + session.map(found -> " · " + server.databaseOf(found).name()).orElse("")
                + (inTransaction ? " · in transaction" : ""));
        if (!inTransaction) {
            getStyleClass().remove(IN_TRANSACTION);
        } else if (!getStyleClass().contains(IN_TRANSACTION)) {
            getStyleClass().add(IN_TRANSACTION);
        }
    }
}
