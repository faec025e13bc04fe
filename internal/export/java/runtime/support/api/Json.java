package e2e.support.api;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** JSON whose numbers stay exact. A value is a Map, a List, a String, a Boolean, a Num or NULL. */
final class Json {
    static final String NUMBER = "-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][-+]?\\d+)?";
    static final String STRING = "\"(?:[^\"\\\\\\x00-\\x1f]++|\\\\[\"\\\\/bfnrt]|\\\\u\\p{XDigit}{4})*+\"";
    static final Object NULL = new Null();

    private record Null() {}

    /** A number that keeps its digits. */
    record Num(String digits) {
        BigDecimal exact() {
            return new BigDecimal(digits);
        }
    }

    private Json() {}

    /** Reads one value, or nothing if the text is not JSON. */
    static Optional<Object> decode(String text) {
        Tokens tokens = new Tokens(text.startsWith("\ufeff") ? text.substring(1) : text);
        try {
            Object value = value(tokens);
            tokens.need("\\z");
            return Optional.of(value);
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    private static Object value(Tokens tokens) {
        String token = tokens.need(STRING + "|" + NUMBER + "|true|false|null|[\\[{]");
        return switch (token.charAt(0)) {
            case '"' -> unescape(token.substring(1, token.length() - 1));
            case 't', 'f' -> Boolean.valueOf(token);
            case 'n' -> NULL;
            case '[' -> array(tokens);
            case '{' -> object(tokens);
            default -> new Num(token);
        };
    }

    private static List<Object> array(Tokens tokens) {
        List<Object> items = new ArrayList<>();
        while (!tokens.skip("]")) {
            tokens.need(items.isEmpty() ? "" : ",");
            items.add(value(tokens));
        }
        return items;
    }

    private static Map<String, Object> object(Tokens tokens) {
        Map<String, Object> members = new TreeMap<>();
        while (!tokens.skip("}")) {
            tokens.need(members.isEmpty() ? "" : ",");
            String name = tokens.need(STRING);
            tokens.need(":");
            members.put(unescape(name.substring(1, name.length() - 1)), value(tokens));
        }
        return members;
    }

    /** Undoes the escapes of what stands between a string's quotes. */
    static String unescape(String text) {
        StringBuilder out = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) != '\\') {
                out.append(text.charAt(at));
            } else if (text.charAt(++at) == 'u') {
                out.append((char) Integer.parseInt(text.substring(at + 1, at + 5), 16));
                at += 4;
            } else {
                int known = "bfnrt".indexOf(text.charAt(at));
                out.append(known < 0 ? text.charAt(at) : "\b\f\n\r\t".charAt(known));
            }
        }
        return out.toString();
    }

    static String encode(Object value) {
        if (value instanceof Map<?, ?> members) {
            return members.entrySet().stream().map(one -> encode(one.getKey()) + ":" + encode(one.getValue())).collect(joining(",", "{", "}"));
        }
        if (value instanceof List<?> items) {
            return items.stream().map(Json::encode).collect(joining(",", "[", "]"));
        }
        if (value instanceof String text) {
            return text.chars().mapToObj(Json::escape).collect(joining("", "\"", "\""));
        }
        return value instanceof Num number ? number.digits() : value == NULL ? "null" : value.toString();
    }

    private static String escape(int c) {
        int known = "\"\\\b\f\n\r\t".indexOf(c);
        return known >= 0 ? "\\" + "\"\\bfnrt".charAt(known) : c < ' ' ? "\\u%04x".formatted(c) : String.valueOf((char) c);
    }

    /** Returns a string's own text, and the JSON of any other value. */
    static String textOf(Object value) {
        return value instanceof String text ? text : encode(value);
    }

    static String typeOf(Object value) {
        return value instanceof Map ? "object"
                : value instanceof List ? "array"
                : value instanceof String ? "string"
                : value instanceof Num ? "number"
                : value instanceof Boolean ? "boolean" : "null";
    }

    /** Compares two values. With partly, got may have more members and items. */
    static boolean same(Object want, Object got, boolean partly) {
        if (want instanceof Map<?, ?> a && got instanceof Map<?, ?> b) {
            return (partly || a.size() == b.size()) && a.keySet().stream().allMatch(name -> same(a.get(name), b.get(name), partly));
        }
        if (want instanceof List<?> a && got instanceof List<?> b) {
            return partly && !a.isEmpty()
                    ? a.stream().allMatch(item -> b.stream().anyMatch(one -> same(item, one, true)))
                    : a.size() == b.size() && IntStream.range(0, a.size()).allMatch(at -> same(a.get(at), b.get(at), false));
        }
        return want instanceof Num a && got instanceof Num b ? a.exact().compareTo(b.exact()) == 0 : want.equals(got);
    }

    static List<Object> childrenOf(Object value) {
        if (value instanceof Map<?, ?> members) {
            return new ArrayList<>(members.values());
        }
        return value instanceof List<?> items ? new ArrayList<>(items) : List.of();
    }

    /** Lists the names and strings in a value, at any depth. */
    static List<String> textsIn(Object value) {
        List<String> texts = new ArrayList<>();
        if (value instanceof String text) {
            texts.add(text);
        } else if (value instanceof Map<?, ?> members) {
            members.keySet().forEach(name -> texts.add((String) name));
        }
        childrenOf(value).forEach(child -> texts.addAll(textsIn(child)));
        return texts;
    }
}
