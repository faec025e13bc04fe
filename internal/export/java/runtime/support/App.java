package e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.openqa.selenium.Alert;
import org.openqa.selenium.JavascriptException;
import org.openqa.selenium.NoAlertPresentException;
import org.openqa.selenium.NoSuchFrameException;
import org.openqa.selenium.NoSuchWindowException;
import org.openqa.selenium.ScriptTimeoutException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.TimeoutException;
import org.openqa.selenium.UnhandledAlertException;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.FluentWait;

/** Waiting and finding: what the page objects of one test have in common. */
public final class App {
    /** The scripts share one scope, and add to `page` what Java may call. */
    static final String PAGE_SCRIPT = "window[Symbol.for('page objects')] ??= (() => {\nconst page = {};\n"
            + script("activity") + script("dom") + script("find") + script("input") + "return page;\n})();\n";

    private static final String CALL =
            "const page = window[Symbol.for('page objects')]; return page ? [page[arguments[0]](...arguments[1])] : null;";
    private static final Pattern NAVIGATED = Pattern.compile("(?i)by navigation|navigated|unloaded|execution context|detached"
            + "|not belong to the document|loading status|no such frame|cannot find context");
    private static final Duration POLL = Duration.ofMillis(40);
    /** How long an action waits for its requests, so that a long poll cannot stall a test. */
    private static final double ACTION_PATIENCE = 5;

    /** The page is not ready for this, and may be in a moment. */
    static final class NotYet extends RuntimeException {
        private static final long serialVersionUID = 1;

        NotYet(String reason) {
            super(reason, null, false, false);
        }
    }

    /** A wait ran out. */
    static final class Timeout extends AssertionError {
        private static final long serialVersionUID = 1;

        Timeout(String message) {
            super(Settings.redact(message));
        }
    }

    /** An element that a locator found. It is visible when it is displayed and not transparent. */
    record Match(WebElement element, boolean displayed, boolean visible) {}

    final Path downloads;
    final Set<String> checkedDownloads = new HashSet<>();
    final Deque<Runnable> cleanUps = new ArrayDeque<>();
    /** The message of the native dialog that the last action opened, or null. */
    String dialogMessage;
    boolean alertAccepted;
    String previousTab;

    private final RemoteWebDriver driver;
    private final String recordedUrl;
    private final List<String> tabs = new ArrayList<>();
    private boolean inFrame;

    App(RemoteWebDriver driver, String recordedUrl, Path downloads) {
        this.driver = driver;
        this.recordedUrl = recordedUrl;
        this.downloads = downloads;
    }

