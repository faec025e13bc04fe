package e2e.support;

import e2e.support.App.NotYet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.NoSuchWindowException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.MoveTargetOutOfBoundsException;

/** Using controls as a person does, with the pointer and the keyboard. */
public final class Controls {
    public enum Gesture { CLICK, DOUBLE_CLICK, RIGHT_CLICK, HOVER }

    private record Spot(WebElement element, int x, int y, boolean plain) {}

    private record Field(WebElement element, String sort) {}

    private record Before<T>(WebElement element, T value) {}

    private static final String SHORTCUT = System.getProperty("os.name").startsWith("Mac") ? "Meta" : "Control";
    /** Keys.ENTER is the one on the numeric pad. */
    private static final Map<String, String> KEY_NAMES =
            Map.of("CTRL", "CONTROL", "CMD", "META", "ESC", "ESCAPE", "DEL", "DELETE", "ENTER", "RETURN");
    /** WebDriver would read these characters as keys, or cannot send them. */
    private static final Pattern NOT_TYPABLE = Pattern.compile("[\\x00-\\x1f\\ue000-\\uf8ff\\x{10000}-\\x{10ffff}]");
    private static final List<String> YES = List.of("yes", "on", "true", "checked", "1");
    private static final List<String> NO = List.of("no", "off", "false", "unchecked", "0");

    private final App app;
    private final double seconds;

    public Controls(App app, double seconds) {
        this.app = app;
        this.seconds = seconds;
    }

    private Actions chain() {
        return new Actions(app.driver(), Duration.ZERO);
    }

    /** Sends input that must not be repeated because the page left in answer to it. */
    private static void onlyOnce(Runnable input) {
        try {
            input.run();
        } catch (WebDriverException error) {
            if (!(error instanceof NoSuchWindowException || App.navigated(error))) {
                throw error;
            }
        }
    }

    /** Looks once for a point where the pointer would reach the element. */
    private Spot aim(Locator locator, boolean enabled) {
        Map<String, Object> spot = app.run("aim", app.present(locator).element(), enabled);
        if (spot.get("hover") instanceof WebElement row) {
            // Some controls show only while the pointer is over their row.
            chain().moveToElement(row).perform();
        }
        if (spot.get("problem") != null) {
            throw new NotYet(locator + " " + spot.get("problem"));
        }
        return new Spot((WebElement) spot.get("element"), ((Number) spot.get("x")).intValue(), ((Number) spot.get("y")).intValue(),
                (Boolean) spot.get("plain"));
    }

    /** Uses the pointer on an element, once nothing covers it. */
    public void point(Locator locator, Gesture gesture) {
        app.retry(seconds, () -> {
            try {
                Spot spot = aim(locator, gesture != Gesture.HOVER);
                Actions chain = chain().moveToElement(spot.element(), spot.x(), spot.y());
                onlyOnce(switch (gesture) {
                    case CLICK -> spot.plain() ? spot.element()::click : chain.click()::perform;
                    case DOUBLE_CLICK -> chain.doubleClick()::perform;
                    case RIGHT_CLICK -> chain.contextClick()::perform;
                    case HOVER -> chain::perform;
                });
            } catch (ElementNotInteractableException | MoveTargetOutOfBoundsException refusal) {
                throw new NotYet(refusal.getRawMessage());
            }
        });
    }

    /** Drags in several moves, since most pages ignore a single jump. */
    public void drag(Locator source, Locator target) {
        Spot start = app.until(seconds, () -> aim(source, true));
        chain().moveToElement(start.element(), start.x(), start.y()).clickAndHold().moveByOffset(6, 6).perform();
        WebElement end = app.until(seconds, () -> app.displayed(target));
        chain().moveToElement(end, 2, 2).moveToElement(end).moveToElement(end).release().perform();
    }

    public void focus(Locator locator) {
        app.retry(seconds, () -> app.run("focus", app.displayed(locator)));
    }

    /** Presses a key in an element or, for null, where the focus is. */
    public void press(String key, Locator locator) {
        if (locator != null) {
            focus(locator);
        }
        List<CharSequence> keys = Arrays.stream(key.split("\\+(?=.)")).map(Controls::key).toList();
        List<CharSequence> modifiers = keys.subList(0, keys.size() - 1);
        Actions chain = chain();
        modifiers.forEach(chain::keyDown);
        chain.sendKeys(keys.get(keys.size() - 1));
        modifiers.forEach(chain::keyUp);
        onlyOnce(chain::perform);
    }

    private static CharSequence key(String name) {
        if (name.length() == 1) {
            return name;
        }
        String plain = name.replaceAll("[ _]", "").toUpperCase(Locale.ROOT);
        return Arrays.stream(Keys.values()).filter(key -> key.name().replace("_", "").equals(KEY_NAMES.getOrDefault(plain, plain)))
                .findFirst().orElseThrow(() -> new IllegalArgumentException("There is no key called " + name));
    }

    private Field editable(Locator locator) {
        WebElement element = app.present(locator).element();
        Map<String, String> field = app.run("field", element);
        if (field.get("problem") != null) {
            throw new NotYet(locator + " " + field.get("problem"));
        }
        return new Field(element, field.get("sort"));
    }

