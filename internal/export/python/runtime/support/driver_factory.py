"""Starting a browser."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import warnings
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.common.exceptions import SessionNotCreatedException, WebDriverException
from selenium.webdriver.chromium.webdriver import ChromiumDriver
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.remote.webdriver import WebDriver

from support import settings
from support.headers import send_headers  # only: headers
from support.profile import Profile
from support.session import session_of

_CHROMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_UNUSED_FEATURES = (
    "AutofillServerCommunication",
    "OptimizationHints",
    "Translate",
    # Each of these starts a renderer that no test looks at.
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
)
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--disable-features=" + ",".join(_UNUSED_FEATURES),
    "--disable-search-engine-choice-screen",
    "--disable-dev-shm-usage",
    "--no-first-run",
)
# A plain alert is accepted automatically. A confirm or prompt waits for a step.
_DIALOGS = {"alert": "accept and notify", "beforeUnload": "accept", "default": "ignore"}
# Browsers that failed to start when another one worked. They are tried last.
_passed_over: set[str] = set()


def _program(variable: str, *names: str) -> str | None:
    """Find a program by a setting or on PATH. With none, Selenium downloads one."""
    return settings.setting(variable) or next(
        filter(None, map(shutil.which, names)), None
    )


class DriverFactory:
    """Makes drivers for Chrome, Chromium, Edge and Firefox."""

    @staticmethod
    def create(
        browser: str = "chrome",
        headless: bool | None = None,
        implicit_wait: float = 0,
        page_load_timeout: float = 30,
        window_size: tuple[int, int] = (1920, 1080),
        proxy: str | None = None,
        user_agent: str | None = None,
        disable_notifications: bool = True,
        ignore_certificate_errors: bool = False,
        extra_args: Sequence[str] | None = None,
        locale: str | None = None,
        time_zone: str | None = None,
    ) -> WebDriver:
        """Start a browser. The caller quits it."""
        browser = browser.lower()
        if browser not in ("chrome", "chromium", "edge", "firefox"):
            raise ValueError(f"Use chrome, edge or firefox, not {browser!r}")
        if headless is None:
            headless = settings.headless()
        headless = headless or not settings.has_display()
        downloads = Path(tempfile.mkdtemp(prefix="downloads-"))
        env = {**os.environ, "TZ": time_zone} if time_zone else None

        def common(options: ArgOptions) -> None:
            options.accept_insecure_certs = ignore_certificate_errors
            options.set_capability("unhandledPromptBehavior", _DIALOGS)
            for argument in extra_args or ():
                options.add_argument(argument)

        driver: WebDriver
        try:
            if browser == "firefox":
                firefox = _firefox_options(
                    headless, downloads, proxy, user_agent, locale
                )
                firefox.set_preference(
                    "dom.webnotifications.enabled", not disable_notifications
                )
                common(firefox)
                path = _program("SE_GECKODRIVER", "geckodriver")
                driver = webdriver.Firefox(
                    firefox, webdriver.FirefoxService(path, env=env)
                )
            else:
                options = (
                    webdriver.EdgeOptions()
                    if browser == "edge"
                    else webdriver.ChromeOptions()
                )
                _configure_chromium(
                    options, headless, downloads, proxy, user_agent, locale
                )
                if disable_notifications:
                    options.add_argument("--disable-notifications")
                common(options)
                driver = _start_chromium(options, env)
        except BaseException:
            shutil.rmtree(downloads, ignore_errors=True)
            raise
        weakref.finalize(driver, shutil.rmtree, downloads, ignore_errors=True)
        session_of(driver).downloads = downloads
        try:
            driver.implicitly_wait(implicit_wait)
            driver.set_page_load_timeout(page_load_timeout)
            _set_viewport(driver, *window_size)
            if isinstance(driver, ChromiumDriver):
                _prepare_tab(driver, locale, time_zone)
        except BaseException:
            driver.quit()
            raise
        return driver

    @staticmethod
    def chrome(headless: bool | None = None, **options: Any) -> WebDriver:
        return DriverFactory.create("chrome", headless, **options)

    @staticmethod
    def firefox(headless: bool | None = None, **options: Any) -> WebDriver:
        return DriverFactory.create("firefox", headless, **options)

    @staticmethod
    def get_edge_driver(headless: bool | None = None, **options: Any) -> WebDriver:
        return DriverFactory.create("edge", headless, **options)

    get_driver = create
    get_chrome_driver = chrome
    get_firefox_driver = firefox


@contextlib.contextmanager
def browser_for(profile: Profile) -> Iterator[WebDriver]:
    """Give one test its browser, and run the test's clean-up steps before it closes."""
    driver = DriverFactory.create(
        settings.setting("TEST_BROWSER") or "chrome",
        window_size=(profile.width, profile.height),
        proxy=profile.proxy,
        user_agent=profile.user_agent,
        disable_notifications=False,
        ignore_certificate_errors=profile.insecure,
        locale=profile.locale,
        time_zone=profile.time_zone,
    )
    session = session_of(driver)
    session.profile = profile
    with contextlib.ExitStack() as stack:
        stack.callback(driver.quit)
        if headers := profile.all_headers():  # only: headers
            stack.enter_context(send_headers(driver, session.base_url, headers))
        stack.enter_context(session.clean_ups)
        yield driver


