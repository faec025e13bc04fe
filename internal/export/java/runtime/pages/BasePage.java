package e2e.pages;

import e2e.support.App;
import e2e.support.Clock;
import e2e.support.ElementView;
import e2e.support.Input;
import e2e.support.Locator;
import e2e.support.PageView;
import e2e.support.Reading;
import e2e.support.Settings;
import e2e.support.Windows;
import java.util.stream.Collectors;
import org.openqa.selenium.WebDriver.Navigation;

/** Actions that wait for their element, and checks that wait for their result. */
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

  private Input act(String verb, Locator subject) {
    return new Input(app, timeout, verb, subject);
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

  /** All that can be read of the page as a whole. The commonest are here too. */
  public PageView wholePage() {
    return new PageView(app, timeout);
  }

  public Reading text() {
    return wholePage().text();
  }

  public Reading title() {
    return wholePage().title();
  }

  public Reading url() {
    return wholePage().url();
  }

  public Reading dialogMessage() {
    return wholePage().dialogMessage();
  }

  public Reading downloadedFile() {
    return wholePage().downloadedFile();
  }

  public ElementView element(Locator locator) {
    return new ElementView(app, timeout, locator);
  }

  // Input

  public void click(Locator locator) {
    act("click", locator).perform();
  }

  public void doubleClick(Locator locator) {
    act("double_click", locator).perform();
  }

  public void rightClick(Locator locator) {
    act("right_click", locator).perform();
  }

  public void hover(Locator locator) {
    act("hover", locator).perform();
  }

  public void dragAndDrop(Locator source, Locator target) {
    act("drag", source).other(target).perform();
  }

  public void focus(Locator locator) {
    act("focus", locator).perform();
  }

  /** Replaces a field's content, and makes sure that it took the text. */
  public void type(Locator locator, String text) {
    act("type", locator).value(text).perform();
  }

  public void append(Locator locator, String text) {
    act("append", locator).value(text).perform();
  }

  /** Types into a field that may refuse or change the text. */
  public void tryToType(Locator locator, String text) {
    act("type", locator).value(text).lenient().perform();
  }

  public void tryToAppend(Locator locator, String text) {
    act("append", locator).value(text).lenient().perform();
  }

  /** Presses a key such as "Enter" or "Control+a", where the focus is. */
  public void press(String key) {
    press(key, null);
  }

  public void press(String key, Locator locator) {
    act("press", locator).value(key).perform();
  }

  public void submit() {
    submit(null);
  }

  public void submit(Locator locator) {
    act("submit", locator).perform();
  }

  public void setChecked(Locator locator, boolean checked) {
    act(checked ? "tick" : "untick", locator).perform();
  }

  public void check(Locator locator) {
    setChecked(locator, true);
  }

  public void uncheck(Locator locator) {
    setChecked(locator, false);
  }

  public void expand(Locator locator) {
    act("expand", locator).perform();
  }

  public void collapse(Locator locator) {
    act("collapse", locator).perform();
  }

  public void selectOption(Locator locator, String text) {
    act("select", locator).value(text).perform();
  }

  public void choose(Locator option) {
    choose(option, null, null);
  }

  /** Clicks an option of a dropdown that is not a select element. */
  public void choose(Locator option, Locator dropdown) {
    choose(option, dropdown, null);
  }

  public void choose(Locator option, Locator dropdown, String search) {
    act("select", dropdown).other(option).value(search).perform();
  }

  /** Uploads files, one a line, whose paths start at the project's folder. */
  public void upload(Locator locator, String files) {
    act("upload", locator)
        .files(
            files
                .lines()
                .map(file -> Settings.ROOT.resolve(file).toString())
                .collect(Collectors.joining("\n")))
        .perform();
  }

  public void scrollTo(Locator locator) {
    act("scroll", locator).perform();
  }

  /** Scrolls "up" or "down", or to the "top" or "bottom". */
  public void scroll(String where) {
    scroll(where, null);
  }

  public void scroll(String where, Locator pane) {
    act("scroll", pane).value(where).perform();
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

  /** Waits for a fixed time. Actions and checks wait by themselves, so this is rarely needed. */
  public void pause(double seconds) {
    Clock.pause(seconds);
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
