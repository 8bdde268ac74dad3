package cdclab.lab.script;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** sqlcmd's {@code :setvar} and {@code $(name)}. A name that has no value stays as it is, as it does in SSMS. */
public final class SqlcmdVariables {
    private static final Pattern DIRECTIVE = Pattern.compile(
            "\\h*(?::(setvar|on\\h+error|r|connect|out|error|exit|quit)\\b|:?!!).*", Pattern.CASE_INSENSITIVE);
    private static final Pattern SETVAR =
            Pattern.compile("\\h*:setvar\\h+([\\w-]+)\\h*(?:\"(.*)\"|(\\H*))\\h*", Pattern.CASE_INSENSITIVE);
    private static final Pattern REFERENCE = Pattern.compile("\\$\\(([\\w-]+)\\)");

    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public SqlcmdVariables(Map<String, String> given) {
        values.putAll(given);
    }

    static boolean isDirective(String line) {
        return DIRECTIVE.matcher(line).matches();
    }

    /** Throws an {@link IllegalArgumentException} for a directive that would reach outside the lab. */
    void obey(String directive) {
        Matcher setvar = SETVAR.matcher(directive);
        if (!setvar.matches()) {
            throw new IllegalArgumentException(
                    "Of sqlcmd's commands only ':setvar NAME VALUE' is supported, not '" + directive.strip() + "'.");
        }
        values.put(
                setvar.group(1),
                substitute(
                        setvar.group(2) == null
                                ? setvar.group(3)
                                : setvar.group(2).replace("\"\"", "\"")));
    }

    String substitute(String text) {
        return values.isEmpty()
                ? text
                : REFERENCE
                        .matcher(text)
                        .replaceAll(reference ->
                                Matcher.quoteReplacement(values.getOrDefault(reference.group(1), reference.group())));
    }
}
