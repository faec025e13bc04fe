package e2e.support;

import static e2e.support.Engine.JSON;
import static e2e.support.Engine.with;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openqa.selenium.json.Json;

/** A CSS or XPath selector, which may lie inside frames and shadow roots. */
public record Selector(
    boolean isXPath, String value, String text, List<Hop> hops, String key, List<String> values)
    implements Locator {
  /** A step into a frame, or into a shadow root, that a CSS selector finds. */
  public record Hop(boolean isFrame, String css, int index) {}

  /**
   * What each element was like when it was recorded. The engine uses it to notice when a selector
   * finds a different element.
   */
  private static final Map<String, Map<String, Object>> FINGERPRINTS =
      Engine.get(
          JSON.<Map<String, Object>>toType(Engine.resource("fingerprints.json"), Json.MAP_TYPE),
          "elements");

  /** In JSON, a brace that opens an object is never followed by a digit or by another brace. */
  private static final Pattern SLOT = Pattern.compile("\\{(?:\\{|(\\d+)})");

  public static Selector css(String value) {
    return new Selector(false, value, "", List.of(), "", List.of());
  }

  public static Selector xpath(String value) {
    return new Selector(true, value, "", List.of(), "", List.of());
  }

  public static Selector byId(String id) {
    return css(id.matches("[A-Za-z][\\w-]*") ? "#" + id : "[id='" + escaped(id) + "']");
  }

  public static Selector byName(String name) {
    return css("[name='" + escaped(name) + "']");
  }

  public static Selector byLinkText(String text) {
    String quoted = "'" + text.replace("'", "', \"'\", '") + "'";
    return xpath(
        "//a[normalize-space()=" + (text.contains("'") ? "concat(" + quoted + ")" : quoted) + "]");
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\\\").replace("'", "\\'");
  }

  public static Hop frame(String css, int index) {
    return new Hop(true, css, index);
  }

  public static Hop shadow(String css, int index) {
    return new Hop(false, css, index);
  }

  /** Keeps only the matches that have exactly this text. */
  public Selector withText(String wanted) {
    return new Selector(isXPath, value, wanted, hops, key, values);
  }

  /** Looks inside frames and shadow roots, outermost first. */
  public Selector via(Hop... steps) {
    return new Selector(isXPath, value, text, List.of(steps), key, values);
  }

  /** Accepts only the element of this entry in fingerprints.json, until the selector is edited. */
  public Selector recorded(String entry) {
    return new Selector(isXPath, value, text, hops, entry, values);
  }

  /** Puts the values, safely quoted, in place of $1, $2 and so on. */
  public Selector bind(String... bound) {
    return new Selector(isXPath, value, text, hops, key, List.of(bound));
  }

  @Override
  public Map<String, Object> sought() {
    Map<String, Object> entry = FINGERPRINTS.getOrDefault(key, Map.of());
    Map<String, Object> known = Map.of("name", toString());
    if (value.equals(entry.get("locator"))) {
      known =
          JSON.toType(
              SLOT.matcher(JSON.toJson(entry))
                  .replaceAll(slot -> Matcher.quoteReplacement(filled(slot.group(1)))),
              Json.MAP_TYPE);
    }
    List<?> via =
        hops.stream()
            .map(
                hop ->
                    Map.of(
                        "into",
                        hop.isFrame ? "frame" : "shadow",
                        "css",
                        hop.css,
                        "index",
                        hop.index))
            .toList();
    return with(
        known,
        "via",
        via,
        "locator",
        Map.of("by", isXPath ? "xpath" : "css", "value", value, "args", values, "text", text));
  }

  private String filled(String number) {
    if (number == null) {
      return "{";
    }
    int at = Integer.parseInt(number) - 1;
    String quoted = JSON.toJson(at < values.size() ? values.get(at) : "");
    return quoted.substring(1, quoted.length() - 1);
  }

  @Override
  public String toString() {
    return text.isEmpty() ? value : value + " with text \"" + text + "\"";
  }
}
