package e2e.support.api;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jsoup.parser.Parser;

/** The parts of a response that a test can check or remember. */
final class Subjects {
  private static final List<Object> EMPTY = List.of(Json.NULL, "", List.of(), Map.of());

  private Subjects() {}

  private static Object rootOf(Response response) {
    return Json.decode(response.text()).orElseThrow(() -> new Mismatch("the response is not JSON"));
  }

  /** Spells accessToken and access_token alike, with a space at each end. */
  private static String wordsOf(Object name) {
    return (" " + name + " ")
        .replaceAll("([a-z0-9])([A-Z])", "$1 $2")
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\pL\\pN]+", " ");
  }

  /** It equals a code, a class such as "4xx", or any of a list such as "400,422". */
  static final class Status extends Subject {
    Status(Response response) {
      super(response, "status");
    }

    @Override
    Object get() {
      return new Json.Num(String.valueOf(response.status()));
    }

    @Override
    boolean holds(Claim claim) {
      List<String> wanted = List.of(claim.text().toLowerCase(Locale.ROOT).split(","));
      boolean listed =
          wanted.contains(String.valueOf(response.status()))
              || wanted.contains(response.status() / 100 + "xx");
      return claim.is("be") ? listed != claim.negated() : super.holds(claim);
    }
  }

  /** The milliseconds from sending the request to the end of the body. */
  static final class Duration extends Subject {
    Duration(Response response) {
      super(response, "time in milliseconds");
    }

    @Override
    Object get() {
      return new Json.Num(String.format(Locale.ROOT, "%.3f", response.milliseconds()));
    }
  }

  /** A header's values, joined by commas. */
  static final class Header extends Subject {
    private final String header;

    Header(Response response, String header) {
      super(response, "header " + header);
      this.header = header;
    }

    @Override
    String get() {
      return response.header(header).orElseThrow(() -> new Mismatch("there is none"));
    }

    @Override
    boolean holds(Claim claim) {
      if (claim.is("exist")) {
        return response.header(header).isEmpty() == claim.negated();
      }
      boolean typeAlone =
          header.equalsIgnoreCase("Content-Type") && claim.is("be") && !claim.text().contains(";");
      return (typeAlone
              ? get().split(";", 2)[0].equalsIgnoreCase(claim.text())
              : claim.ofText(get()))
          != claim.negated();
    }
  }

  /** The body as text. "contain" also searches it with JSON or HTML escapes decoded. */
  static final class Body extends Subject {
    Body(Response response) {
      super(response, "body");
    }

    @Override
    String get() {
      return response.text();
    }

    @Override
    String shown() {
      return get().isEmpty() ? "empty" : get();
    }

    @Override
    boolean holds(Claim claim) {
      if (claim.is("exist")) {
        return EMPTY.contains(Json.decode(get()).orElse(get().strip())) == claim.negated();
      }
      boolean found = claim.ofText(get()) || claim.ofText(get().strip());
      if (claim.is("contain") && get().contains("\\")) {
        found |=
            Json.textsIn(Json.decode(get()).orElse(Json.NULL)).stream().anyMatch(claim::ofText);
      }
      if (claim.is("contain")
          && response.header("Content-Type").orElse("").matches(".*(html|xml).*")) {
        found |= claim.ofText(Parser.unescapeEntities(get(), false));
      }
      return found != claim.negated();
    }
  }

  /** A member at any depth, by the words of its name: "token" finds accessToken. */
  static final class Member extends Subject {
    Member(Response response, String words) {
      super(response, words);
    }

    @Override
    Object get() {
      return rootOf(response);
    }

    @Override
    boolean holds(Claim claim) {
      var members = Json.membersIn(get()).stream();
      return claim.negated()
          ? members.noneMatch(one -> wordsOf(one.getKey()).contains(wordsOf(name)))
          : members.anyMatch(
              one ->
                  wordsOf(one.getKey()).endsWith(wordsOf(name))
                      && !List.of(Json.NULL, "").contains(one.getValue()));
    }
  }

  /** It exists if the status is 400 or more, or if the body reports one. */
  static final class ReportedError extends Subject {
    ReportedError(Response response) {
      super(response, "report of an error");
    }

    @Override
    String get() {
      return response.text();
    }

    @Override
    boolean holds(Claim claim) {
      if (response.status() >= 400) {
        return !claim.negated();
      }
      // In a body that is not JSON, the word "error" fails the check either way.
      return Json.decode(get())
          .map(root -> reports(root) != claim.negated())
          .orElseGet(
              () -> claim.negated() && !Pattern.compile("(?i)\\berrors?\\b").matcher(get()).find());
    }

    private static boolean reports(Object root) {
      Map<?, ?> top = root instanceof Map<?, ?> members ? members : Map.of();
      return Boolean.FALSE.equals(top.get("success"))
          || Boolean.FALSE.equals(top.get("ok"))
          || String.valueOf(top.get("status")).matches("(?i)error|fail|failed|failure")
          || Json.membersIn(root).stream()
              .filter(
                  one -> wordsOf(one.getKey()).matches(".* errors?( messages?| codes?| count)? "))
              .map(Map.Entry::getValue)
              .anyMatch(
                  value ->
                      !EMPTY.contains(value)
                          && !value.equals(false)
                          && !Json.same(new Json.Num("0"), value, false));
    }
  }

  /**
   * What a JSONPath selects. Of several values, "contain" needs one to fit, and any other
   * comparison needs all.
   */
  static class Selected extends Subject {
    private final String path;

    Selected(Response response, String aspect, String path) {
      super(response, aspect + " of " + path);
      this.path = path;
    }

    JsonPath.Selection select() {
      return JsonPath.select(path, rootOf(response));
    }

    final List<Object> values() {
      List<Object> values = select().values();
      if (values.isEmpty()) {
        throw new Mismatch("there is none");
      }
      return values;
    }

    final List<Object> each() {
      List<Object> values = values();
      if (select().lacking()) {
        throw new Mismatch("some of the items lack it");
      }
      return values;
    }

    @Override
    Object get() {
      List<Object> values = values();
      if (values.size() > 1 || values.contains(Json.NULL) || values.contains("")) {
        throw new Mismatch(values.size() > 1 ? "it selects several values" : "it is empty");
      }
      return values.get(0);
    }

    @Override
    String shown() {
      return values().stream().map(Json::encode).collect(joining(", "));
    }

    @Override
    boolean holds(Claim claim) {
      JsonPath.Selection found = select();
      if (claim.is("exist")) {
        return claim.negated() ? found.values().isEmpty() : !each().isEmpty();
      }
      if (!claim.is("contain") || !found.several()) {
        return each().stream().allMatch(claim::holdsOf);
      }
      if (!claim.negated()) {
        return claim.holdsOf(values());
      }
      return found.values().isEmpty() && !found.lacking()
          || each().stream()
              .allMatch(
                  got ->
                      claim.holdsOf(List.of(got))
                          && (got instanceof String || !claim.ofJson(got).orElse(false)));
    }
  }

  /** The length of an array, object or string, or how many values a path selects. */
  static final class Length extends Selected {
    private final List<String> counted;

    Length(Response response, String aspect, String path, List<String> counted) {
      super(response, aspect, path);
      this.counted = counted;
    }

    @Override
    JsonPath.Selection select() {
      JsonPath.Selection found = super.select();
      if (found.astray()) {
        throw new Mismatch("there is none");
      }
      Object value = found.several() ? found.values() : found.values().get(0);
      if (!counted.contains(Json.typeOf(value))) {
        throw new Mismatch("it is of type " + Json.typeOf(value));
      }
      long length =
          value instanceof String text ? text.codePoints().count() : Json.childrenOf(value).size();
      return new JsonPath.Selection(
          List.of(new Json.Num(String.valueOf(length))), false, false, false);
    }
  }

  /** It equals string, number, integer, boolean, array, object or null. */
  static final class Type extends Selected {
    Type(Response response, String path) {
      super(response, "type", path);
    }

    @Override
    boolean holds(Claim claim) {
      return each().stream().allMatch(got -> isOf(claim.text(), got) != claim.negated());
    }

    private static boolean isOf(String type, Object got) {
      return type.equals("integer")
          ? got instanceof Json.Num number && number.exact().stripTrailingZeros().scale() <= 0
          : Json.typeOf(got).equals(type);
    }
  }
}
