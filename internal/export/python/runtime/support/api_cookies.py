"""A test's cookies, which may be the browser's."""

import contextlib
import re
from collections.abc import Iterator
from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from typing import Any
from urllib.parse import urlsplit
from urllib.request import Request

from requests.cookies import RequestsCookieJar
from selenium.webdriver.remote.webdriver import WebDriver


def is_loopback(url: str) -> bool:
    """Tell whether a URL is on this machine."""
    host = urlsplit(url).hostname or ""
    return bool(re.fullmatch(r"(.+\.)?localhost|127(\.\d+){3}|::1", host))


def _stored(host: str) -> str:
    """The standard library files the cookies of localhost under localhost.local."""
    return host if "." in host else f"{host}.local"


class _AsBrowser(DefaultCookiePolicy):
    def return_ok_secure(self, cookie: Cookie, request: Request) -> bool:
        url = request.get_full_url()
        return super().return_ok_secure(cookie, request) or is_loopback(url)

    def return_ok_domain(self, cookie: Cookie, request: Request) -> bool:
        host = urlsplit(request.get_full_url()).hostname or ""
        if cookie.domain.startswith("."):
            return f".{host}".endswith(cookie.domain)
        return cookie.domain in (host, _stored(host))


def new_jar() -> RequestsCookieJar:
    return RequestsCookieJar(_AsBrowser())


@contextlib.contextmanager
def browser_jar(driver: WebDriver, url: str) -> Iterator[RequestsCookieJar]:
    """Lend the browser's cookies to a request, and hand back what its answer changed."""
    jar, host = new_jar(), urlsplit(url).hostname or ""
    for c in driver.execute_cdp_cmd("Storage.getCookies", {})["cookies"]:
        domain = _stored(c["domain"])
        jar.set(
            c["name"], c["value"], domain=domain, path=c["path"], secure=c["secure"]
        )
    before = set(CookieJar.__iter__(jar))
    yield jar
    after = set(CookieJar.__iter__(jar))
    for cookie in before - after:
        driver.execute_cdp_cmd("Network.deleteCookies", _key(cookie, host))
    for cookie in after - before:
        rest = {name.lower(): text for name, text in vars(cookie)["_rest"].items()}
        fields = _key(cookie, host) | {"value": cookie.value, "secure": cookie.secure}
        fields["httpOnly"] = "httponly" in rest
        if (site := (rest.get("samesite") or "").title()) in ("Lax", "Strict", "None"):
            fields["sameSite"] = site
        if cookie.expires:
            fields["expires"] = cookie.expires
        driver.execute_cdp_cmd("Network.setCookie", fields)


def _key(cookie: Cookie, host: str) -> dict[str, Any]:
    domain = host if cookie.domain == _stored(host) else cookie.domain
    return {"name": cookie.name, "domain": domain, "path": cookie.path}
