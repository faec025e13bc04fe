"""What a test can ask about an element."""

from __future__ import annotations

from dataclasses import dataclass, replace

from support.browser import Browser, Json
from support.catalogue import ElementReaders
from support.checks import Outcome, Reading


@dataclass(frozen=True, repr=False)
class ElementView(ElementReaders):
    """An element as a test sees it. It is found afresh for every check."""

    _browser: Browser
    _sought: Json
    _each: bool = False

    @property
    def each(self) -> ElementView:
        """All the elements that it names. There must be one, and a check must hold of each."""
        return replace(self, _each=True)

    def text_after(self, label: str) -> Reading:
        """Its text less any label before it: "$30" of "Total: $30"."""
        return replace(self, _sought={**self._sought, "label": label}).text

    def is_showing(self) -> bool:
        """Look once, when the page is quiet. This is for `if`; `assert` wants is_visible."""
        question = {"ask": "present", "subject": {**self._sought, "use": "state"}}
        return bool(self._browser.ask(question)["value"] == "yes")

    @property
    def _target(self) -> Json:
        """Return it as words or a selector, for a check that leaves it out."""
        if locator := self._sought.get("locator"):
            return {"selector": f"{locator['by']}={locator['value']}"}
        return dict(self._sought["target"])

    def _reading(
        self,
        of: str,
        use: str,
        *,
        attribute: str = "",
        other: ElementView | None = None,
    ) -> Reading:
        about = {"subject": {**self._sought, "use": use}}
        if other:
            about["other"] = {**other._sought, "use": "point"}
        check = {"of": of, "attribute": attribute, "each": self._each}
        return Reading(self._browser, check, about)

    def _state(self, state: str, use: str, *, negated: bool = False) -> Outcome:
        return self._reading("state", use)._judge("equals", state, negated=negated)
