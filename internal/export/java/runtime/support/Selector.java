package e2e.support;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A CSS or XPath selector, which may lie inside frames and shadow roots. */
public record Selector(boolean isXPath, String value, String text, List<Hop> hops) implements Locator {
    /** A step into a frame, or into a shadow root, that a CSS selector finds. */
    public record Hop(boolean isFrame, String css, int index) {}

    public static Selector css(String value) {
        return new Selector(false, value, "", List.of());
    }

    public static Selector xpath(String value) {
        return new Selector(true, value, "", List.of());
    }

    public static Hop frame(String css, int index) {
        return new Hop(true, css, index);
    }

    public static Hop shadow(String css, int index) {
        return new Hop(false, css, index);
    }

    /** Keeps only the matches that have exactly this text. */
    public Selector withText(String wanted) {
        return new Selector(isXPath, value, wanted, hops);
    }

    /** Looks inside frames and shadow roots, outermost first. */
    public Selector via(Hop... steps) {
        return new Selector(isXPath, value, text, List.of(steps));
    }

    /** Puts the values, safely quoted, in place of $1, $2 and so on. */
    public Selector bind(String... values) {
        String bound = Pattern.compile("\\$(\\d{1,4})").matcher(value).replaceAll(slot -> {
            int at = Integer.parseInt(slot.group(1)) - 1;
            return Matcher.quoteReplacement(at >= 0 && at < values.length ? quote(values[at]) : slot.group());
        });
        return new Selector(isXPath, bound, text, hops);
    }

    private String quote(String literal) {
        if (!isXPath) {
            return "'" + Pattern.compile("[\\\\'\\n\\r\\f]").matcher(literal)
                    .replaceAll(found -> "\\\\" + Integer.toHexString(found.group().charAt(0)) + " ") + "'";
        }
        // XPath 1.0 has no escapes.
        return literal.contains("'") ? "concat('" + literal.replace("'", "', \"'\", '") + "')" : "'" + literal + "'";
    }

    @Override
    public String toString() {
        return text.isEmpty() ? value : value + " with text \"" + text + "\"";
    }
}
