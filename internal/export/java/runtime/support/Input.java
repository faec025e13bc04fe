package e2e.support;

import static e2e.support.Engine.get;
import static e2e.support.Engine.with;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chromium.HasCdp;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;

/**
 * One action. The engine gives one order at a time, and Selenium carries it out with real input.
 */
public final class Input {
  private static final PointerInput MOUSE =
      new PointerInput(PointerInput.Kind.MOUSE, "default mouse");

  private final App app;
  private final Clock clock;
  private Map<String, Object> action;
  private String files;
  private boolean sent;

  /** The subject may be null. */
  public Input(App app, double seconds, String verb, Locator subject) {
    this.app = app;
    clock = new Clock(seconds);
    action = with(Map.of("verb", verb), "subject", subject == null ? null : subject.sought());
  }

  public Input value(String value) {
    action = with(with(action, "value", value), "day", Data.isDay(value));
    return this;
  }

  /** Where a drag ends, or the option to click. */
  public Input other(Locator other) {
    action = with(action, "other", other.sought());
    return this;
  }

  /** The field may change what is typed. */
  public Input lenient() {
    action = with(action, "lenient", true);
    return this;
  }

  /** The paths to upload, one a line. */
  public Input files(String paths) {
    files = paths;
    return this;
  }

  public void perform() {
    Map<String, Object> request = Map.of("action", action);
    while (true) {
      Map<String, Object> order = next(request);
      if (order == null || order.get("do").equals("done")) {
        return;
      }
      request = with(Map.of("action", action), "notes", order.get("notes"), "reply", obey(order));
    }
  }

  /**
   * Gets the engine's next order. Returns null if the input has opened a dialog, which the next
   * step must answer.
   */
  private Map<String, Object> next(Map<String, Object> request) {
    try {
      return app.until(
          clock.seconds,
          "the page kept changing",
          () -> app.engine.in(List.of()).call("act", request));
    } catch (App.Asked question) {
      if (!sent) {
        throw question;
      }
      return null;
    }
  }

  private Object obey(Map<String, Object> order) {
    try {
      switch (Engine.<String>get(order, "do")) {
        case "fail" -> throw new AssertionError(Settings.redact(get(order, "message")));
        case "pause" -> Clock.pause(Engine.<Number>get(order, "ms").doubleValue() / 1000);
        case "wait" -> {
          if (Boolean.TRUE.equals(order.get("progress"))) {
            clock.restart();
          }
          clock.failIfUp(get(order, "message"));
          app.changed();
        }
        case "ask" -> {
          return app.look(get(order, "question"), clock);
        }
        default -> {
          if (!order.get("do").equals("call") || Boolean.TRUE.equals(order.get("input"))) {
            sent = true;
            app.stir(true);
          }
          return app.attempt(() -> send(order));
        }
      }
    } catch (App.Asked question) {
      // The next call of next() meets the same dialog, and handles it.
    }
    return null;
  }

  private Object send(Map<String, Object> order) {
    Engine engine = app.engine.in(order.containsKey("frames") ? get(order, "frames") : List.of());
    switch (Engine.<String>get(order, "do")) {
      case "files" -> engine.element(order.get("ref")).sendKeys(files);
      case "insert" ->
          ((HasCdp) app.driver())
              .executeCdpCommand("Input.insertText", Map.of("text", order.get("text")));
      case "keys" -> press(get(order, "keys"));
      case "mouse" -> point(get(order, "events"));
      default -> {
        return engine.call(get(order, "name"), order.get("argument"));
      }
    }
    return null;
  }

  private void point(List<Map<String, Object>> events) {
    Sequence sequence = new Sequence(MOUSE, 0);
    for (Map<String, Object> event : events) {
      int button =
          (Boolean.TRUE.equals(event.get("right"))
                  ? PointerInput.MouseButton.RIGHT
                  : PointerInput.MouseButton.LEFT)
              .asArg();
      sequence.addAction(
          switch (Engine.<String>get(event, "type")) {
            case "down" -> MOUSE.createPointerDown(button);
            case "up" -> MOUSE.createPointerUp(button);
            default ->
                MOUSE.createPointerMove(
                    Duration.ZERO,
                    PointerInput.Origin.viewport(),
                    Engine.<Number>get(event, "x").intValue(),
                    Engine.<Number>get(event, "y").intValue());
          });
    }
    app.driver().perform(List.of(sequence));
  }

  private void press(List<List<String>> chords) {
    Actions chain = new Actions(app.driver());
    for (List<String> chord : chords) {
      List<CharSequence> held =
          chord.subList(0, chord.size() - 1).stream().map(Input::key).toList();
      held.forEach(chain::keyDown);
      chain.sendKeys(key(chord.get(held.size())));
      held.forEach(chain::keyUp);
    }
    chain.perform();
  }

  private static CharSequence key(String name) {
    if (name.length() == 1) {
      return name;
    }
    // Keys.ENTER is the one on the numeric pad.
    String plain = name.equalsIgnoreCase("Enter") ? "Return" : name.replaceAll("[ _]", "");
    return Arrays.stream(Keys.values())
        .filter(key -> key.name().replace("_", "").equalsIgnoreCase(plain))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("There is no key called " + name));
  }
}
