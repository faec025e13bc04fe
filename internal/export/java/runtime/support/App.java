package e2e.support;

import static e2e.support.Engine.with;

import e2e.support.Clock.Timeout;
import e2e.support.Clock.Unsure;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openqa.selenium.Alert;
import org.openqa.selenium.NoAlertPresentException;
import org.openqa.selenium.NoSuchFrameException;
import org.openqa.selenium.NoSuchWindowException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.UnhandledAlertException;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * The state that the page objects of one test share: the tab and its dialogs. It also polls the
 * engine.
 */
public final class App {
  private static final Pattern GONE =
      Pattern.compile(
          "(?i)by navigation|navigated|unloaded|execution context|detached|not belong to the"
              + " document|loading status|no such frame|cannot find context|was collected|script"
              + " timeout");
  private static final Pattern ORIGIN = Pattern.compile("^\\w+://[^/?#]*");
  private static final double POLL_SECONDS = 0.04;

  /** A confirm or prompt dialog is open. The page runs no script until it is answered. */
  static final class Asked extends AssertionError {
    private static final long serialVersionUID = 1;

    Asked(String message) {
      super(Settings.redact("A dialog is open: " + message));
    }
  }

  final Engine engine;
  final Deque<Runnable> cleanUps = new ArrayDeque<>();

  /** The alerts since the last action that no step has answered. */
  final Deque<String> alerts = new ArrayDeque<>();

  /** The message of the native dialog that the last action opened, or null. */
  String dialogMessage;

  String previousTab;

  /** A page object has opened a page. */
  boolean opened;

  private final RemoteWebDriver driver;
  private final String recordedUrl;
  private final Path downloadFolder;
  private final Set<Download> downloads = new LinkedHashSet<>();
  private final List<String> tabs = new ArrayList<>();
  private final Clock sinceAction = new Clock(0);
  private boolean byInput;

  /**
   * The engine's own state, which is passed back with each question so that it survives navigation.
   */
  private Object memory;

  /**
   * While this is set, a check looks once and does not wait. It is the clock of the enclosing wait.
   */
  private Clock glancing;

  App(RemoteWebDriver driver, String recordedUrl, Path downloadFolder) {
    this.driver = driver;
    this.recordedUrl = recordedUrl;
    this.downloadFolder = downloadFolder;
    engine = new Engine(driver);
  }

  public RemoteWebDriver driver() {
    return driver;
  }

  /** Registers steps that run when the test ends, however it ends. */
  public void afterwards(Runnable cleanUp) {
    cleanUps.push(cleanUp);
  }

  String baseUrl() {
    return Settings.setting("BASE_URL", recordedUrl);
  }

  static String originOf(String address) {
    Matcher origin = ORIGIN.matcher(address);
    return origin.find() ? origin.group().toLowerCase(Locale.ROOT) : "";
  }

  /** Resolves an address as a browser would, moving the recorded origin to BASE_URL. */
  String urlFor(String address) {
    String origin = originOf(address);
    String base = originOf(baseUrl());
    if (address.matches("(?s)[a-zA-Z][\\w+.-]*:.*")) {
      return !origin.isEmpty() && origin.equals(originOf(recordedUrl))
          ? base + address.substring(origin.length())
          : address;
    }
    if (address.startsWith("/")) {
      return (address.startsWith("//") ? base.replaceFirst("//.*", "") : base) + address;
    }
    if (address.isEmpty()) {
      return baseUrl();
    }
    String path = baseUrl().substring(base.length()).replaceFirst("[?#].*", "");
    return base
        + (address.startsWith("?") || address.startsWith("#")
            ? path
            : path.replaceFirst("/?[^/]*$", "/"))
        + address;
  }

  /**
   * Records the start of an action (input or a navigation), and forgets the dialogs of the one
   * before.
   */
  void stir(boolean input) {
    sinceAction.restart();
    byInput = input;
    dialogMessage = null;
    alerts.clear();
  }

