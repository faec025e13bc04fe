package e2e.support;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.PageLoadStrategy;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Starts Chrome or Chromium. */
public final class DriverFactory {
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");
    private static final String UNUSED_FEATURES = "AutofillServerCommunication,OptimizationHints,Translate,"
            // Each of these starts a renderer that no test looks at.
            + "SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup";

    private DriverFactory() {}

    /** Finds a program here. Only when there is none does Selenium download one. */
    private static Optional<File> program(String variable, String... names) {
        String named = Settings.setting(variable, "");
        String[] folders = Settings.setting("PATH", "").split(File.pathSeparator);
        return !named.isEmpty()
                ? Optional.of(new File(named))
                : Arrays.stream(names).flatMap(name -> Arrays.stream(folders).map(folder -> new File(folder, name)))
                        .filter(file -> file.isFile() && file.canExecute()).findFirst();
    }

    /** Starts a browser. The caller quits it. */
    public static ChromeDriver create(Profile profile, Path downloads) {
        // It would warn of DevTools bindings that these tests do not use.
        SELENIUM.setLevel(Level.SEVERE);
        ChromeDriverService.Builder service = new ChromeDriverService.Builder();
        program("SE_CHROMEDRIVER", "chromedriver", "chromedriver.exe").ifPresent(service::usingDriverExecutable);
        ChromeDriver driver = new ChromeDriver(service.build(), options(profile, downloads));
        try {
            driver.manage().timeouts().pageLoadTimeout(Duration.ofSeconds(30));
            driver.manage().window().setSize(new Dimension(profile.width, profile.height + 150));
            driver.executeCdpCommand("Emulation.setDeviceMetricsOverride",
                    Map.of("width", profile.width, "height", profile.height, "deviceScaleFactor", 0, "mobile", false));
            // Running before the page's own scripts lets the engine see its first requests.
            driver.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", Engine.SOURCE));
            driver.executeCdpCommand("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
            if (profile.locale != null) {
                driver.executeCdpCommand("Emulation.setLocaleOverride", Map.of("locale", profile.locale));
            }
            if (profile.timeZone != null) {
                driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", profile.timeZone));
            }
            return driver;
        } catch (RuntimeException error) {
            driver.quit();
            throw error;
        }
    }

    private static ChromeOptions options(Profile profile, Path downloads) {
        ChromeOptions options = new ChromeOptions().addArguments(
                "--disable-background-networking", "--disable-component-update", "--disable-domain-reliability", "--disable-sync",
                "--disable-features=" + UNUSED_FEATURES, "--disable-notifications",
                "--disable-search-engine-choice-screen", "--disable-dev-shm-usage", "--no-first-run", "--hide-scrollbars");
        program("SE_BROWSER_PATH", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable").ifPresent(options::setBinary);
        if (Settings.headless()) {
            options.addArguments("--headless=new");
        }
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // Chromium has no sandbox for root.
        }
        Optional.ofNullable(profile.proxy).ifPresent(proxy -> options.addArguments("--proxy-server=" + proxy));
        Optional.ofNullable(profile.userAgent).ifPresent(agent -> options.addArguments("--user-agent=" + agent));
        Optional.ofNullable(profile.locale).ifPresent(locale -> options.addArguments("--accept-lang=" + locale));
        // The engine knows how long a slow picture is worth waiting for.
        options.setPageLoadStrategy(PageLoadStrategy.EAGER);
        options.setAcceptInsecureCerts(profile.insecure);
        // A plain alert needs no decision, so it may not block a test. A question does.
        options.setCapability("unhandledPromptBehavior", Map.of("alert", "accept and notify", "beforeUnload", "accept", "default", "ignore"));
        return options.setExperimentalOption("prefs", Map.of(
                "download.default_directory", downloads.toString(),
                "profile.default_content_setting_values.automatic_downloads", 1,
                "credentials_enable_service", false,
                "profile.password_manager_leak_detection", false));
    }
}
