"""Notes the calls that build each locator of a Playwright suite, and tells darn when one is used.

darn decides everything: this only obeys its orders. All that it wraps is Playwright's public API.
"""

from __future__ import annotations

import functools
import inspect
import json
import os
import re
import socket
import sys
import threading
import uuid
from collections.abc import Callable, Iterable
from typing import Any

Chain = list[dict[str, Any]]
Method = Callable[..., Any]

SETTINGS = json.loads(os.environ["DARN_PLAYWRIGHT"])
FLAGS = {"i": re.IGNORECASE, "s": re.DOTALL, "m": re.MULTILINE}
# Playwright may call the suite's event handlers while an order is evaluated. Their locators bypass darn.
obeying = threading.local()
expect_options: dict[str, Any] = {}


def snake(name: str) -> str:
    return name + "_" if name in ("and", "or") else re.sub("[A-Z]", lambda m: "_" + m[0].lower(), name)


def camel(name: str) -> str:
    return re.sub("_(.?)", lambda m: m[1].upper(), name)


def wrap(owner: type, names: Iterable[str], around: Callable[[Method, str], Method]) -> None:
    for name in names:
        original = inspect.getattr_static(owner, snake(name), None)
        if isinstance(original, property) and original.fget:
            setattr(owner, snake(name), property(around(original.fget, name)))
        elif original:
            setattr(owner, snake(name), functools.wraps(original)(around(original, name)))


def places() -> dict[str, Any]:
    """The two innermost lines of the suite's own code."""
    found: list[dict[str, Any]] = []
    frame = inspect.currentframe()
    while frame and len(found) < 2:
        file = frame.f_code.co_filename
        if file != __file__ and "site-packages" not in file:
            found.append({"file": os.path.abspath(file), "line": frame.f_lineno})
        frame = frame.f_back
    return dict(zip(("at", "caller"), found))


def encode(value: Any) -> dict[str, Any] | None:
    if isinstance(value, re.Pattern):
        return {"regex": value.pattern, "flags": "".join(flag for flag, bit in FLAGS.items() if value.flags & bit)}
    if hasattr(value, "darn_chain"):
        return {"chain": value.darn_chain}
    return {"is": value} if isinstance(value, (str, int, float)) else None