    private static String script(String name) {
        try (InputStream source = App.class.getResourceAsStream("/scripts/" + name + ".js")) {
            return new String(source.readAllBytes(), UTF_8);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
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

    /** Resolves an address as a browser would, moving the recorded origin to BASE_URL. */
    String urlFor(String address) {
        String origin = Text.Url.of(address).origin();
        Text.Url base = Text.Url.of(baseUrl());
        if (address.matches("(?s)[a-zA-Z][\\w+.-]*:.*")) {
            boolean moves = !origin.isEmpty() && origin.equals(Text.Url.of(recordedUrl).origin());
            return moves ? base.origin() + address.substring(origin.length()) : address;
        }
        if (address.startsWith("/")) {
            return (address.startsWith("//") ? base.origin().replaceFirst("//.*", "") : base.origin()) + address;
        }
        if (address.isEmpty()) {
            return baseUrl();
        }
        boolean samePage = address.startsWith("?") || address.startsWith("#");
        return base.origin() + (samePage ? base.path() : base.path().replaceFirst("/?[^/]*$", "/")) + address;
    }

    /** Tells whether an error only means that the document went away during a command. */
    static boolean navigated(WebDriverException error) {
        return Set.of(WebDriverException.class, TimeoutException.class, ScriptTimeoutException.class, JavascriptException.class)
                        .contains(error.getClass())
                && NAVIGATED.matcher(String.valueOf(error.getRawMessage())).find();
    }

    /** Repeats an attempt for as long as it throws NotYet or the page changes under it. */
    <T> T until(double seconds, Supplier<T> attempt) {
        AtomicReference<String> reason = new AtomicReference<>("the page kept changing");
        FluentWait<App> wait = new FluentWait<>(this).withTimeout(Duration.ofMillis((long) (seconds * 1000))).pollingEvery(POLL);
        try {
            return wait.until(app -> once(attempt, reason)).get(0);
        } catch (TimeoutException error) {
            throw new Timeout("After " + seconds + " s, " + reason.get());
        }
    }

    void retry(double seconds, Runnable attempt) {
        until(seconds, () -> {
            attempt.run();
            return null;
        });
    }

    private <T> List<T> once(Supplier<T> attempt, AtomicReference<String> reason) {
        try {
            return Collections.singletonList(attempt.get());
        } catch (NotYet error) {
            reason.set(error.getMessage());
        } catch (UnhandledAlertException error) {
            if (dialog() != null) {
                throw new AssertionError(Settings.redact("A dialog is open: " + dialogMessage));
            }
            dialogMessage = error.getAlertText() == null ? dialogMessage : error.getAlertText();
            alertAccepted = true;
        } catch (NoSuchWindowException error) {
            switchTab(tabs().get(tabs.size() - 1));
        } catch (StaleElementReferenceException | NoSuchFrameException error) {
            inFrame = true;
        } catch (WebDriverException error) {
            if (!navigated(error)) {
                throw error;
            }
        }
        return null;
    }

    /** Calls a function of resources/scripts in the current document. */
    @SuppressWarnings("unchecked")
    <T> T run(String function, Object... args) {
        Object reply = driver.executeScript(CALL, function, Arrays.asList(args));
        if (reply == null) {
            reply = driver.executeScript(PAGE_SCRIPT + CALL, function, Arrays.asList(args));
        }
        if (reply == null) {
            throw new NotYet("a dialog interrupted the page");
        }
        return ((List<T>) reply).get(0);
    }

    boolean is(String function, Object... args) {
        return Boolean.TRUE.equals(run(function, args));
    }

    /** Leaves any frame that a locator led into. */
    void goHome() {
        if (inFrame) {
            driver.switchTo().defaultContent();
            inFrame = false;
        }
    }

    private void enter(WebElement frame) {
        inFrame = true;
        driver.switchTo().frame(frame);
    }

    /** Visits each visible frame inside an element, or the document, and stays in the first where the visit returns true. */
    boolean anyFrameIn(WebElement element, BooleanSupplier visit) {
        List<WebElement> frames = run("frames", element);
        for (WebElement frame : frames) {
            enter(frame);
            if (visit.getAsBoolean() || anyFrameIn(null, visit)) {
                return true;
            }
            driver.switchTo().parentFrame();
        }
        return false;
    }

    /** Looks once. The most usable match is first, and the driver is left in its frame. */
    List<Match> matches(Locator locator) {
        goHome();
        if (locator instanceof Named named) {
            List<Match> found = new ArrayList<>();
            BooleanSupplier look = () -> found.addAll(ranked("named", named.description()));
            return look.getAsBoolean() || anyFrameIn(null, look) ? found : List.of();
        }
        Selector selector = (Selector) locator;
        List<Map<String, Object>> hosts = new ArrayList<>();
        for (Selector.Hop hop : selector.hops()) {
            hosts.add(Map.of("css", hop.css(), "index", hop.index()));
            if (hop.isFrame()) {
                WebElement frame = run("follow", hosts);
                if (frame == null) {
                    return List.of();
                }
                enter(frame);
                hosts.clear();
            }
        }
        return ranked("locate", hosts, selector.isXPath(), selector.value(), selector.text());
    }

    private List<Match> ranked(String function, Object... args) {
        List<Map<String, Object>> found = run(function, args);
        return found.stream()
                .map(one -> new Match((WebElement) one.get("element"), (Boolean) one.get("displayed"), (Boolean) one.get("visible")))
                .toList();
    }

    long countVisible(Locator locator) {
        return matches(locator).stream().filter(Match::visible).count();
    }

    /** Looks once for the usable match, displayed or not. */
    Match present(Locator locator) {
        return matches(locator).stream().findFirst().orElseThrow(() -> new NotYet("there is no such element: " + locator));
    }

    WebElement displayed(Locator locator) {
        Match match = present(locator);
        if (!match.displayed()) {
            throw new NotYet(locator + " is hidden");
        }
        return match.element();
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

    void switchTab(String handle) {
        driver.switchTo().window(handle);
        inFrame = false;
    }

    /** Performs an action, so that what follows it sees its result. */
    public void acting(double seconds, Runnable action) {
        // Any command makes the driver accept an alert that no step answered.
        retry(seconds, () -> {
            goHome();
            run("touch");
        });
        dialogMessage = null;
        alertAccepted = false;
        action.run();
        afterAction(seconds);
    }

    /** Waits for the page to react, unless it has opened a dialog. */
    void afterAction(double seconds) {
        long start = System.nanoTime();
        try {
            retry(seconds, () -> {
                if (dialog() == null) {
                    checkQuiet(start, ACTION_PATIENCE);
                }
            });
        } catch (Timeout busy) {
            // A page that stays busy is for the next step to judge.
        }
    }

    /** Waits until the page and its frames have loaded and are quiet. */
    void settle(double seconds) {
        long start = System.nanoTime();
        retry(seconds + 1, () -> checkQuiet(start, seconds));
    }

    /** Lets the page settle, unless it has opened a dialog or stays busy. */
    public void settleIfPossible(double seconds) {
        try {
            if (until(seconds, () -> dialog() == null)) {
                settle(seconds);
            }
        } catch (Timeout busy) {
            // A page that stays busy is for a step on the page to judge.
        }
    }

    private void checkQuiet(long start, double patience) {
        BooleanSupplier check = () -> {
            String reason = run("busy", (System.nanoTime() - start) / 1e6, patience * 1000);
            if (!reason.isEmpty()) {
                throw new NotYet(reason);
            }
            return false;
        };
        goHome();
        check.getAsBoolean();
        anyFrameIn(null, check);
    }

    /** Everything is absent from a page that has not loaded or has failed, so an absence counts only on a quiet, sound one. */
    void eventually(double seconds, String claim, boolean absence, Runnable attempt) {
        try {
            if (absence) {
                settle(seconds);
            }
            retry(seconds, () -> {
                goHome();
                String problem = absence ? run("failure") : "";
                if (!problem.isEmpty()) {
                    throw new NotYet(problem);
                }
                attempt.run();
            });
        } catch (Timeout error) {
            throw new AssertionError(Settings.redact("Expected " + claim + ". " + error.getMessage()));
        }
    }
}
