package e2e.pages;

import e2e.support.App;
import e2e.support.Controls;
import e2e.support.Controls.Gesture;
import e2e.support.ElementView;
import e2e.support.Locator;
import e2e.support.Reading;
import e2e.support.Settings;
import e2e.support.Windows;
import java.util.function.Consumer;
import org.openqa.selenium.WebDriver.Navigation;

/**
 * Actions that wait for their element, and checks that wait for their result.
 * Among several matches the displayed, uncovered, editable one is used.
 */
public abstract class BasePage<P extends BasePage<P>> implements Cloneable {
    protected final App app;
    private double timeout = Settings.timeout();

    protected BasePage(App app) {
        this.app = app;
    }

    /** Returns this page with another timeout. */
    @SuppressWarnings("unchecked")
    public P within(double seconds) {
        try {
            BasePage<P> page = (BasePage<P>) clone();
            page.timeout = seconds;
            return (P) page;
        } catch (CloneNotSupportedException error) {
            throw new IllegalStateException(error);
        }
    }

    private void act(Consumer<Controls> action) {
        app.acting(timeout, () -> action.accept(new Controls(app, timeout)));
    }

    private Windows windows() {
        return new Windows(app, timeout);
    }

    // Navigation

    public void open() {
        open("");
    }

    /** Goes to a URL, or to a path under the base URL. */
    public void open(String url) {
        windows().open(url);
    }

    public void refresh() {
        windows().navigate(Navigation::refresh);
    }

    public void goBack() {
        windows().navigate(Navigation::back);
    }

    public void goForward() {
        windows().navigate(Navigation::forward);
    }

    // Checks

    public void shouldShow(String text) {
        text().shouldContain(text);
    }

    public void shouldNotShow(String text) {
        text().shouldNotContain(text);
    }

    public Reading text() {
        return Reading.pageText(app, timeout);
    }

    public Reading title() {
        return Reading.title(app, timeout);
    }

    public Reading url() {
        return Reading.url(app, timeout);
    }

    public Reading dialogMessage() {
        return Reading.dialog(app, timeout);
    }

    public Reading downloadedFile() {
        return Reading.download(app, timeout);
    }

    public ElementView element(Locator locator) {
        return new ElementView(app, timeout, locator);
    }

    // Input

    public void click(Locator locator) {
        act(controls -> controls.point(locator, Gesture.CLICK));
    }

    public void doubleClick(Locator locator) {
        act(controls -> controls.point(locator, Gesture.DOUBLE_CLICK));
    }

    public void rightClick(Locator locator) {
        act(controls -> controls.point(locator, Gesture.RIGHT_CLICK));
    }

    public void hover(Locator locator) {
        act(controls -> controls.point(locator, Gesture.HOVER));
    }

    public void dragAndDrop(Locator source, Locator target) {
        act(controls -> controls.drag(source, target));
    }

    public void focus(Locator locator) {
        act(controls -> controls.focus(locator));
    }

    /** Replaces a field's content, and makes sure that it took the text. */
    public void type(Locator locator, String text) {
        act(controls -> controls.fill(locator, text, true));
    }

    public void append(Locator locator, String text) {
        act(controls -> controls.fill(locator, text, false));
    }

    /** Presses a key such as "Enter" or "Control+a", where the focus is. */
    public void press(String key) {
        press(key, null);
    }

    public void press(String key, Locator locator) {
        act(controls -> controls.press(key, locator));
    }

    public void submit() {
        press("Enter");
    }

    public void submit(Locator locator) {
        press("Enter", locator);
    }

    public void setChecked(Locator locator, boolean checked) {
        act(controls -> controls.setChecked(locator, checked));
    }

    public void check(Locator locator) {
        setChecked(locator, true);
    }

    public void uncheck(Locator locator) {
        setChecked(locator, false);
    }

    public void selectOption(Locator locator, String text) {
        act(controls -> controls.select(locator, text));
    }

    public void choose(Locator option) {
        click(option);
    }

    /** Clicks an option of a dropdown that is not a select element. */
    public void choose(Locator option, Locator dropdown) {
        choose(option, dropdown, null);
    }

    public void choose(Locator option, Locator dropdown, String search) {
        act(controls -> controls.choose(option, dropdown, search));
    }

    /** Uploads files, one a line, whose paths start at the project's folder. */
    public void upload(Locator locator, String files) {
        act(controls -> controls.upload(locator, files.lines().map(Settings.ROOT::resolve).toList()));
    }

    public void scrollTo(Locator locator) {
        act(controls -> controls.scrollTo(locator));
    }

    /** Scrolls "up" or "down", or to the "top" or "bottom". */
    public void scroll(String where) {
        scroll(where, null);
    }

    public void scroll(String where, Locator pane) {
        act(controls -> controls.scroll(where, pane));
    }

    public void scrollToTop() {
        scroll("top");
    }

    public void scrollToBottom() {
        scroll("bottom");
    }

    // Waits, dialogs and tabs

    public void waitUntilQuiet() {
        windows().waitUntilQuiet();
    }

    /** Lets time pass, for a test that is about time. Nothing else needs it. */
    public void pause(double seconds) {
        Windows.pause(seconds);
    }

    public void acceptAlert() {
        acceptAlert(null);
    }

    public void acceptAlert(String text) {
        windows().answer(true, text);
    }

    public void dismissAlert() {
        windows().answer(false, null);
    }

    /** Goes to the "new", "previous" or "first" tab, a numbered one, or one by title or URL. */
    public void switchToTab(String which) {
        windows().switchTo(which);
    }

    public void switchToNewWindow() {
        switchToTab("new");
    }

    public void closeCurrentWindow() {
        windows().close();
    }

    public void screenshot() {
        screenshot("screenshot");
    }

    /** Saves the viewport under screenshots/. */
    public void screenshot(String name) {
        windows().screenshot(name);
    }
}
