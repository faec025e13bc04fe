package e2e.support;

import static e2e.support.Engine.with;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.openqa.selenium.By;
import org.openqa.selenium.Cookie;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WrapsDriver;
import org.openqa.selenium.chromium.HasCdp;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.pagefactory.Annotations;

/**
 * Exact actions and checks, for a project with its own page objects and browser. darn wrote this
 * package, and each export brings it up to date. Do not edit it.
 */
public final class Exact extends BasePage<Exact> {
  private static final ThreadLocal<Exact> RUNNING = new ThreadLocal<>();
  private static final Map<String, Map<String, Object>> RECORDED =
      Engine.get(
          Engine.JSON.<Map<String, Object>>toType(
              Engine.resource("fingerprints.json").replace("{{", "{"), Json.MAP_TYPE),
          "elements");
  private static final double CATCH_UP_SECONDS = 5;

  /** The steps of a test. */
  public interface Steps {
    void run(Exact page) throws Exception;
  }

  /** The project's own page object, whose locators the fingerprints belong to. */
  private Object owner;

  /** True if one of the project's own methods has acted since the engine was last used. */
  private boolean unseen;

  private double seconds = Settings.timeout();

  private Exact(App app) {
    super(app);
  }

  private static Exact begin(WebDriver given, String url) {
    WebDriver driver = given;
    while (!(driver instanceof RemoteWebDriver) && driver instanceof WrapsDriver) {
      driver = ((WrapsDriver) driver).getWrappedDriver();
    }
    Path noDownloads = Path.of(System.getProperty("java.io.tmpdir"), UUID.randomUUID().toString());
    return new Exact(new App((RemoteWebDriver) driver, url, noDownloads));
  }

  /**
   * Runs one test's steps and then its clean-up, and describes the page if they fail. The test
   * starts with no login. It fails if it ends on an error page, or with a change that was never
   * saved.
   */
  public static void scenario(WebDriver driver, String url, Steps steps) {
    Exact page = begin(driver, url);
    page.app.afterwards(page.borrow());
    RUNNING.set(page);
    List<Throwable> failures = new ArrayList<>();
    try {
      steps.run(page);
      page.seen().finish();
    } catch (Exception | AssertionError failure) {
      failures.add(failure);
      page.app.describeFailure(null);
    }
    for (Runnable cleanUp : page.app.cleanUps) {
      try {
        cleanUp.run();
      } catch (RuntimeException | AssertionError failure) {
        failures.add(failure);
      }
    }
    RUNNING.remove();
    if (!failures.isEmpty()) {
      Throwable first = failures.remove(0);
      AssertionError error =
          first instanceof AssertionError ? (AssertionError) first : new AssertionError(first);
      failures.forEach(error::addSuppressed);
      throw error;
    }
  }

  /** Does the same in a browser of its own, for a project that has no base class to start one. */
  public static void scenario(String url, Steps steps) {
    WebDriver driver = DriverFactory.create(new Profile(), Settings.ROOT.resolve("target"));
    try {
      scenario(driver, url, steps);
    } finally {
      driver.quit();
    }
  }

  /**
   * Clears the cookies and storage that other tests left. Returns a function that restores their
   * cookies and page.
   */
  private Runnable borrow() {
    RemoteWebDriver driver = app.driver();
    String before = String.valueOf(driver.getCurrentUrl());
    List<Cookie> cookies = new ArrayList<>();
    if (before.startsWith("http")) {
      cookies.addAll(driver.manage().getCookies());
    }
    if (driver instanceof HasCdp) {
      // Running before the page's own scripts lets the engine see its first requests.
      ((HasCdp) driver)
          .executeCdpCommand(
              "Page.addScriptToEvaluateOnNewDocument", Map.of("source", Engine.SOURCE));
    }
    forget();
    return () -> {
      forget();
      if (before.startsWith("http")) {
        driver.get(before);
        cookies.forEach(driver.manage()::addCookie);
        driver.get(before);
      }
    };
  }

  private void forget() {
    RemoteWebDriver driver = app.driver();
    if (String.valueOf(driver.getCurrentUrl()).startsWith("http")) {
      driver.executeScript("localStorage.clear(); sessionStorage.clear();");
      driver.manage().deleteAllCookies();
      driver.get("about:blank");
    }
    if (driver instanceof HasCdp) {
      ((HasCdp) driver).executeCdpCommand("Storage.clearCookies", Map.of());
    }
  }

  /** Returns the actions and checks for a page object. They wait, and they fail rather than guess. */
  public static Exact exact(Object owner) {
    Exact running = RUNNING.get();
    if (running == null) {
      Field driver = fieldOf(owner, WebDriver.class, null);
      running = begin((WebDriver) read(driver, owner), "");
    }
    Exact page = running.within(running.seconds);
    page.owner = owner;
    running.seen();
    return page;
  }

