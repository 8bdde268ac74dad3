package cdclab.lab.script;

/** How often a workload inserts, updates and deletes, each in proportion to the others. */
public record Mix(int inserts, int updates, int deletes) {
    public static final Mix USUAL = new Mix(30, 50, 20);

    public int total() {
        return inserts + updates + deletes;
    }

    public String spelling() {
        return inserts + ":" + updates + ":" + deletes;
    }
}