def _configure_chromium(
    options: webdriver.ChromeOptions | webdriver.EdgeOptions,
    headless: bool,
    downloads: Path,
    proxy: str | None,
    user_agent: str | None,
    locale: str | None,
) -> None:
    for argument in _QUIET:
        options.add_argument(argument)
    if headless:
        options.add_argument("--headless=new")
        # The page then has the width that it was recorded at.
        options.add_argument("--hide-scrollbars")
    if not _sandbox():
        options.add_argument("--no-sandbox")
    for flag, value in (
        ("proxy-server", proxy),
        ("user-agent", user_agent),
        ("accept-lang", locale),
    ):
        if value:
            options.add_argument(f"--{flag}={value}")
    preferences = {
        "download.default_directory": str(downloads),
        "profile.default_content_setting_values.automatic_downloads": 1,
        "credentials_enable_service": False,
        "profile.password_manager_leak_detection": False,
    }
    options.add_experimental_option("prefs", preferences)


def _start_chromium(
    options: webdriver.ChromeOptions | webdriver.EdgeOptions,
    env: dict[str, str] | None,
) -> WebDriver:
    if isinstance(options, webdriver.EdgeOptions):
        path = _program("SE_EDGEDRIVER", "msedgedriver")
        return webdriver.Edge(options, webdriver.EdgeService(path, env=env))
    path = _program("SE_CHROMEDRIVER", "chromedriver")
    failures: dict[str, str] = {}
    for binary in _chromes():
        options.binary_location = binary
        try:
            driver = webdriver.Chrome(options, webdriver.ChromeService(path, env=env))
        except WebDriverException as error:
            why = _why_not(binary) or error.msg
            failures[binary] = f"{binary or 'Chrome'} did not start: {why}"
            continue
        _passed_over.update(failures)
        for failure in failures.values():
            warnings.warn(f"Using {binary}, since {failure}", stacklevel=1)
        return driver
    raise SessionNotCreatedException("\n".join(failures.values()))


def _sandbox() -> bool:
    """Tell whether to use Chromium's sandbox: not as root, nor with NO_SANDBOX."""
    asked = (settings.setting("NO_SANDBOX") or "").strip().lower()
    root = sys.platform != "win32" and os.geteuid() == 0
    return not root and asked not in ("1", "true", "yes", "on")


def _chromes() -> list[str]:
    """List the browsers to try. An empty name leaves the choice to Selenium."""
    if named := settings.setting("SE_BROWSER_PATH"):
        return [named]
    found = {os.path.realpath(p): p for p in map(shutil.which, _CHROMES) if p}
    return sorted(found.values(), key=lambda path: path in _passed_over) or [""]


def _why_not(binary: str) -> str | None:
    """Run a browser directly to read its startup error, which the driver hides."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [*_QUIET, "--headless", "--dump-dom", f"--user-data-dir={profile}"]
        if not _sandbox():
            flags.append("--no-sandbox")
        try:
            command = [binary, *flags, "about:blank"]
            ended = subprocess.run(
                command, capture_output=True, timeout=30, check=False
            )
        except (OSError, subprocess.TimeoutExpired):
            return None
    lines = ended.stderr.decode(errors="replace").strip().splitlines()
    if ended.returncode == 0 or not lines:
        return None
    why = next((line for line in lines if ":FATAL:" in line), lines[-1])
    if _sandbox() and ("sandbox" in why.lower() or "zygote" in why):
        return f"{why}\nIf you trust the app, set NO_SANDBOX=true."
    return why


def _prepare_tab(
    driver: ChromiumDriver, locale: str | None, time_zone: str | None
) -> None:
    session = session_of(driver)
    session.load_engine(driver)
    # Chromium's headless shell ignores the preference for this.
    folder = {"behavior": "allow", "downloadPath": str(session.downloads)}
    driver.execute_cdp_cmd("Browser.setDownloadBehavior", folder)
    driver.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": True})
    if locale:
        driver.execute_cdp_cmd("Emulation.setLocaleOverride", {"locale": locale})
    if time_zone:
        driver.execute_cdp_cmd(
            "Emulation.setTimezoneOverride", {"timezoneId": time_zone}
        )


def _firefox_options(
    headless: bool,
    downloads: Path,
    proxy: str | None,
    user_agent: str | None,
    locale: str | None,
) -> webdriver.FirefoxOptions:
    options = webdriver.FirefoxOptions()
    if headless:
        options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    if proxy:
        host = proxy.rpartition("://")[2]
        options.set_capability(
            "proxy", {"proxyType": "manual", "httpProxy": host, "sslProxy": host}
        )
    if user_agent:
        options.set_preference("general.useragent.override", user_agent)
    if locale:
        options.set_preference("intl.accept_languages", locale)
    return options


def _set_viewport(driver: WebDriver, width: int, height: int) -> None:
    """Size what the page sees, since that decides its layout."""
    if isinstance(driver, ChromiumDriver):
        driver.set_window_size(width, height + 150)
        metrics = {
            "width": width,
            "height": height,
            "deviceScaleFactor": 0,
            "mobile": False,
        }
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        return
    across, down = driver.execute_script(
        "return [outerWidth - innerWidth, outerHeight - innerHeight]"
    )
    driver.set_window_size(width + across, height + down)
