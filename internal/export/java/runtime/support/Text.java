package e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Comparing text the way a reader would. */
final class Text {
    private static final Pattern IN_WORD = Pattern.compile(
            "[\\pL\\pN\\pM&&[^\\p{IsHan}\\p{InHiragana}\\p{InKatakana}\\p{IsHangul}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}]]{2}");
    private static final Pattern DECIMAL = Pattern.compile("\\d[.,]\\d");
    private static final Pattern AMOUNT = Pattern.compile("[^\\pL\\pN_\\s-]?\\d");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(?:,\\d{3}(?!\\d))*(?:[.,]\\d+)?");
    private static final Pattern URL = Pattern.compile("(\\w+://[^/?#]*)?([^?#]*)(?:\\?([^#]*))?(?:#(.*))?", Pattern.DOTALL);

    private Text() {}

    /** The parts of a URL or a path. One that it lacks is empty. */
    record Url(String origin, String path, String query, String fragment) {
        static Url of(String url) {
            Matcher parts = URL.matcher(url);
            parts.find(); // Every part is optional, so it always does.
            return new Url(group(parts, 1).toLowerCase(Locale.ROOT), group(parts, 2), group(parts, 3), group(parts, 4));
        }

        private static String group(Matcher parts, int number) {
            return Objects.requireNonNullElse(parts.group(number), "");
        }

        String barePath() {
            return unescape(path).replaceAll("^/+|/+$", "");
        }

        List<String> pairs() {
            return Arrays.stream(query.split("&")).map(pair -> unescape(pair.replace('+', ' '))).sorted().toList();
        }
    }

    static String squeeze(String text) {
        return text.replaceAll("(?U)\\s+", " ").strip();
    }

    /** Makes spaces and quotation marks plain. */
    static String normalise(String text) {
        return squeeze(Normalizer.normalize(text, Normalizer.Form.NFC)
                .replaceAll("[\\u2018\\u2019\\u201a\\u02bc]", "'")
                .replaceAll("[\\u201c\\u201d\\u201e]", "\"")
                .replaceAll("[\\u2011\\u2212]", "-")
                .replaceAll("[\\u00ad\\u200b\\u200e\\u200f\\u2060\\u2068\\u2069\\ufeff]", "")
                .replace("…", "..."));
    }

    /** Returns the start of a text, fit for a report. */
    static String excerpt(String text, int length) {
        String plain = normalise(Settings.redact(text));
        return plain.substring(0, Math.min(length, plain.length()));
    }

    /** Tells whether a position is inside a word, or inside a number such as 30.50. */
    private static boolean splits(String text, int at) {
        return at > 0 && at < text.length()
                && (IN_WORD.matcher(text.substring(at - 1, at + 1)).matches()
                        || DECIMAL.matcher(text.substring(Math.max(at - 2, 0), Math.min(at + 2, text.length()))).find());
    }

    /** Tells whether the words are in the text, and not just part of longer ones. */
    static boolean hasWords(String text, String words) {
        boolean isAmount = AMOUNT.matcher(words).lookingAt();
        for (int at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
            boolean dropsSign = isAmount && text.substring(Math.max(at - 2, 0), at).matches(" ?-");
            if (!dropsSign && !splits(text, at) && !splits(text, at + words.length())) {
                return true;
            }
        }
        return false;
    }

    /** Returns the first number in a text, such as 1234.5 in "$1,234.50", or NaN. */
    static double numberIn(String text) {
        Matcher found = NUMBER.matcher(text);
        return found.find() ? Double.parseDouble(found.group().replaceAll(",(?=\\d{3}(?!\\d))", "").replace(',', '.')) : Double.NaN;
    }

    /** Tells whether a name fits a pattern with * and ?. */
    static boolean fitsGlob(String name, String glob) {
        return name.matches(Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
    }

    private static String unescape(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    /** Compares the parts that the expected URL or path has, less any trailing slash. */
    static boolean sameUrl(String actual, String expected) {
        Url have = Url.of(actual);
        Url want = Url.of(expected);
        return have.barePath().equals(want.barePath())
                && (want.origin().isEmpty() || want.origin().equals(have.origin()))
                && (want.query().isEmpty() || want.pairs().equals(have.pairs()))
                && (want.fragment().isEmpty() || unescape(want.fragment()).equals(unescape(have.fragment())));
    }

    static boolean urlContains(String actual, String expected) {
        return actual.contains(expected) || unescape(actual).contains(expected) || unescape(actual.replace('+', ' ')).contains(expected);
    }

    static boolean urlStarts(String actual, String expected) {
        return actual.startsWith(expected) || actual.startsWith(expected.replaceFirst("^/*", "/"), Url.of(actual).origin().length());
    }

    static boolean urlEnds(String actual, String expected) {
        return expected.equals("/")
                ? actual.endsWith("/")
                : unescape(actual).replaceAll("/+$", "").endsWith(unescape(expected).replaceAll("/+$", ""));
    }
}
