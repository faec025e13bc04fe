package e2e.support;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.PageLoadStrategy;
import org.openqa.selenium.SessionNotCreatedException;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Starts Chrome or Chromium. */
public final class DriverFactory {
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");
  private static final String UNUSED_FEATURES =
      "AutofillServerCommunication,OptimizationHints,Translate,"
          // Each of these starts a renderer that no test looks at.
          + "SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup";

  /** Browsers that failed to start when another one worked. They are tried last. */
  private static final Set<File> PASSED_OVER = ConcurrentHashMap.newKeySet();

  private DriverFactory() {}

  /** Finds a program by a setting, or else on PATH. If there is none, Selenium downloads one. */
  private static List<File> programs(String variable, String... names) {
    String named = Settings.setting(variable, "");
    String[] folders = Settings.setting("PATH", "").split(File.pathSeparator);
    return !named.isEmpty()
        ? List.of(new File(named))
        : Arrays.stream(names)
            .flatMap(
                name ->
                    Arrays.stream(folders)
                        .map(folder -> new File(folder, name))
                        .filter(file -> file.isFile() && file.canExecute())
                        .limit(1))
            .toList();
  }

  /** Whether to use Chromium's sandbox. It cannot run as root, and NO_SANDBOX turns it off. */
  private static boolean sandbox() {
    String asked = Settings.setting("NO_SANDBOX", "").strip().toLowerCase(Locale.ROOT);
    return !System.getProperty("user.name").equals("root")
        && !Set.of("1", "true", "yes", "on").contains(asked);
  }

  private static ChromeDriver start(ChromeOptions options) {
    ChromeDriverService.Builder service = new ChromeDriverService.Builder();
    programs("SE_CHROMEDRIVER", "chromedriver", "chromedriver.exe").stream()
        .findFirst()
        .ifPresent(service::usingDriverExecutable);
    return new ChromeDriver(service.build(), options);
  }

  /** Starts the first browser that will, and says why those before it did not. */
  private static ChromeDriver startAny(ChromeOptions options) {
    List<File> browsers =
        programs(
            "SE_BROWSER_PATH",
            "chromium",
            "chromium-browser",
            "google-chrome",
            "google-chrome-stable");
    if (browsers.isEmpty()) {
      return start(options);
    }
    Map<File, String> failures = new LinkedHashMap<>();
    for (File browser :
        browsers.stream().sorted(Comparator.comparing(PASSED_OVER::contains)).toList()) {
      try {
        ChromeDriver driver = start(options.setBinary(browser));
        PASSED_OVER.addAll(failures.keySet());
        failures
            .values()
            .forEach(failure -> System.err.println("Using " + browser + ", since " + failure));
        return driver;
      } catch (WebDriverException error) {
        failures.put(
            browser, browser + " did not start: " + whyNot(browser).orElse(error.getRawMessage()));
      }
    }
    throw new SessionNotCreatedException(String.join("\n", failures.values()));
  }

  /** Runs a browser directly to read its startup error, which the driver does not pass on. */
  private static Optional<String> whyNot(File browser) {
    List<String> command =
        new ArrayList<>(
            List.of(
                browser.getPath(),
                "--headless",
                "--disable-background-networking",
                "--disable-component-update",
                "--dump-dom",
                "about:blank"));
    if (!sandbox()) {
      command.add("--no-sandbox");
    }
    try {
      Process process =
          new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
      if (!process.waitFor(30, TimeUnit.SECONDS) || process.exitValue() == 0) {
        process.destroy();
        return Optional.empty();
      }
      List<String> lines = process.errorReader().lines().filter(line -> !line.isBlank()).toList();
      return lines.stream()
          .filter(line -> line.contains(":FATAL:"))
          .findFirst()
          .or(() -> lines.stream().reduce((earlier, later) -> later))
          .map(DriverFactory::withAdvice);
    } catch (IOException error) {
      return Optional.empty();
    } catch (InterruptedException error) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  private static String withAdvice(String why) {
    boolean blocked = sandbox() && why.matches("(?i).*(sandbox|zygote).*");
    return blocked ? why + "\nIf you trust the app, set NO_SANDBOX=true." : why;
  }

  /** Starts a browser. The caller quits it. */
  public static ChromeDriver create(Profile profile, Path downloads) {
    // It would warn of DevTools bindings that these tests do not use.
    SELENIUM.setLevel(Level.SEVERE);
    ChromeDriver driver = startAny(options(profile, downloads));
    try {
      driver.manage().timeouts().pageLoadTimeout(Duration.ofSeconds(30));
      driver.manage().window().setSize(new Dimension(profile.width, profile.height + 150));
      driver.executeCdpCommand(
          "Emulation.setDeviceMetricsOverride",
          Map.of(
              "width",
              profile.width,
              "height",
              profile.height,
              "deviceScaleFactor",
              0,
              "mobile",
              false));
      // Running before the page's own scripts lets the engine see its first requests.
      driver.executeCdpCommand(
          "Page.addScriptToEvaluateOnNewDocument", Map.of("source", Engine.SOURCE));
      // Chromium's headless shell ignores the preference for this.
      driver.executeCdpCommand(
          "Browser.setDownloadBehavior",
          Map.of("behavior", "allow", "downloadPath", downloads.toString()));
      driver.executeCdpCommand("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
      if (profile.locale != null) {
        driver.executeCdpCommand("Emulation.setLocaleOverride", Map.of("locale", profile.locale));
      }
      if (profile.timeZone != null) {
        driver.executeCdpCommand(
            "Emulation.setTimezoneOverride", Map.of("timezoneId", profile.timeZone));
      }
      return driver;
    } catch (RuntimeException error) {
      driver.quit();
      throw error;
    }
  }

  private static ChromeOptions options(Profile profile, Path downloads) {
    ChromeOptions options =
        new ChromeOptions()
            .addArguments(
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-domain-reliability",
                "--disable-sync",
                "--disable-features=" + UNUSED_FEATURES,
                "--disable-notifications",
                "--disable-search-engine-choice-screen",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--hide-scrollbars");
    if (Settings.headless()) {
      options.addArguments("--headless=new");
    }
    if (!sandbox()) {
      options.addArguments("--no-sandbox");
    }
    Optional.ofNullable(profile.proxy)
        .ifPresent(proxy -> options.addArguments("--proxy-server=" + proxy));
    Optional.ofNullable(profile.userAgent)
        .ifPresent(agent -> options.addArguments("--user-agent=" + agent));
    Optional.ofNullable(profile.locale)
        .ifPresent(locale -> options.addArguments("--accept-lang=" + locale));
    // Do not wait for images here. The engine decides how long to wait for them.
    options.setPageLoadStrategy(PageLoadStrategy.EAGER);
    options.setAcceptInsecureCerts(profile.insecure);
    // A plain alert is accepted automatically. A confirm or prompt waits for a step.
    options.setCapability(
        "unhandledPromptBehavior",
        Map.of("alert", "accept and notify", "beforeUnload", "accept", "default", "ignore"));
    return options.setExperimentalOption(
        "prefs",
        Map.of(
            "download.default_directory",
            downloads.toString(),
            "profile.default_content_setting_values.automatic_downloads",
            1,
            "credentials_enable_service",
            false,
            "profile.password_manager_leak_detection",
            false));
  }
}
