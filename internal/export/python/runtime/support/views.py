"""What a test can ask about an element, or about the page as a whole."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase

from selenium.webdriver.remote.webelement import WebElement

from support.browser import Browser, NotYet
from support.checks import Outcome, Reading, eventually
from support.locators import AnyLocator, as_locator
from support.text import normalise

# The page script puts this between boxes that sit side by side on one line.
_GAP = "\u2063"


def visible_text(browser: Browser, element: WebElement | None = None) -> list[str]:
    """Read the page or an element, with its frames, as written and as displayed."""
    if element is None:
        browser.go_home()
    pieces = [browser.run("text", element)]
    pieces += [browser.run("text", None) for _ in browser.frames_in(element)]
    forms = [" ".join(form) for form in zip(*pieces, strict=True)]
    return [form.replace(_GAP, gap) for form in forms for gap in (" ", "")]


def dialog_message(browser: Browser) -> list[str]:
    """Read the native dialog that the last action opened, or else the open modal."""
    browser.dialog()
    if browser.session.dialog is not None:
        return [browser.session.dialog]
    browser.go_home()
    modal = browser.run("modal")
    return visible_text(browser, modal) if modal else []


class Download(Reading):
    """The name of a downloaded file. Each file satisfies one check, and no later one."""

    def __init__(self, browser: Browser) -> None:
        super().__init__(browser, "download", self._names)
        self._files: dict[str, str] = {}

    def _names(self) -> list[str]:
        session = self._browser.session
        if session.downloads is None:
            raise RuntimeError(
                "Downloads are only tracked for a driver from DriverFactory"
            )
        # The browser numbers a second file of the same name.
        self._files = {
            re.sub(r" \(\d+\)(?=(\.\w+)*$)", "", file.name): file.name
            for file in sorted(session.downloads.iterdir())
            if file.suffix not in (".crdownload", ".part")
            and not file.name.startswith((".com.google.", ".org.chromium."))
            and file.name not in session.checked_downloads
        }
        return list(self._files)

    def _same(self, actual: str, expected: str) -> bool:
        return actual == expected or fnmatchcase(actual, expected)

    def _accept(self, form: str) -> None:
        self._browser.session.checked_downloads.add(self._files[form])


class ElementView:
    """An element as a test sees it. It is found afresh for every check."""

    def __init__(self, browser: Browser, locator: AnyLocator) -> None:
        self._browser = browser
        self._locator = as_locator(locator)

    @property
    def text(self) -> Reading:
        """Its visible text or, for a field, its value."""

        def look() -> list[str]:
            return visible_text(self._browser, self._browser.element(self._locator))

        def look_wide() -> list[str]:
            # A list may vanish with its last item. The text must then be nowhere.
            found = self._browser.matches(self._locator)
            shown = found and found[0]["displayed"]
            return visible_text(self._browser, found[0]["element"] if shown else None)

        return Reading(
            self._browser, f"text of {self._locator}", look, "prose", look_wide
        )

    def text_after(self, label: str) -> Reading:
        """Its text less any label before it: "$30" of "Total: $30"."""

        def look() -> list[str]:
            forms = visible_text(self._browser, self._browser.element(self._locator))
            head, plain = normalise(label), map(normalise, forms)
            bare = [form[len(head) :] for form in plain if form.startswith(head)]
            return [rest for form in bare if (rest := form.lstrip(": "))] + forms

        return Reading(self._browser, f"text of {self._locator}", look)

    @property
    def value(self) -> Reading:
        """A field's value, or a dropdown's chosen option."""

        def look() -> list[str]:
            forms: list[str] = self._browser.run("values", self._present())
            return [form.replace(_GAP, " ") for form in forms]

        return Reading(self._browser, f"value of {self._locator}", look)

    @property
    def count(self) -> Reading:
        """How many matches are visible."""
        name = f"number of {self._locator}"
        return Reading(self._browser, name, lambda: [str(self._visible())])

    def attribute(self, name: str) -> Reading:
        """One of its attributes."""

        def look() -> list[str]:
            forms: list[str] = self._browser.run("attribute", self._present(), name)
            return forms

        return Reading(self._browser, f"{name} of {self._locator}", look)

    def is_showing(self) -> bool:
        """Look once, when the page is quiet. This is for `if`; `assert` wants is_visible."""
        self._browser.settle()
        return self._browser.until(self._visible) > 0

    def is_visible(self) -> Outcome:
        return self._state("visible", wanted=True)

    def is_not_visible(self) -> Outcome:
        return self._state("visible", wanted=False)

    def is_enabled(self) -> Outcome:
        return self._state("enabled", wanted=True)

    def is_not_enabled(self) -> Outcome:
        return self._state("enabled", wanted=False)

    def is_checked(self) -> Outcome:
        return self._state("checked", wanted=True)

    def is_not_checked(self) -> Outcome:
        return self._state("checked", wanted=False)

    def is_focused(self) -> Outcome:
        return self._state("focused", wanted=True)

    def is_not_focused(self) -> Outcome:
        return self._state("focused", wanted=False)

    def is_empty(self) -> Outcome:
        return self._state("empty", wanted=True)

    def is_not_empty(self) -> Outcome:
        return self._state("empty", wanted=False)

    def is_selected(self) -> Outcome:
        return self._state("selected", wanted=True)

    def is_not_selected(self) -> Outcome:
        return self._state("selected", wanted=False)

    def is_expanded(self) -> Outcome:
        return self._state("expanded", wanted=True)

    def is_not_expanded(self) -> Outcome:
        return self._state("expanded", wanted=False)

    def is_required(self) -> Outcome:
        return self._state("required", wanted=True)

    def is_not_required(self) -> Outcome:
        return self._state("required", wanted=False)

    def is_editable(self) -> Outcome:
        return self._state("editable", wanted=True)

    def is_not_editable(self) -> Outcome:
        return self._state("editable", wanted=False)

    def is_invalid(self) -> Outcome:
        return self._state("invalid", wanted=True)

    def is_not_invalid(self) -> Outcome:
        return self._state("invalid", wanted=False)

    def _present(self) -> WebElement:
        return self._browser.element(self._locator, hidden=True)

    def _visible(self) -> int:
        return sum(match["visible"] for match in self._browser.matches(self._locator))

    def _state(self, state: str, *, wanted: bool) -> Outcome:
        def attempt() -> None:
            if state == "visible":
                actual = self._visible() > 0
            else:
                element = self._browser.element(self._locator)
                actual = bool(self._browser.run("state", element, state))
            if actual != wanted:
                raise NotYet("it is" if actual else "it is not")

        claim = f"{self._locator} {'' if wanted else 'not '}to be {state}"
        absence = wanted == (state == "empty")
        return eventually(self._browser, claim, attempt, absence=absence)
