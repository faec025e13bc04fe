package e2e.support.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Literal texts with a value between each two, which is escaped for the place that it goes. */
public final class Template {
  private final List<String> literals;
  private final List<Value> values;

  private Template(List<String> literals, List<Value> values) {
    this.literals = literals;
    this.values = values;
  }

  /** Puts a String or a Value at each %s of a URL, JSON, a JSONPath or a pattern. %% is one %. */
  public static Template template(String text, Object... values) {
    List<String> literals = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      if (text.startsWith("%s", at)) {
        literals.add(literal.toString());
        literal.setLength(0);
        at++;
      } else {
        literal.append(text.charAt(text.startsWith("%%", at) ? ++at : at));
      }
    }
    if (literals.size() != values.length) {
      throw new IllegalArgumentException(text + " does not take " + values.length + " values");
    }
    literals.add(literal.toString());
    return new Template(
        literals,
        Arrays.stream(values)
            .map(one -> one instanceof Value value ? value : new Value((String) one))
            .toList());
  }

  static Template of(String text) {
    return new Template(List.of(text), List.of());
  }

  private String fill(BiFunction<String, Value, String> write) {
    StringBuilder out = new StringBuilder(literals.get(0));
    for (int at = 0; at < values.size(); at++) {
      out.append(write.apply(out.toString(), values.get(at))).append(literals.get(at + 1));
    }
    return out.toString();
  }

  String asPattern() {
    return fill((before, value) -> value.text().replaceAll("\\p{Punct}", "\\\\$0"));
  }

  String asUrl() {
    return fill((before, value) -> inUrl(before, value.text()));
  }

  String asJson() {
    return fill(Template::inJson);
  }

  String asPath() {
    return fill(Template::inPath);
  }

  /** Tells whether the host of this address comes from a value in an earlier response. */
  boolean hostIsRemembered() {
    return IntStream.range(0, values.size())
        .anyMatch(
            at ->
                values.get(at).json != null
                    && String.join("", literals.subList(0, at + 1)).split("/", -1).length <= 3);
  }

  /** Percent-encodes all but letters, digits, -._~ and the characters that are spared. */
  static String percentEncode(String text, String spared) {
    StringBuilder out = new StringBuilder();
    for (byte b : text.getBytes(UTF_8)) {
      boolean plain = b > 0 && (Character.isLetterOrDigit(b) || ("-._~" + spared).indexOf(b) >= 0);
      out.append(plain ? Character.toString(b) : "%%%02X".formatted(b));
    }
    return out.toString();
  }

  static String inQuery(String text) {
    return percentEncode(text, " ").replace(' ', '+');
  }

  private static String inUrl(String before, String text) {
    boolean hostOrPort = before.matches("\\w+://[^/?]*") && text.matches("[^/@?#]*");
    if (before.isEmpty() || hostOrPort) {
      return text;
    }
    if (before.contains("?")) {
      return inQuery(text);
    }
    if (text.equals(".") || text.equals("..")) {
      throw new IllegalArgumentException(
          "\"" + text + "\" in a path would send the request elsewhere");
    }
    return percentEncode(text, "$&+=:@");
  }

  /** Returns the quotation mark of the string that a text ends in, or 0. */
  private static char openQuote(String text) {
    char open = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (open != 0 && c == '\\') {
        at++;
      } else if (c == open) {
        open = 0;
      } else if (open == 0 && (c == '"' || c == '\'')) {
        open = c;
      }
    }
    return open;
  }

  private static String inJson(String before, Value value) {
    String quoted = Json.encode(value.text());
    if (openQuote(before) != 0) {
      return quoted.substring(1, quoted.length() - 1);
    }
    if (value.json != null) {
      return Json.encode(value.json);
    }
    return Pattern.matches("true|false|null|" + Json.NUMBER, value.text()) ? value.text() : quoted;
  }

  private static String inPath(String before, Value value) {
    if (openQuote(before) == '\'') {
      return inJson(before, value).replace("\\\"", "\"").replace("'", "\\'");
    }
    return before.endsWith(".") && value.text().matches("[\\pL_][\\pL\\pN_]*")
        ? value.text()
        : inJson(before, value);
  }
}
