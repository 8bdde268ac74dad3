package cdclab.benchmark;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.h2.api.Trigger;

/** H2's triggers are Java classes. This one writes an update's two images to the change table. */
public final class H2Capture implements Trigger {
    private PreparedStatement insert;

    @Override
    public void fire(Connection connection, Object[] before, Object[] after) throws SQLException {
        if (insert == null) {
            insert = connection.prepareStatement("INSERT INTO Changes VALUES (DEFAULT, ?, ?, ?, ?, ?, ?, ?)");
        }
        write(3, before);
        write(4, after);
    }

    private void write(int operation, Object[] image) throws SQLException {
        insert.setInt(1, operation);
        for (int column = 0; column < image.length; column++) {
            insert.setObject(column + 2, image[column]);
        }
        insert.executeUpdate();
    }
}
