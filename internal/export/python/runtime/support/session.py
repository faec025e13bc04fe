"""What the page objects of one browser have in common."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from weakref import WeakKeyDictionary

from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from support import settings
from support.profile import Profile

_SCRIPTS = sorted((Path(__file__).parent / "scripts").glob("*.js"))

# The scripts share one scope, and add to `page` what Python may call.
PAGE_SCRIPT = (
    'window[Symbol.for("page objects")] ??= (() => {\nconst page = {};\n'
    + "".join(file.read_text("utf-8") for file in _SCRIPTS)
    + "return page;\n})();\n"
)


@dataclass
class Session:
    """The state that outlives any one page object."""

    profile: Profile = field(default_factory=Profile)
    downloads: Path | None = None
    checked_downloads: set[str] = field(default_factory=set)
    tabs: list[str] = field(default_factory=list)
    previous_tab: str | None = None
    frames: list[WebElement] = field(default_factory=list)
    """The frames that a test has switched into."""
    strayed: bool = False
    """A locator has led the driver into other frames than those."""
    dialog: str | None = None
    """The message of the native dialog that the last action opened."""
    alert_accepted: bool = False
    clean_ups: ExitStack = field(default_factory=ExitStack)

    @property
    def base_url(self) -> str:
        return settings.setting("BASE_URL") or self.profile.url

    def url_for(self, address: str) -> str:
        """Resolve an address as a browser would, moving the default origin to BASE_URL."""
        parts = urlsplit(address)
        if parts.netloc and parts[:2] == urlsplit(self.profile.url)[:2]:
            scheme, netloc = urlsplit(self.base_url)[:2]
            return parts._replace(scheme=scheme, netloc=netloc).geturl()
        return urljoin(self.base_url, address)


_sessions: WeakKeyDictionary[WebDriver, Session] = WeakKeyDictionary()


def session_of(driver: WebDriver) -> Session:
    """Return a driver's session, which starts on first use."""
    if driver not in _sessions:
        _sessions[driver] = Session()
    return _sessions[driver]


def afterwards(driver: WebDriver) -> Callable[[Callable[[], None]], None]:
    """Decorate a function that must run when the test ends, however it ends."""

    def register(clean_up: Callable[[], None]) -> None:
        session_of(driver).clean_ups.callback(clean_up)

    return register