  /**
   * Does something in the page. It gives null if the document goes away, or an alert gets in the
   * way.
   */
  <T> T attempt(Supplier<T> work) {
    try {
      return work.get();
    } catch (UnhandledAlertException error) {
      // The driver accepts a plain alert by itself, but leaves a confirm or prompt open.
      if (dialog() != null) {
        throw new Asked(dialogMessage);
      }
      dialogMessage = Objects.toString(error.getAlertText(), dialogMessage);
      alerts.add(Objects.toString(dialogMessage, ""));
    } catch (NoSuchWindowException error) {
      driver.switchTo().window(tabs().get(tabs.size() - 1));
    } catch (WebDriverException error) {
      boolean stale =
          error instanceof StaleElementReferenceException || error instanceof NoSuchFrameException;
      if (!stale && !GONE.matcher(String.valueOf(error.getRawMessage())).find()) {
        throw error;
      }
    }
    return null;
  }

  /** Repeats an attempt until it gives something. */
  <T> T until(double seconds, String reason, Supplier<T> work) {
    for (Clock clock = new Clock(seconds); ; Clock.pause(POLL_SECONDS)) {
      T result = attempt(work);
      if (result != null) {
        return result;
      }
      clock.failIfUp(reason);
    }
  }

  /** Waits until there may be something new to see. */
  void changed() {
    try {
      attempt(() -> engine.in(List.of()).call("changed", Map.of()));
    } catch (Asked question) {
      Clock.pause(POLL_SECONDS);
    }
  }

  /** Asks the engine once. It gives null if the document goes away. */
  Map<String, Object> look(Map<String, Object> question, Clock clock) {
    Supplier<Map<String, Object>> asked =
        () ->
            with(
                question,
                "world",
                with(
                    Map.of(),
                    "waited_ms",
                    clock.millisecondsWaited(),
                    "limit_ms",
                    clock.seconds * 1000,
                    "since_action_ms",
                    sinceAction.millisecondsWaited(),
                    "by_input",
                    byInput,
                    "memory",
                    memory,
                    "dialog",
                    dialogMessage,
                    "alerts",
                    List.copyOf(alerts),
                    "downloads",
                    downloads()));
    try {
      Map<String, Object> answer = attempt(() -> engine.look(asked.get()));
      memory = answer == null ? memory : answer.get("memory");
      return answer;
    } catch (Asked open) {
      if (!(question.get("check") instanceof Map<?, ?> check && check.get("of").equals("dialog"))) {
        throw open;
      }
      // This page runs no script while its dialog is open, so a second browser compares the text.
      RemoteWebDriver spare = DriverFactory.create(new Profile(), downloadFolder);
      try {
        return new Engine(spare).look(asked.get());
      } finally {
        spare.quit();
      }
    }
  }

  /** Asks the engine until it passes, and throws if it fails or the time is up. */
  Map<String, Object> ask(Map<String, Object> question, double seconds) {
    Clock clock = Objects.requireNonNullElse(glancing, new Clock(seconds));
    for (String reason = "the page kept changing"; ; changed()) {
      Map<String, Object> answer = look(question, clock);
      if (answer != null) {
        if (answer.get("value") instanceof String value
            && Boolean.TRUE.equals(answer.get("secret"))) {
          Settings.conceal(value);
        }
        if (answer.get("outcome").equals("pass")) {
          return answer;
        }
        reason = explain(answer);
        if (answer.get("outcome").equals("fail")) {
          throw new AssertionError(Settings.redact(reason));
        }
        if (glancing != null) {
          throw "ambiguous".equals(answer.get("cause")) ? new Unsure(reason) : new Timeout(reason);
        }
      }
      clock.failIfUp(reason);
    }
  }

