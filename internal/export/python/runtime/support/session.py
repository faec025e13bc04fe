"""What the page objects of one browser have in common."""

import base64
import os
import re
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit
from weakref import WeakKeyDictionary

from selenium.webdriver.chromium.webdriver import ChromiumDriver
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from support import settings
from support.profile import Profile
from support.stage import Stage  # only: world

PAGE_SCRIPT = Path(__file__).with_name("engine.js").read_text("utf-8")

_UNFINISHED = re.compile(r"\.(crdownload|part)$|^\.(com\.google|org\.chromium)\.")
# The browser numbers a second file of the same name.
_NUMBERED = re.compile(r" \(\d+\)(?=(\.\w+)*$)")
_MOST_FILE_BYTES = 5 << 20


@dataclass
class Session:
    """The state that outlives any one page object."""

    profile: Profile = field(default_factory=Profile)
    clean_ups: ExitStack = field(default_factory=ExitStack)
    stage: Stage | None = None  # only: world
    """What the test has set up around its pages, if anything."""  # only: world
    opened: bool = False
    """A page object has opened a page."""
    downloads: Path | None = None
    downloaded: list[tuple[int, str]] = field(default_factory=list)
    """When each download was written, and its name. A later one may replace it."""
    earlier_files: set[int] = field(default_factory=set)
    """The downloads begun before the last action, by inode, which a rename keeps."""

    tabs: list[str] = field(default_factory=list)
    previous_tab: str | None = None
    tabs_with_engine: set[str] = field(default_factory=set)
    frames: list[WebElement] = field(default_factory=list)
    """The frames that a test has switched into."""
    via: list[dict[str, Any]] = field(default_factory=list)
    """The same frames, as steps that the engine can follow."""
    entered: list[int] | None = None
    """The frames that the driver is in, by the engine's numbers. None is unknown."""

    memory: Any = None
    """The engine's own state, kept here so that it survives navigation."""
    acted: float = field(default_factory=time.monotonic)
    by_input: bool = False
    reacting: bool = False
    """Nothing has waited for the last action yet."""
    dialog: str | None = None
    """The message of the native dialog that the last action opened."""
    alerts: list[str] = field(default_factory=list)
    """The alerts since the last action that the driver accepted by itself."""
    glancing_since: float | None = None
    """While this is set, a check looks only once, as part of a wait that began then."""
    requested_at: float = 0
    """When an HTTP step last sent a request that changes data."""
    describe_mail: Callable[[dict[str, Any]], dict[str, Any]] | None = None

    @property
    def acted_at(self) -> float:
        """The time of day at which the last action began."""
        return time.time() - (time.monotonic() - self.acted)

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

    def load_engine(self, driver: WebDriver) -> None:
        """Have the engine start before the scripts of each page in the current tab.

        It then sees their first requests. Other browsers get it on the first question.
        """
        tab = driver.current_window_handle
        if isinstance(driver, ChromiumDriver) and tab not in self.tabs_with_engine:
            source = {"source": PAGE_SCRIPT}
            driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", source)
        self.tabs_with_engine.add(tab)

    def begin_action(self) -> None:
        """Forget the dialogs of the action before."""
        self.dialog, self.alerts = None, []

    def note_action(self, *, by_input: bool) -> None:
        """Note that input is being sent, or that a navigation begins."""
        if self.downloads:
            self.earlier_files = {file.inode() for file in os.scandir(self.downloads)}
        self.expect_reaction(by_input=by_input)

    def expect_reaction(self, *, by_input: bool) -> None:
        """Note that the page has something new to react to."""
        self.acted, self.by_input, self.reacting = time.monotonic(), by_input, True

    def world(self, waited: float, limit: float) -> dict[str, Any]:
        """Return what the engine cannot see from the page: times, dialogs, downloads."""
        world = {
            "waited_ms": round(waited * 1000),
            "limit_ms": round(limit * 1000),
            "since_action_ms": round((time.monotonic() - self.acted) * 1000),
            "by_input": self.by_input,
            "memory": self.memory,
            "dialog": self.dialog,
            "alerts": self.alerts,
            "downloads": self._download_names(),
        }
        return {name: value for name, value in world.items() if value is not None}

    def deliveries(self, question: dict[str, Any]) -> dict[str, Any]:
        """Return the emails or the files that a question is about."""
        of = question.get("check", {}).get("of", "")
        if of.startswith("email"):
            if not self.describe_mail:
                raise RuntimeError("Call watch_for_emails before the app sends one")
            return {"mail": self.describe_mail(question)}
        if of != "download_text" or not self.downloads:
            return {}
        files = [
            {"index": index, "name": name, "base64": _encoded(self.downloads / name)}
            for index, (written, name) in enumerate(self.downloaded)
            if self._is_new(self.downloads / name, written)
        ]
        return {"files": files}

    def _is_new(self, file: Path, written: int) -> bool:
        """Tell whether the last action began a download that nothing has replaced."""
        if not file.exists():
            return False
        now = file.stat()
        return now.st_mtime_ns == written and now.st_ino not in self.earlier_files

    def _download_names(self) -> list[str]:
        files = list(self.downloads.iterdir()) if self.downloads else []
        if not any(_UNFINISHED.search(file.name) for file in files):
            written = {(file.stat().st_mtime_ns, file.name) for file in files}
            self.downloaded += sorted(written.difference(self.downloaded))
        return [_NUMBERED.sub("", name) for _, name in self.downloaded]


def _encoded(file: Path) -> str | None:
    if file.stat().st_size > _MOST_FILE_BYTES:
        return None
    return base64.b64encode(file.read_bytes()).decode()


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
