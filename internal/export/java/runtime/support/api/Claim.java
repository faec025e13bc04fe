package e2e.support.api;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;

/** A comparison with an expected value, such as "be at least 3" or "not contain abc". */
record Claim(String verb, boolean negated, Object value, boolean loose) {
  private static final Map<String, IntPredicate> ORDERS =
      Map.of(
          "be at least", order -> order >= 0,
          "be at most", order -> order <= 0,
          "be more than", order -> order > 0,
          "be less than", order -> order < 0);

  boolean is(String other) {
    return verb.equals(other);
  }

  String text() {
    return Json.textOf(value);
  }

  /** Compares text, before any negation. Only a negated "contain" ignores case. */
  boolean ofText(String got) {
    return switch (verb) {
      case "be" -> got.equals(text());
      case "start with" -> got.startsWith(text());
      case "end with" -> got.endsWith(text());
      case "match" -> Pattern.compile(text()).matcher(got).find();
      case "contain" ->
          negated
              ? got.toLowerCase(Locale.ROOT).contains(text().toLowerCase(Locale.ROOT))
              : got.contains(text());
      default -> throw new IllegalArgumentException("Text cannot " + verb + " something");
    };
  }

  private boolean fits(Object got, boolean partly) {
    return Json.same(value, got, partly)
        || loose && Json.decode(text()).filter(read -> Json.same(read, got, partly)).isPresent();
  }

  /**
   * Tells whether a value satisfies the claim. One of the wrong type never does, even if the claim
   * is negated.
   */
  boolean holdsOf(Object got) {
    return ofJson(got).equals(Optional.of(!negated));
  }

  /**
   * Compares a JSON value, before any negation. It is empty if the value's type cannot be compared.
   */
  Optional<Boolean> ofJson(Object got) {
    if (is("be")) {
      return Optional.of(fits(got, false));
    }
    if (ORDERS.containsKey(verb)) {
      return got instanceof Json.Num number
              && Json.decode(text()).orElse(null) instanceof Json.Num bound
          ? Optional.of(ORDERS.get(verb).test(number.exact().compareTo(bound.exact())))
          : Optional.empty();
    }
    if (is("contain") && got instanceof List<?> items) {
      return Optional.of(
          items.stream().anyMatch(item -> fits(item, true))
              || value instanceof List && fits(got, true));
    }
    if (is("contain") && got instanceof Map) {
      if (value instanceof Map) {
        return Optional.of(fits(got, true));
      }
      return value instanceof String
          ? Optional.of(Json.textsIn(got).stream().anyMatch(this::ofText))
          : Optional.empty();
    }
    return got instanceof String || got instanceof Json.Num && !is("contain")
        ? Optional.of(ofText(Json.textOf(got)))
        : Optional.empty();
  }
}