  private static String explain(Map<String, Object> answer) {
    Map<String, String> labels = Map.of("expected", "Expected: ", "observed", "Observed: ");
    return Stream.of("message", "expected", "observed", "hint")
        .filter(part -> !Objects.toString(answer.get(part), "").isEmpty())
        .map(part -> labels.getOrDefault(part, "") + answer.get(part))
        .collect(Collectors.joining("\n"));
  }

  boolean isGlancing() {
    return glancing != null;
  }

  /** Runs a check with one look at the page, and returns why it does not hold, or null. */
  Timeout glance(Runnable check, Clock clock) {
    glancing = clock;
    try {
      check.run();
      return null;
    } catch (Timeout reason) {
      return reason;
    } finally {
      glancing = null;
    }
  }

  /** A saved file. Its time tells it from an earlier one of the same name, which it replaced. */
  private record Download(String name, long written) {}

  /**
   * The names of the finished downloads, oldest first, without the number that the browser gives a
   * second copy.
   */
  private List<String> downloads() {
    Arrays.stream(Objects.requireNonNullElse(downloadFolder.toFile().listFiles(), new File[0]))
        .map(file -> new Download(file.getName(), file.lastModified()))
        .filter(file -> !file.name().endsWith(".crdownload") && !file.name().startsWith("."))
        .sorted(Comparator.comparing(Download::written))
        .forEach(downloads::add);
    return downloads.stream()
        .map(file -> file.name().replaceFirst(" \\(\\d+\\)(?=\\.[^ ]*$|$)", ""))
        .toList();
  }

  /** Returns the native dialog that is open, or null, and notes its message. */
  Alert dialog() {
    try {
      Alert alert = driver.switchTo().alert();
      dialogMessage = alert.getText();
      return alert;
    } catch (NoAlertPresentException error) {
      return null;
    }
  }

  /** Lists the open tabs, oldest first. */
  List<String> tabs() {
    Set<String> open = driver.getWindowHandles();
    tabs.retainAll(open);
    tabs.addAll(open.stream().filter(tab -> !tabs.contains(tab)).toList());
    return tabs;
  }

  /** Waits until the page and its frames have loaded and are quiet. */
  void settle(double seconds) {
    ask(Map.of("ask", "settled"), seconds);
  }

  /** Lets the page settle, unless it has opened a dialog or stays busy. */
  public void settleIfPossible(double seconds) {
    try {
      settle(seconds);
    } catch (Timeout | Asked busy) {
      // Not an error here. The next step on the page will report it if it matters.
    }
  }

  /** Fails a test that ends on an error page, or with a change that the server never answered. */
  public void finish() {
    ask(Map.of("ask", "finish"), Settings.timeout());
  }

  /**
   * Prints the FAILURE_ lines that say what the browser shows, and saves a screenshot unless its
   * name is null. An open dialog is dismissed first, so that clean-up can run.
   */
  void describeFailure(String screenshot) {
    try {
      Alert alert = dialog();
      if (alert != null) {
        report("FAILURE_DIALOG: " + dialogMessage);
        alert.dismiss();
      }
      report("FAILURE_URL: " + until(2, "the page kept changing", driver::getCurrentUrl));
      Map<String, Object> seen =
          until(2, "the page kept changing", () -> engine.in(List.of()).call("evidence", Map.of()));
      List<String> errors = Engine.get(seen, "errors");
      report("FAILURE_ERRORS: " + errors.stream().map(error -> excerpt(error, 200)).toList());
      report("FAILURE_PAGE_TEXT: " + excerpt(Engine.get(seen, "text"), 800));
      if (screenshot != null) {
        new Windows(this, 2).screenshot(screenshot);
      }
    } catch (RuntimeException | AssertionError error) {
      report("The browser could not be read: " + error.getMessage());
    }
  }

  private static String excerpt(String text, int length) {
    String plain = Settings.redact(text).replaceAll("(?U)\\s+", " ").strip();
    return plain.substring(0, Math.min(plain.length(), length));
  }

  private static void report(String line) {
    System.out.println(Settings.redact(line));
  }
}
