package e2e.support;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Settings and secrets, from the environment or the nearest .env file that has them. */
public final class Settings {
  public static final Path ROOT = Path.of(System.getProperty("basedir", "")).toAbsolutePath();

  private static final String BLANK = "[\\t\\p{Zs}\\x{200B}\\x{FEFF}]";
  private static final String END = "(?=" + BLANK + "*(?:#.*)?$)";
  private static final Pattern ENTRY =
      Pattern.compile(
          "^"
              + BLANK
              + "*(?:export"
              + BLANK
              + "+)?([\\pL\\pN_.-]+)"
              + BLANK
              + "*(?:=|:(?= ))(?:"
              + BLANK
              + "*(?:"
              + "'([^']*)'|[‘’‚](.*?)[‘’']"
              + END
              + "|\"((?:[^\"\\\\]++|\\\\[\\s\\S])*+)\"|[“”„](.*?)[“”\"]"
              + END
              + ")|(.*?)(?:"
              + BLANK
              + "+#.*)?$)",
          Pattern.MULTILINE | Pattern.UNIX_LINES);
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\\"$nr])");
  private static final Map<String, String> DOTENV = readDotenv(ROOT);
  private static final Set<String> SECRETS = ConcurrentHashMap.newKeySet();

  private Settings() {}

  private static Map<String, String> readDotenv(Path folder) {
    Map<String, String> values =
        folder.getParent() == null ? new HashMap<>() : readDotenv(folder.getParent());
    Path file = folder.resolve(".env");
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return values;
    }
    for (Matcher entry = ENTRY.matcher(decode(file)); entry.find(); ) {
      String single = entry.group(2) != null ? entry.group(2) : entry.group(3);
      String escaped = entry.group(4) != null ? entry.group(4) : entry.group(5);
      values.put(
          entry.group(1),
          single != null ? single : escaped != null ? unescape(escaped) : entry.group(6).strip());
    }
    return values;
  }

  private static String decode(Path file) {
    try {
      byte[] data = Files.readAllBytes(file);
      boolean wide = data.length > 1 && (data[0] & 0xfe) == 0xfe;
      return new String(data, wide ? UTF_16 : UTF_8).replace("\r\n", "\n");
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static String unescape(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(found.group(1).replace('n', '\n').replace('r', '\r')));
  }

  private static String lookUp(String name) {
    return System.getenv().getOrDefault(name, DOTENV.get(name));
  }

  /** Returns a setting, or the fallback when it is unset or empty. */
  public static String setting(String name, String fallback) {
    String value = Objects.requireNonNullElse(lookUp(name), "");
    return value.isEmpty() ? fallback : value;
  }

  /** Returns a setting that must exist and must stay out of reports. */
  public static String secret(String name) {
    String value = lookUp(name);
    if (value == null) {
      throw new IllegalStateException(
          "Set " + name + " in the environment or in " + ROOT.resolve(".env"));
    }
    return conceal(value);
  }

  /** Keeps a value out of reports, including its URL-encoded and escaped forms, and returns it. */
  public static String conceal(String value) {
    if (value.strip().length() >= 3) {
      String inQuery = URLEncoder.encode(value, UTF_8);
      SECRETS.addAll(
          List.of(
              value, inQuery, inQuery.replace("+", "%20"), value.replaceAll("[\"\\\\]", "\\\\$0")));
    }
    return value;
  }

  /** Hides every secret that has been read so far. */
  public static String redact(String text) {
    String out = text;
    for (String value :
        SECRETS.stream().sorted(Comparator.comparing(String::length).reversed()).toList()) {
      out = out.replaceAll("(?iu)" + Pattern.quote(value), "•••");
    }
    return out;
  }

  /** Returns the seconds that a step may wait. */
  public static double timeout() {
    return Double.parseDouble(setting("STEP_TIMEOUT", "10"));
  }

  /** The browser is hidden unless HEADLESS is off and there is a display. */
  public static boolean headless() {
    boolean display =
        !System.getProperty("os.name").equals("Linux")
            || !(setting("DISPLAY", "") + setting("WAYLAND_DISPLAY", "")).isEmpty();
    return !display
        || !Set.of("0", "false", "no", "off")
            .contains(setting("HEADLESS", "").strip().toLowerCase(Locale.ROOT));
  }
}