    /** Gives any sort of field a value. */
    public void fill(Locator locator, String text, boolean replace) {
        Field field = app.until(seconds, () -> editable(locator));
        switch (field.sort()) {
            case "select" -> select(locator, text);
            case "toggle" -> {
                String answer = text.strip().toLowerCase(Locale.ROOT);
                if (!YES.contains(answer) && !NO.contains(answer)) {
                    throw new IllegalArgumentException(Settings.redact("A checkbox takes yes or no, not '" + text + "'"));
                }
                setChecked(locator, YES.contains(answer));
            }
            case "picker" -> {
                if (!app.is("assign", field.element(), text)) {
                    throw new IllegalArgumentException(Settings.redact(locator + " does not accept '" + text + "'"));
                }
            }
            case "editor" -> {
                point(locator, Gesture.CLICK);
                press(SHORTCUT + (replace ? "+a" : "+End"), null);
                send(text, replace);
            }
            default -> type(locator, text, replace);
        }
    }

    private void send(String text, boolean clear) {
        if (NOT_TYPABLE.matcher(text).find()) {
            app.run("insert", text);
        } else if (!text.isEmpty() || clear) {
            // Typing over the selection spares the page an empty value in between.
            chain().sendKeys(text.isEmpty() ? Keys.BACK_SPACE : text).perform();
        }
    }

    private void type(Locator locator, String text, boolean replace) {
        Before<String> before = app.until(seconds, () -> {
            WebElement element = editable(locator).element();
            return new Before<String>(element, app.run("prepare", element, replace));
        });
        send(text, replace && !before.value().isEmpty());
        String wanted = replace ? text : before.value() + text;
        // A controlled input may drop keys that arrive faster than it renders.
        confirm(() -> {
            if (app.is("lost", before.element(), wanted)) {
                app.run("assign", before.element(), wanted);
                if (app.is("unchanged", before.element(), before.value())) {
                    throw new NotYet(locator + " does not take what is typed");
                }
            }
        });
    }

    /** Waits for an action's effect on its element. */
    private void confirm(Runnable verify) {
        app.retry(seconds, () -> {
            try {
                if (app.dialog() == null) {
                    verify.run();
                }
            } catch (StaleElementReferenceException | NoSuchElementException replaced) {
                // The page has answered by replacing the element.
            }
        });
    }

    /** Clicks a checkbox, radio or switch unless it is already as wanted. */
    public void setChecked(Locator locator, boolean checked) {
        Before<Boolean> before = app.until(seconds, () -> {
            WebElement box = app.present(locator).element();
            return new Before<Boolean>(box, app.run("state", box, "checked"));
        });
        if (Boolean.valueOf(checked).equals(before.value())) {
            return;
        }
        point(locator, Gesture.CLICK);
        confirm(() -> {
            if (before.value() != null && before.value().equals(app.run("state", before.element(), "checked"))) {
                throw new NotYet(locator + " did not change when it was clicked");
            }
        });
    }

    public void select(Locator locator, String wanted) {
        if (!app.until(seconds, () -> editable(locator)).sort().equals("select")) {
            choose(Named.named(wanted).kind("option"), locator, null);
            return;
        }
        app.retry(seconds, () -> {
            WebElement element = editable(locator).element();
            List<Map<String, Object>> options = app.run("options", element);
            List<String> texts = options.stream().map(option -> Text.normalise((String) option.get("text"))).toList();
            String text = Text.normalise(wanted);
            int index = IntStream.of(
                            texts.indexOf(text),
                            texts.stream().map(text::equalsIgnoreCase).toList().indexOf(true),
                            options.stream().map(option -> option.get("value")).toList().indexOf(wanted))
                    .filter(at -> at >= 0).findFirst()
                    .orElseThrow(() -> new NotYet("no option fits '" + wanted + "' among " + texts.stream().limit(20).toList()));
            if (Boolean.TRUE.equals(options.get(index).get("disabled"))) {
                throw new NotYet("the option '" + wanted + "' is disabled");
            }
            onlyOnce(() -> app.run("pick", element, index));
        });
    }

    /** Clicks an option, first opening its dropdown and, unless search is null, searching there if need be. */
    public void choose(Locator option, Locator dropdown, String search) {
        if (app.until(seconds, () -> app.countVisible(option) == 0)) {
            point(dropdown, Gesture.CLICK);
            app.afterAction(seconds);
            if (search != null && app.until(seconds, () -> app.countVisible(option) == 0)) {
                fill(dropdown, search, true);
                app.afterAction(seconds);
            }
        }
        point(option, Gesture.CLICK);
    }

    /** Gives files to a file input, or to the one that a button opens. */
    public void upload(Locator locator, List<Path> files) {
        WebElement input = app.until(seconds, () -> app.run("fileInput", app.present(locator).element()));
        if (input == null) {
            point(locator, Gesture.CLICK);
            input = app.until(seconds, () -> {
                WebElement opened = app.run("chooser");
                if (opened == null) {
                    throw new NotYet(locator + " did not ask for a file");
                }
                return opened;
            });
        }
        input.sendKeys(String.join("\n", files.stream().map(Path::toString).toList()));
    }

    /** Scrolls a pane or, for null, the page. */
    public void scroll(String where, Locator pane) {
        app.retry(seconds, () -> app.run("scroll", pane == null ? null : app.displayed(pane), where));
    }

    /** Scrolls the page and its panes until an element exists, then to the element. */
    public void scrollTo(Locator locator) {
        app.retry(seconds, () -> {
            try {
                app.run("reveal", app.displayed(locator));
            } catch (NotYet absent) {
                app.run("scrollOn");
                throw absent;
            }
        });
    }
}
