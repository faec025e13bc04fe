package e2e.support.api;

import java.util.Objects;

/** Text that a test remembers. If it came from a response, it keeps its JSON type. */
public final class Value {
  /** Null unless it came from a response. */
  final Object json;

  private final String text;

  public Value(String text) {
    this(text, null);
  }

  Value(String text, Object json) {
    this.text = known(text);
    this.json = json;
  }

  /** Throws if a variable was never set, as when clean-up runs after a test that failed early. */
  static String known(String text) {
    return Objects.requireNonNull(text, "A value was never remembered");
  }

  public String text() {
    return text;
  }
}
