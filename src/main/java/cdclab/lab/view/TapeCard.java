package cdclab.lab.view;

/**
 * One record on the tape, or a run of records that capture ignores.
 *
 * @param to the position after its last record
 * @param transactionId zero for a run, and for a record outside any transaction
 */
public record TapeCard(long from, long to, String title, String detail, String size, int transactionId, State state) {
    /** Where a card stands with capture. */
    public enum State {
        WAITING("waiting for capture"),
        OPEN("in an open transaction"),
        HELD("held back until its commit"),
        READ("read"),
        UNDONE("rolled back"),
        IGNORED("ignored by capture");

        private final String words;

        State(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }
}
