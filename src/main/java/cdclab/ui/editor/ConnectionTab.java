package cdclab.ui.editor;

import cdclab.engine.sql.runtime.ServerState;
import cdclab.engine.sql.runtime.Session;
import cdclab.engine.storage.Storage;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.control.Tab;
import javafx.scene.layout.BorderPane;
import org.fxmisc.flowless.VirtualizedScrollPane;

/** One connection's editor. Its tab tells where the connection is, and whether it has a transaction open. */
final class ConnectionTab extends Tab {
    private static final String IN_TRANSACTION = "in-transaction";

    final String connection;
    final SqlArea area = new SqlArea();
    private final BorderPane content = new BorderPane(new VirtualizedScrollPane<>(area));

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
        setContent(content);
        setClosable(false);
    }

    void find() {
        if (content.getTop() == null) {
            content.setTop(new FindBar(area));
        }
        ((FindBar) content.getTop()).open();
    }

    /** The more tabs there are, the less each can say. */
    void describe(ServerState server, int tabs) {
        Optional<Session> session = server.findSession(connection);
        boolean inTransaction =
                session.filter(found -> found.transaction().depth() > 0).isPresent();
        setText((tabs == 1 ? "Connection " : "")
                + connection
                + session.filter(found -> tabs == 1 || isSelected())
                        .map(found -> " · " + server.databaseOf(found).name())
                        .orElse("")
                + (inTransaction ? tabs == 1 ? " · in transaction" : " · in tran" : ""));
        if (!inTransaction) {
            getStyleClass().remove(IN_TRANSACTION);
        } else if (!getStyleClass().contains(IN_TRANSACTION)) {
            getStyleClass().add(IN_TRANSACTION);
        }
    }
}
