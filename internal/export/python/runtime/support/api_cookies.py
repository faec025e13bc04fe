"""Cookies, in the form that DevTools has, so that a browser can share them."""

import math
import re
import time
from http.cookiejar import http2time  # type: ignore[attr-defined]
from typing import Any
from urllib.parse import urlsplit

from selenium.webdriver.remote.webdriver import WebDriver

Cookie = dict[str, Any]

_LONG_AGO = 1


def is_loopback(host: str) -> bool:
    """Tell whether a host is this machine."""
    return bool(re.fullmatch(r"(.+\.)?localhost|127(\.\d+){3}|::1", host))


def _parse(line: str, url: str) -> Cookie | None:
    """Read a Set-Cookie header. A Domain with no leading dot is for that host alone."""
    (name, sign, value), *rest = (part.partition("=") for part in line.split(";"))
    given = {key.strip().lower(): text.strip() for key, _, text in rest}
    host, path = urlsplit(url).hostname or "", urlsplit(url).path
    domain = given.get("domain", "").lower().removeprefix(".")
    if not domain or (domain == host and re.fullmatch(r"[^.]*|[\d.]+", host)):
        domain = host
    elif "." in domain and f".{host}".endswith(f".{domain}"):
        domain = f".{domain}"
    else:
        return None
    if not given.get("path", "").startswith("/"):
        given["path"] = path.rpartition("/")[0] or "/"
    cookie: Cookie = {
        "name": name.strip(),
        "value": value.strip(),
        "domain": domain,
        "path": given["path"],
        "secure": "secure" in given,
        "httpOnly": "httponly" in given,
    }
    if (site := given.get("samesite", "").title()) in ("Lax", "Strict", "None"):
        cookie["sameSite"] = site
    if re.fullmatch(r"-?\d+", age := given.get("max-age", "")):
        cookie["expires"] = time.time() + int(age) if int(age) > 0 else _LONG_AGO
    elif (end := http2time(given.get("expires", ""))) is not None:
        cookie["expires"] = max(end, _LONG_AGO)
    return cookie if sign and cookie["name"] else None


def _applies(cookie: Cookie, url: str) -> bool:
    parts = urlsplit(url)
    host, path, domain = parts.hostname or "", parts.path or "/", cookie["domain"]
    end = cookie.get("expires", -1)
    return (
        (f".{host}".endswith(domain) if domain.startswith(".") else host == domain)
        and f"{path}/".startswith(cookie["path"].removesuffix("/") + "/")
        and path.startswith(cookie["path"])
        and (not cookie["secure"] or parts.scheme == "https" or is_loopback(host))
        and time.time() < (math.inf if end < 0 else end)
    )


class Jar:
    """A test's cookies. With a driver, they are the browser's."""

    def __init__(self, driver: WebDriver | None = None) -> None:
        self._driver = driver
        self._own: dict[tuple[str, str, str], Cookie] = {}

    def header_for(self, url: str) -> list[str]:
        """List the name=value pairs that a request should have."""
        cookies = list(self._own.values())
        if self._driver:
            cookies = self._driver.execute_cdp_cmd("Storage.getCookies", {})["cookies"]
        cookies.sort(key=lambda cookie: -len(cookie["path"]))
        return [f"{c['name']}={c['value']}" for c in cookies if _applies(c, url)]

    def receive(self, url: str, lines: list[str]) -> None:
        """Keep the cookies of a response."""
        for cookie in filter(None, (_parse(line, url) for line in lines)):
            if self._driver:
                self._driver.execute_cdp_cmd("Network.setCookie", cookie)
            else:
                self._own[cookie["name"], cookie["domain"], cookie["path"]] = cookie

    def clear(self) -> None:
        self._own.clear()
        if self._driver:
            self._driver.execute_cdp_cmd("Storage.clearCookies", {})
