"""Comparing text the way a reader would."""

import re
import unicodedata
from urllib.parse import parse_qsl, unquote, urlsplit

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2011\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\u2068\u2069\ufeff", "")
    | {"\u2026": "..."}
)
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")


def normalise(text: str) -> str:
    """Make spaces and quotation marks plain."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_PLAIN).split())


def _in_word(char: str) -> bool:
    is_letter = char.isalnum() or unicodedata.category(char).startswith("M")
    return is_letter and not unicodedata.name(char, "").startswith(_UNSPACED)


def _splits(text: str, at: int) -> bool:
    """Tell whether a position is inside a word, or inside a number such as 30.50."""
    if not 0 < at < len(text):
        return False
    if _in_word(text[at - 1]) and _in_word(text[at]):
        return True
    return bool(re.search(r"\d[.,]\d", text[max(at - 2, 0) : at + 2]))


def has_words(text: str, words: str) -> bool:
    """Tell whether the words are in the text, and not just part of longer ones."""
    is_amount = bool(re.match(r"[^\w\s-]?\d", words))

    def cuts(at: int) -> bool:
        drops_sign = (
            is_amount
            and text[max(at - 2, 0) : at].strip() == "-"
            and text[at - 1] == "-"
        )
        return drops_sign or _splits(text, at) or _splits(text, at + len(words))

    at = text.find(words)
    while at >= 0 and cuts(at):
        at = text.find(words, at + 1)
    return at >= 0


def number_in(text: str) -> float | None:
    """Return the first number in a text, such as 1234.5 in "$1,234.50"."""
    found = re.search(r"-?\d+(?:,\d{3}(?!\d))*(?:[.,]\d+)?", text)
    if not found:
        return None
    return float(re.sub(r",(?=\d{3}(?!\d))", "", found[0]).replace(",", "."))


def same_url(actual: str, expected: str) -> bool:
    """Compare the parts that the expected URL or path has, less any trailing slash."""
    have, want = urlsplit(actual), urlsplit(expected)
    if want.netloc and (have.scheme, have.netloc) != (want.scheme, want.netloc.lower()):
        return False
    if unquote(have.path).strip("/") != unquote(want.path).strip("/"):
        return False
    queries = [
        sorted(parse_qsl(url.query, keep_blank_values=True)) for url in (have, want)
    ]
    same_query = not want.query or queries[0] == queries[1]
    return same_query and unquote(want.fragment) in ("", unquote(have.fragment))


def url_starts(actual: str, expected: str) -> bool:
    """Tell whether a URL, or else its path, starts as expected."""
    path = urlsplit(actual)._replace(scheme="", netloc="").geturl()
    return actual.startswith(expected) or path.startswith("/" + expected.lstrip("/"))


def url_ends(actual: str, expected: str) -> bool:
    """Tell whether a URL ends as expected, less any trailing slash."""
    if expected == "/":
        return actual.endswith("/")
    return unquote(actual).rstrip("/").endswith(unquote(expected).rstrip("/"))