def arguments(original: Method, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    """The arguments after self, by name."""
    bound = inspect.signature(original).bind(None, *args, **kwargs).arguments
    return dict(list(bound.items())[1:])


def call_of(method: str, given: dict[str, Any]) -> dict[str, Any] | None:
    """One link of a chain, or None if an argument cannot be sent as JSON."""
    keys = [camel(key) if i or method == "filter" else "" for i, key in enumerate(given)]
    args = {key: encode(value) for key, value in zip(keys, given.values()) if value is not None}
    return {"method": method, "args": args, **places()} if all(args.values()) else None


def rebuild(page: Any, chain: Chain) -> Any:
    def decode(arg: dict[str, Any]) -> Any:
        if "regex" in arg:
            return re.compile(arg["regex"], sum(FLAGS[flag] for flag in arg.get("flags", "")))
        return rebuild(page, arg["chain"]) if "chain" in arg else arg["is"]

    locator = page
    for call in chain:
        options = {snake(key): decode(arg) for key, arg in call.get("args", {}).items()}
        values = [options.pop("")] if "" in options else []
        method = getattr(type(locator), snake(call["method"]))
        locator = getattr(method, "fget", method).unwrapped(locator, *values, **options)
    return locator


def note(locator: Any, page: Any, chain: Chain) -> None:
    locator.darn_page, locator.darn_chain = page, chain


def builder(original: Method, method: str) -> Method:
    def build(self: Any, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        locator = original(self, *args, **kwargs)
        page = self if hasattr(self, "main_frame") else getattr(self, "darn_page", None)
        if page and (call := call_of(method, arguments(original, args, kwargs))):
            note(locator, page, [*getattr(self, "darn_chain", []), call])
        return locator

    setattr(build, "unwrapped", original)
    return build


def evaluate(page: Any, order: dict[str, Any]) -> dict[str, Any]:
    from playwright.sync_api import Error

    obeying.now = True
    try:
        script = "(elements, arg) => {\n" + order["script"] + "\n}"
        return {"results": [rebuild(page, chain).evaluate_all(script, order.get("arg")) for chain in order["chains"]]}
    except Error as error:
        return {"error": str(error), "closed": page.is_closed()}
    finally:
        obeying.now = False


def consult(page: Any, chain: Chain, use: dict[str, Any], perform: Callable[[Chain, dict[str, float]], Any]) -> Any:
    """Reports a use of a locator to darn, and follows its orders until it closes the connection.

    perform is given the chain to use, and a timeout if darn has spent some of it.
    """
    __tracebackhide__ = True
    if getattr(obeying, "now", False):
        return perform(chain, {})
    name = vars(page).setdefault("darn_id", uuid.uuid4().hex)
    performed = []
    with socket.create_connection(("127.0.0.1", SETTINGS["port"]), None) as line, line.makefile("rb") as orders:

        def send(message: dict[str, Any]) -> None:
            line.sendall(json.dumps(message).encode() + b"\n")

        send({**use, "chain": chain, "page": name, "navigated": vars(page).pop("darn_navigated", False)})
        for order in map(json.loads, orders):
            timed = {"timeout": order["timeout"]} if "timeout" in order else {}
            if order["do"] == "wait":
                rebuild(page, order["chains"][0]).wait_for(state=order["state"], timeout=order.get("timeout", use.get("timeout")))
            if order["do"] == "perform":
                performed.append(perform(order["chains"][0], timed))
            send(evaluate(page, order) if order["do"] == "evaluate" else {})
    return performed[0] if performed else perform(chain, {})


def describe(method: str, given: dict[str, Any]) -> dict[str, Any]:
    """What darn must know of a method's arguments."""
    use = {"method": method, "force": given.get("force") is True, "state": given.get("state")}
    text, timeout = given.get("value", given.get("text")), given.get("timeout")
    return {**use, "text": text if isinstance(text, str) else None, "timeout": timeout if isinstance(timeout, (int, float)) else None}


def user(original: Method, method: str) -> Method:
    def use(self: Any, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        if not hasattr(self, "darn_chain"):
            return original(self, *args, **kwargs)
        page, given = self.darn_page, arguments(original, args, kwargs)

        def perform(chain: Chain, timed: dict[str, float]) -> Any:
            __tracebackhide__ = True
            source = rebuild(page, chain)
            if hasattr(target := given.get("target"), "darn_chain"):
                hover = describe("hover", given)
                return consult(page, target.darn_chain, hover, lambda to, _: original(source, **{**given, "target": rebuild(page, to)}))
            result = original(source, **{**given, **timed})
            for i, each in enumerate(result if method == "all" else []):
                note(each, page, [*self.darn_chain, {"method": "nth", "args": {"": {"is": i}}}])
            return result

        return consult(page, self.darn_chain, describe(method, given), perform)

    return use


def shorthand(original: Method, method: str) -> Method:
    """For page.click(selector) and its like."""

    def use(page: Any, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        given = arguments(original, args, kwargs)
        call = call_of("locator", {"selector": given["selector"]})
        if not call:
            return original(page, *args, **kwargs)

        def perform(chain: Chain, timed: dict[str, float]) -> Any:
            __tracebackhide__ = True
            return original(page, **{**given, **timed, "selector": chain[0]["args"][""]["is"]})

        return consult(page, [call, {"method": "first"}], {**describe(SETTINGS["shorthands"][method], given), "shorthand": True}, perform)

    return use


def navigation(original: Method, _: str) -> Method:
    def navigate(page: Any, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        page.darn_navigated = True
        return original(page, *args, **kwargs)

    return navigate


def expecter(original: Method, _: str) -> Method:
    """Wraps expect(), so that an assertion can be made again about a healed locator."""

    def expect(self: Any, actual: Any, *args: Any, **kwargs: Any) -> Any:
        assertions = original(self, actual, *args, **kwargs)
        if hasattr(actual, "darn_chain"):
            note(assertions, actual.darn_page, actual.darn_chain)
            assertions.darn_about = lambda locator: original(self, locator, *args, **kwargs)
        return assertions

    return expect


def assertion(original: Method, method: str) -> Method:
    def check(self: Any, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        if not hasattr(self, "darn_chain"):
            return original(self, *args, **kwargs)
        given = arguments(original, args, kwargs)
        use = describe("expect", {"timeout": given.get("timeout") or expect_options.get("timeout") or 5000})
        expected = given.get("expected")
        use["check"] = method.removeprefix("not_").replace("_", ".")
        use["not"] = method.startswith("not_") != (given.get("visible") is False or given.get("attached") is False)
        use["count"] = len(expected) if isinstance(expected, (list, tuple)) else given.get("count")

        def perform(chain: Chain, timed: dict[str, float]) -> Any:
            __tracebackhide__ = True
            return original(self.darn_about(rebuild(self.darn_page, chain)), **{**given, **timed})

        return consult(self.darn_page, self.darn_chain, use, perform)

    return check


def option_setter(original: Method, _: str) -> Method:
    def set_options(self: Any, *args: Any, **kwargs: Any) -> Any:
        expect_options.update(arguments(original, args, kwargs))
        return original(self, *args, **kwargs)

    return set_options


def install() -> None:
    api = sys.modules["playwright.sync_api"]
    for owner in (api.Page, api.Locator, api.FrameLocator):
        wrap(owner, SETTINGS["builders"], builder)
    wrap(api.Locator, SETTINGS["uses"], user)
    wrap(api.Page, SETTINGS["shorthands"], shorthand)
    wrap(api.Page, SETTINGS["navigations"], navigation)
    wrap(type(api.expect), ["__call__", "soft"], expecter)
    wrap(type(api.expect), ["set_options"], option_setter)
    wrap(api.LocatorAssertions, [name for name in dir(api.LocatorAssertions) if name.startswith(("to_", "not_to_"))], assertion)
