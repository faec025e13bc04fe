package e2e.support;

import e2e.support.App.NotYet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.openqa.selenium.Alert;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriver.Navigation;

/** Navigation, tabs, native dialogs and screenshots. */
public final class Windows {
    private final App app;
    private final double seconds;

    public Windows(App app, double seconds) {
        this.app = app;
        this.seconds = seconds;
    }

    public void open(String address) {
        navigate(navigation -> navigation.to(app.urlFor(address)));
    }

    public void navigate(Consumer<Navigation> go) {
        app.acting(seconds, () -> go.accept(app.driver().navigate()));
        long status = app.dialog() != null ? 0 : app.until(seconds, () -> app.<Long>run("status"));
        if (status >= 500) {
            throw new AssertionError("The server answered with status " + status);
        }
    }

    public void waitUntilQuiet() {
        if (app.dialog() == null) {
            app.settle(seconds);
        }
    }

    public static void pause(double length) {
        new CompletableFuture<>().completeOnTimeout(null, (long) (length * 1000), TimeUnit.MILLISECONDS).join();
    }

    /** Waits for a native dialog and closes it, first typing the text unless that is null. */
    public void answer(boolean accept, String text) {
        app.retry(seconds, () -> {
            Alert alert = app.dialog();
            if (alert == null && !app.alertAccepted) {
                throw new NotYet("no alert, confirmation or prompt is open");
            }
            app.alertAccepted = false;
            if (alert != null && text != null) {
                alert.sendKeys(text);
            }
            if (alert != null && accept) {
                alert.accept();
            } else if (alert != null) {
                alert.dismiss();
            }
        });
        app.afterAction(seconds);
    }

    public void switchTo(String which) {
        app.acting(seconds, () -> {
            String origin = app.driver().getWindowHandle();
            app.switchTab(app.until(seconds, () -> {
                List<String> tabs = app.tabs();
                int at = indexOf(which, tabs, origin);
                if (at < 0 || at >= tabs.size()) {
                    throw new NotYet("there is no '" + which + "' tab among " + tabs.size());
                }
                return tabs.get(at);
            }));
            app.previousTab = origin;
        });
    }

    private int indexOf(String which, List<String> tabs, String origin) {
        return switch (which) {
            case "new", "last" -> Math.max(tabs.size() - 1, 1);
            case "first" -> 0;
            case "previous" -> tabs.contains(app.previousTab) && !origin.equals(app.previousTab)
                    ? tabs.indexOf(app.previousTab)
                    : Math.max(tabs.indexOf(origin) - 1, 0);
            default -> which.matches("\\d{1,4}") ? Integer.parseInt(which) - 1 : lastShowing(which.toLowerCase(Locale.ROOT), tabs);
        };
    }

    private int lastShowing(String words, List<String> tabs) {
        for (int at = tabs.size() - 1; at >= 0; at--) {
            app.switchTab(tabs.get(at));
            if ((app.driver().getTitle() + "\n" + app.driver().getCurrentUrl()).toLowerCase(Locale.ROOT).contains(words)) {
                return at;
            }
        }
        return -1;
    }

    /** Closes the current tab and goes back to the one before. */
    public void close() {
        app.acting(seconds, () -> {
            app.driver().close();
            List<String> tabs = app.tabs();
            app.switchTab(tabs.contains(app.previousTab) ? app.previousTab : tabs.get(tabs.size() - 1));
        });
    }

    public void screenshot(String name) {
        String stem = name.replaceFirst("\\.png$", "").replaceAll("(?U)[^\\w.-]+", "_");
        try {
            Path folder = Files.createDirectories(Settings.ROOT.resolve("screenshots"));
            Files.write(folder.resolve(stem.substring(0, Math.min(stem.length(), 120)) + ".png"),
                    app.until(seconds, () -> app.driver().getScreenshotAs(OutputType.BYTES)));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
