import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Writes the licence notices of the jars on its class path to the file that its argument names. Maven runs it in every
 * build, and it fails unless {@code components.csv} and the dependencies match.
 */
final class WriteNotices {
    private static final Path FOLDER = Path.of("installer/notices");
    private static final Pattern NOTICE_FILE = Pattern.compile("(?i).*(licen[cs]e|notice)(\\.txt|\\.md)?");

    private WriteNotices() {}

    /** A jar in Maven's repository, where its path ends with its artifact, version and file name. */
    private record Jar(Path file) {
        String artifact() {
            return file.getName(file.getNameCount() - 3).toString();
        }

        String version() {
            return file.getName(file.getNameCount() - 2).toString();
        }

        /** The notices in the jar itself, less the Apache licence, whose text stands once for all. */
        List<String> notices() throws IOException {
            List<String> notices = new ArrayList<>();
            try (ZipFile zip = new ZipFile(file.toFile())) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (NOTICE_FILE.matcher(entry.getName()).matches()) {
                        notices.add(new String(zip.getInputStream(entry).readAllBytes(), UTF_8).strip());
                    }
                }
            }
            notices.removeIf(notice -> notice.startsWith("Apache License"));
            return notices;
        }
    }

    public static void main(String[] arguments) throws IOException {
        List<Jar> unclaimed = new ArrayList<>(
                Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                        .filter(entry -> entry.endsWith(".jar"))
                        .map(entry -> new Jar(Path.of(entry)))
                        .toList());
        StringBuilder text = new StringBuilder();
        Set<String> licences = new TreeSet<>();
        for (CSVRecord component : components()) {
            List<Jar> jars = unclaimed.stream()
                    .filter(jar -> jar.artifact().matches(component.get("artifacts")))
                    .toList();
            if (jars.isEmpty() && !component.get("artifacts").isEmpty()) {
                fail("Remove " + component.get("name") + " from components.csv: it is no longer a dependency.");
            }
            unclaimed.removeAll(jars);
            licences.addAll(licencesOf(component));
            text.append(section(component.get("name"), describe(component, jars)));
        }
        if (!unclaimed.isEmpty()) {
            fail("Add " + unclaimed.get(0).artifact() + " and its licence to installer/notices/components.csv.");
        }
        for (String licence : licences) {
            text.append(section(licence, Files.readString(FOLDER.resolve("licences/" + licence + ".txt"))));
        }
        Path notices = Path.of(arguments[0]);
        Files.createDirectories(notices.getParent());
        Files.writeString(notices, text.toString().replace("\r\n", "\n"));
    }

    private static List<CSVRecord> components() throws IOException {
        CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
        try (CSVParser parser = CSVParser.parse(FOLDER.resolve("components.csv"), UTF_8, format)) {
            return parser.getRecords();
        }
    }

    private static List<String> licencesOf(CSVRecord component) {
        return List.of(component.get("licences").split(" "));
    }

    private static String describe(CSVRecord component, List<Jar> jars) throws IOException {
        Set<String> facts = new LinkedHashSet<>();
        jars.forEach(jar -> facts.add("Library: " + jar.artifact() + " " + jar.version()));
        licencesOf(component).forEach(licence -> facts.add("Licence: " + licence));
        facts.add("Source:  " + component.get("source"));
        Set<String> paragraphs = new LinkedHashSet<>(List.of(String.join("\n", facts), component.get("notice")));
        for (Jar jar : jars) {
            paragraphs.addAll(jar.notices());
        }
        paragraphs.remove("");
        return String.join("\n\n", paragraphs);
    }

    /** The About box splits the text at these headings. */
    private static String section(String title, String body) {
        return "==== " + title + " ====\n\n" + body.stripTrailing() + "\n\n";
    }

    private static void fail(String problem) {
        System.err.println(problem);
        System.exit(1);
    }
}
