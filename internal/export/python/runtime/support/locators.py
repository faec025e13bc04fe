"""Ways to say where an element is."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from selenium.webdriver.common.by import By


@dataclass(frozen=True)
class Frame:
    """A step into the frame that a CSS selector finds."""

    css: str
    index: int = 0


@dataclass(frozen=True)
class Shadow:
    """A step into the shadow root of the host that a CSS selector finds."""

    css: str
    index: int = 0


@dataclass(frozen=True)
class Locator:
    """A selector that needs more than a (By, value) pair can say."""

    by: str
    value: str
    text: str | None = None
    via: tuple[Frame | Shadow, ...] = ()

    def bind(self, *values: str) -> Locator:
        """Put the values, safely quoted, in place of $1, $2 and so on."""
        quote = xpath_literal if self.by == By.XPATH else css_literal

        def fill(slot: re.Match[str]) -> str:
            number = int(slot[1])
            return quote(values[number - 1]) if 0 < number <= len(values) else slot[0]

        return replace(self, value=re.sub(r"\$(\d+)", fill, self.value))

    def with_text(self, text: str) -> Locator:
        """Keep only the matches that have exactly this text."""
        return replace(self, text=text)

    def __str__(self) -> str:
        return self.value + (f" with text {self.text!r}" if self.text else "")


@dataclass(frozen=True)
class Named:
    """An element known by its exact name, in any letter case, in any frame."""

    name: str = ""
    phrase: str = ""
    selector: str = ""
    kind: str = ""
    ordinal: int = 0
    relation: str = ""
    anchor: Named | None = None
    partial: bool = False
    """A longer name that has this one in it will do."""

    def bind(self, *values: str) -> Named:
        """Put the values in place of the names $1, $2 and so on."""
        slots = {f"${number}": value for number, value in enumerate(values, 1)}
        return replace(
            self,
            name=slots.get(self.name, self.name),
            phrase=slots.get(self.phrase, self.phrase),
            selector=slots.get(self.selector, self.selector),
            anchor=self.anchor.bind(*values) if self.anchor else None,
        )

    def __str__(self) -> str:
        name = f'"{self.name}"' if self.name else self.selector
        words = (name, self.kind, self.relation, str(self.anchor or ""))
        return " ".join(word for word in words if word)


AnyLocator = str | tuple[str, str] | Locator | Named


def as_locator(locator: AnyLocator) -> Locator | Named:
    """Read a plain string as XPath if it starts like one, and otherwise as CSS."""
    if isinstance(locator, str):
        is_xpath = locator.startswith(("/", "(", "./"))
        return Locator(By.XPATH if is_xpath else By.CSS_SELECTOR, locator)
    return Locator(*locator) if isinstance(locator, tuple) else locator


def xpath_literal(text: str) -> str:
    """Quote text for XPath 1.0, which has no escapes."""
    if "'" not in text:
        return f"'{text}'"
    if '"' not in text:
        return f'"{text}"'
    return "concat('" + text.replace("'", "', \"'\", '") + "')"


def css_literal(text: str) -> str:
    """Quote text as a CSS string."""
    return "'" + re.sub(r"[\\'\n\r\f]", lambda m: f"\\{ord(m[0]):x} ", text) + "'"
