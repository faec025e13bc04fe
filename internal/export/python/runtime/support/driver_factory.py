"""Starting a browser."""

import contextlib
import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chromium.webdriver import ChromiumDriver
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.remote.webdriver import WebDriver

from support import settings
from support.headers import send_headers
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
# A plain alert needs no decision, so it may not block a test. A question does.
_DIALOGS = {"alert": "accept and notify", "beforeUnload": "accept", "default": "ignore"}


def _program(variable: str, *names: str) -> str | None:
    """Find a program here. Only when there is none does Selenium download one."""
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
        if headers := profile.all_headers():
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
    if sys.platform != "win32" and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium has no sandbox for root.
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
    if binary := _program("SE_BROWSER_PATH", *_CHROMES):
        options.binary_location = binary
    path = _program("SE_CHROMEDRIVER", "chromedriver")
    return webdriver.Chrome(options, webdriver.ChromeService(path, env=env))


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