  /** Gives the steps of page objects another timeout. */
  public void within(double limit, Runnable steps) {
    double usual = seconds;
    seconds = limit;
    try {
      steps.run();
    } finally {
      seconds = usual;
    }
  }

  /**
   * Wraps a call of the project's own method, as in page.on(loginPage).logIn(). It waits until
   * the page is ready, and makes the next check wait for the method's effect.
   */
  public <T> T on(T pageObject) {
    if (String.valueOf(app.driver().getCurrentUrl()).startsWith("http")) {
      seen().settleIfPossible(Math.min(seconds, CATCH_UP_SECONDS));
    }
    app.ask(Map.of("ask", "ready"), seconds);
    app.stir(true);
    unseen = true;
    return pageObject;
  }

  /** Makes a page object whose constructor is not public, for the page that the test is on. */
  public <T> T make(Class<T> type, Object... arguments) throws ReflectiveOperationException {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == arguments.length) {
        constructor.setAccessible(true);
        return type.cast(constructor.newInstance(arguments));
      }
    }
    throw new NoSuchMethodException(type + " has no constructor for these arguments");
  }

  private App seen() {
    if (unseen) {
      unseen = false;
      app.stir(true);
    }
    return app;
  }

  @Override
  public PageView wholePage() {
    seen();
    return super.wholePage();
  }

  @Override
  public void acceptAlert(String text) {
    Object behaviour = app.driver().getCapabilities().getCapability("unhandledPromptBehavior");
    if (behaviour == null || behaviour.toString().startsWith("dismiss")) {
      // This driver may have dismissed the dialog, which is not accepting it.
      app.alerts.clear();
    }
    super.acceptAlert(text);
  }

  public WebDriver driver() {
    return app.driver();
  }

  /** Registers steps that run when the test ends, however it ends. */
  public void afterwards(Steps cleanUp) {
    app.afterwards(
        () -> {
          try {
            cleanUp.run(this);
          } catch (Exception failure) {
            throw new AssertionError(failure);
          }
        });
  }

  public void click(By locator) {
    click(at(locator));
  }

  public void click(WebElement locator) {
    click(at(locator));
  }

  public void type(By locator, String text) {
    type(at(locator), text);
  }

  public void type(WebElement locator, String text) {
    type(at(locator), text);
  }

  public void setChecked(By locator, boolean checked) {
    setChecked(at(locator), checked);
  }

  public void setChecked(WebElement locator, boolean checked) {
    setChecked(at(locator), checked);
  }

  public void selectOption(By locator, String text) {
    selectOption(at(locator), text);
  }

  public void selectOption(WebElement locator, String text) {
    selectOption(at(locator), text);
  }

  public ElementView element(By locator) {
    return element(at(locator));
  }

  public ElementView element(WebElement locator) {
    return element(at(locator));
  }

  /** Returns one of the page object's locators with its fingerprint. */
  public Locator at(By by) {
    By.Remotable.Parameters how = ((By.Remotable) by).getRemoteParameters();
    String written = by.toString().replaceFirst("^By\\.\\w+: ", "");
    Map<String, Object> sought = selector(how.using(), String.valueOf(how.value())).sought();
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      Map<String, Object> entry = RECORDED.get(type.getSimpleName() + " " + written);
      if (entry != null) {
        return () -> with(entry, "via", sought.get("via"), "locator", sought.get("locator"));
      }
    }
    return () -> sought;
  }

  /** Does the same for a field that has a FindBy annotation. */
  public Locator at(WebElement field) {
    return at(new Annotations(fieldOf(owner, WebElement.class, field)).buildBy());
  }

  private static Selector selector(String using, String value) {
    String literal = value.contains("'") ? '"' + value + '"' : "'" + value + "'";
    switch (using) {
      case "xpath":
        return Selector.xpath(value);
      case "id":
      case "name":
        return Selector.css("[" + using + "=" + literal + "]");
      case "class name":
        return Selector.css("." + value);
      case "link text":
        return Selector.xpath("//a[" + folded("normalize-space()") + "=" + folded(literal) + "]");
      case "partial link text":
        return Selector.xpath("//a[contains(" + folded(".") + ", " + folded(literal) + ")]");
      default:
        return Selector.css(value);
    }
  }

  /** Selenium takes a link's text as it is drawn, which may be in capitals. */
  private static String folded(String text) {
    return "translate(" + text + ", 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')";
  }

  /** Finds the field of a type that holds a value or, if that is null, any. */
  private static Field fieldOf(Object owner, Class<?> kind, Object value) {
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (kind.isAssignableFrom(field.getType())
            && (value == null || read(field, owner) == value)) {
          return field;
        }
      }
    }
    throw new IllegalStateException(owner.getClass() + " has no such " + kind.getSimpleName());
  }

  private static Object read(Field field, Object owner) {
    try {
      field.setAccessible(true);
      return field.get(owner);
    } catch (IllegalAccessException error) {
      throw new IllegalStateException(error);
    }
  }
}
