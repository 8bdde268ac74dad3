package cdclab.lesson;

/** One way in which a case file or a lesson falls short, and its line. */
public record Fault(int line, String problem) {}
