package e2e.support.api;

import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/** JSONPath as in RFC 9535, less its functions and the step of a slice. */
final class JsonPath {
  private static final String STRING = "\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'";
  private static final Selector ALL = new Selector(false, (value, root) -> Json.childrenOf(value));

  /**
   * What a path finds. "several" is true if the path can select more than one value. "lacking" is
   * true if it names something that the value or one of its items does not have. "astray" is true
   * if that happens before any wildcard or filter, as with the misspelt $.itmes[*].
   */
  record Selection(List<Object> values, boolean several, boolean lacking, boolean astray) {}

  /** Picks from a value, given the root. A singular one picks one value at most. */
  private record Selector(boolean singular, BiFunction<Object, Object, List<Object>> pick) {}

  private record Segment(List<Selector> selectors, boolean deep) {}

  private final Tokens tokens;

  private JsonPath(String path) {
    tokens = new Tokens(path);
  }

  static Selection select(String path, Object root) {
    JsonPath parser = new JsonPath(path);
    parser.tokens.need("\\$");
    List<Segment> segments = parser.segments();
    parser.tokens.need("\\z");
    return follow(segments, root, root);
  }

  private static Selection follow(List<Segment> segments, Object start, Object root) {
    Selection found = new Selection(List.of(start), false, false, false);
    for (Segment segment : segments) {
      List<Object> values = new ArrayList<>();
      for (Object node : segment.deep() ? descend(found.values()) : found.values()) {
        segment.selectors().forEach(selector -> values.addAll(selector.pick().apply(node, root)));
      }
      boolean singular =
          !segment.deep()
              && segment.selectors().size() == 1
              && segment.selectors().get(0).singular();
      boolean several = found.several() || !singular;
      boolean lacking = found.lacking() || singular && values.size() < found.values().size();
      found =
          new Selection(values, several, lacking, found.astray() || !several && values.isEmpty());
    }
    return found;
  }

  private static List<Object> descend(List<Object> values) {
    List<Object> all = new ArrayList<>();
    for (Object value : values) {
      all.add(value);
      all.addAll(descend(Json.childrenOf(value)));
    }
    return all;
  }

  private static Selector member(String name) {
    return new Selector(
        true,
        (value, root) ->
            value instanceof Map<?, ?> map && map.containsKey(name)
                ? List.of(map.get(name))
                : List.of());
  }

  /** A negative bound counts from the end. */
  private static Selector items(boolean singular, long start, long end) {
    return new Selector(
        singular,
        (value, root) -> {
          List<Object> all = value instanceof List ? Json.childrenOf(value) : List.of();
          long from = Math.max(start < 0 ? start + all.size() : start, 0);
          long to = Math.min(end < 0 ? end + all.size() : end, all.size());
          return from < to ? all.subList((int) from, (int) to) : List.of();
        });
  }

  private static String unquote(String literal) {
    return JsonParser.parseString(literal).getAsString();
  }

  /** Compares two sides, each of which is one value or nothing. */
  private static boolean compare(List<Object> left, String sign, List<Object> right) {
    double order = Double.NaN;
    if (left.isEmpty() || right.isEmpty()) {
      order = left.size() == right.size() ? 0 : order;
    } else if (left.get(0) instanceof Json.Num a && right.get(0) instanceof Json.Num b) {
      order = Double.parseDouble(a.digits()) - Double.parseDouble(b.digits());
    } else if (left.get(0) instanceof String a && right.get(0) instanceof String b) {
      order = a.compareTo(b);
    } else if (Json.same(left.get(0), right.get(0), false)) {
      order = 0;
    }
    return sign.equals("!=")
        ? order != 0
        : sign.contains("=") && order == 0
            || sign.contains("<") && order < 0
            || sign.contains(">") && order > 0;
  }

  private List<Segment> segments() {
    List<Segment> segments = new ArrayList<>();
    for (String dots; (dots = tokens.take("\\.\\.?|(?=\\[)")) != null; ) {
      List<Selector> selectors = new ArrayList<>();
      if (tokens.skip("\\[")) {
        do {
          selectors.add(selector());
        } while (tokens.skip(","));
        tokens.need("]");
      } else {
        selectors.add(tokens.skip("\\*") ? ALL : member(tokens.need("[\\w\\P{ASCII}]+")));
      }
      segments.add(new Segment(selectors, dots.equals("..")));
    }
    return segments;
  }

  private Selector selector() {
    String name = tokens.take(STRING);
    if (name != null) {
      return member(unquote(name));
    }
    if (tokens.skip("\\*")) {
      return ALL;
    }
    if (tokens.skip("\\?")) {
      BiPredicate<Object, Object> fits = either();
      return new Selector(
          false,
          (value, root) ->
              Json.childrenOf(value).stream().filter(child -> fits.test(child, root)).toList());
    }
    String start = tokens.need("-?\\d+|(?=:)");
    long from = start.isEmpty() ? 0 : Long.parseLong(start);
    if (!tokens.skip(":")) {
      return items(true, from, from == -1 ? Long.MAX_VALUE : from + 1);
    }
    String end = tokens.take("-?\\d+");
    return items(false, from, end == null ? Long.MAX_VALUE : Long.parseLong(end));
  }

  private BiPredicate<Object, Object> either() {
    BiPredicate<Object, Object> first = both();
    return tokens.skip("\\|\\|") ? first.or(either()) : first;
  }

  private BiPredicate<Object, Object> both() {
    BiPredicate<Object, Object> first = condition();
    return tokens.skip("&&") ? first.and(both()) : first;
  }

  private BiPredicate<Object, Object> condition() {
    if (tokens.skip("!")) {
      return condition().negate();
    }
    if (tokens.skip("\\(")) {
      BiPredicate<Object, Object> inner = either();
      tokens.need("\\)");
      return inner;
    }
    BiFunction<Object, Object, List<Object>> left = operand();
    String sign = tokens.take("[=!]=|[<>]=?");
    if (sign == null) {
      return (value, root) -> !left.apply(value, root).isEmpty();
    }
    BiFunction<Object, Object, List<Object>> right = operand();
    return (value, root) -> compare(left.apply(value, root), sign, right.apply(value, root));
  }

  private BiFunction<Object, Object, List<Object>> operand() {
    String start = tokens.take("[@$]");
    if (start != null) {
      List<Segment> path = segments();
      return (value, root) -> follow(path, start.equals("@") ? value : root, root).values();
    }
    String text = tokens.take(STRING);
    Object literal =
        text != null
            ? unquote(text)
            : Json.decode(tokens.need(Json.NUMBER + "|true|false|null")).orElseThrow();
    return (value, root) -> List.of(literal);
  }
}
