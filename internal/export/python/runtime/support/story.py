"""What the steps of one Gherkin scenario share."""

import re
from collections.abc import Callable
from contextlib import ExitStack

from pytest_bdd import parsers
from selenium.webdriver.remote.webdriver import WebDriver

from support.session import afterwards
from support.settings import secret

_PLACEHOLDER = re.compile(
    r'\\u([0-9a-f]{4})|\{U\+([0-9A-F]{4})\}|\\(.)|\$\{(\w+)\}|\{([^{}\s"]+)\}'
)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def sentence(pattern: str) -> parsers.StepParser:
    """Match a step in which each "{name}" or '{name}' is a text in those quotes."""

    def slot(piece: str) -> str:
        mark, name = piece[0], piece[2:-2]
        return rf"{mark}(?P<{name}>(?:\\.|[^{mark}\\])*){mark}"

    pieces = re.split(r"""(["']\{[^{}]+\}["'])""", pattern)
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = map(slot, pieces[1::2])
    return parsers.re("".join(pieces))


def is_yes(text: str) -> bool:
    """Read a step's "yes" or "no"."""
    if text not in ("yes", "no"):
        raise ValueError(f'Write "yes" or "no", not {text!r}')
    return text == "yes"


class Story(dict[str, str]):
    """The values that a scenario has remembered, and its clean-up steps."""

    def __init__(self) -> None:
        super().__init__()
        self.clean_ups: list[Callable[[], None]] = []
        self.answer = False
        """The result of the last condition, for the steps that share it."""

    def remember(self, name: str, value: str) -> None:
        """Keep a value, for later steps to use as {name}."""
        self[name] = value

    def clean_up(self) -> None:
        """Run each clean-up step once, in order, whichever of them fail."""
        with ExitStack() as stack:
            while self.clean_ups:
                stack.callback(self.clean_ups.pop())

    def end_before(self, driver: WebDriver) -> None:
        """Have the clean-up steps run while the browser is still open."""
        afterwards(driver)(self.clean_up)

    def split(self, text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return a step's literal texts, and each {value} and ${SECRET} between them."""
        literals, values, at = [""], [], 0
        for found in _PLACEHOLDER.finditer(text):
            literals[-1] += text[at : found.start()]
            (code, point, escaped, hidden, name), at = found.groups(), found.end()
            if code or point:
                literals[-1] += chr(int(code or point, 16))
            elif escaped:
                literals[-1] += _ESCAPES.get(escaped, escaped)
            else:
                values.append(secret(hidden) if hidden else self[name])
                literals.append("")
        literals[-1] += text[at:]
        return tuple(literals), tuple(values)

    def fill(self, text: str) -> str:
        """Expand {value}, ${SECRET}, backslash escapes and {U+0022} in a text."""
        literals, values = self.split(text)
        return "".join(a + b for a, b in zip(literals, (*values, ""), strict=True))

    def table(self, rows: list[list[str]]) -> dict[str, str]:
        """Return a step's table of names and values."""
        return {name: self.fill(value) for name, value in rows}
