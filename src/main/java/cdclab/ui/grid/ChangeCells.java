package cdclab.ui.grid;

import cdclab.engine.cdc.ChangeOperation;

/** Cells that mean the same in every grid of changes. */
public final class ChangeCells {
    private ChangeCells() {}

    /** As {@code __$operation} has it. */
    public static GridCell operation(ChangeOperation operation) {
        String word = switch (operation) {
            case DELETE -> "delete";
            case INSERT -> "insert";
            case BEFORE_UPDATE -> "before";
            case AFTER_UPDATE -> "after";
            case MERGE -> "merge";
        };
        return GridCell.styled(operation.code() + " " + word, styleOf(operation));
    }

    /** A whole change, of which an update has two rows. */
    public static GridCell change(ChangeOperation operation) {
        String style = styleOf(operation);
        return GridCell.styled(
                (operation == ChangeOperation.INSERT ? "+ " : operation == ChangeOperation.DELETE ? "− " : "± ")
                        + style,
                style);
    }

    private static String styleOf(ChangeOperation operation) {
        return operation == ChangeOperation.INSERT
                ? "insert"
                : operation == ChangeOperation.DELETE ? "delete" : "update";
    }
}
