package cdclab.ui.grid;

import java.util.Collections;
import java.util.Objects;
import javafx.collections.ObservableListBase;
import org.jspecify.annotations.Nullable;

/** The numbers from zero up, as a list that takes no memory and tells only what changed at its end. */
final class RowNumbers extends ObservableListBase<Integer> {
    private int size;

    void resize(int newSize) {
        int old = size;
        if (newSize == old) {
            return;
        }
        size = newSize;
        beginChange();
        if (newSize > old) {
            nextAdd(old, newSize);
        } else {
            // A table view only counts what was removed, so one number stands for them all.
            nextRemove(newSize, Collections.nCopies(old - newSize, newSize));
        }
        endChange();
    }

    @Override
    public Integer get(int index) {
        return Objects.checkIndex(index, size);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int indexOf(@Nullable Object element) {
        return element instanceof Integer row && row >= 0 && row < size ? row : -1;
    }

    @Override
    public boolean contains(@Nullable Object element) {
        return indexOf(element) >= 0;
    }
}
