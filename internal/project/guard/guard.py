"""Checks that an edit to a Python suite only adds waits, fresh look-ups, imports or missing constants.

Reads {"files": {path: {"before": text, "after": text}}} and prints a JSON list of objections.
What is allowed is listed here; everything else is refused.
"""

from __future__ import annotations

import ast
import copy
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)
BODIES = ("body", "orelse", "finalbody", "handlers", "cases")
LOCATING = {"presence_of_element_located", "visibility_of_element_located", "element_to_be_clickable"}
# The calls that a new wait may make. None of them acts on the page.
READING = re.compile(
    r"WebDriverWait|until|until_not|fluent_wait|wait_(for|until)\w*|find_elements?|is_\w+|get_(dom_)?attribute|len"
    r"|(presence|visibility|invisibility|staleness|number)_of\w*|element_\w*to_be_\w+|text_to_be_present\w+"
    r"|(url|title)_(contains|is|to_be|matches|changes)|alert_is_present|any_of|all_of"
)
ACTING = re.compile(r"click(?!able)|switch|accept|dismiss|submit|type|send")
ABSENCE = re.compile(r"\bnot\b|_not|Not|False|None|invisib|absent|hidden|find_(all|elements)|len\(|raises|!=")
TRUSTED = {"selenium", "pytest", "os", "re", "json", "time", "pathlib", "typing", "__future__"}


class Refusal(Exception):
    """Why the edit is not applied."""


def callee(node: ast.AST) -> str:
    if not isinstance(node, ast.Call):
        return ""
    return str(getattr(node.func, "attr", None) or getattr(node.func, "id", ""))


def is_wait(node: ast.AST) -> bool:
    return re.fullmatch(r"until|until_not|fluent_wait|wait_(for|until)\w*", callee(node)) is not None


def is_assertion(node: ast.AST) -> bool:
    return isinstance(node, (ast.Assert, ast.Raise)) or re.match(r"assert|verify|expect|raises$|fail$", callee(node)) is not None


def is_locator(node: ast.AST) -> bool:
    if not isinstance(node, ast.Tuple) or len(node.elts) != 2:
        return False
    return ast.unparse(node.elts[0]).startswith("By.") and isinstance(node.elts[1], ast.Constant)


def is_dotted(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) or isinstance(node, ast.Attribute) and is_dotted(node.value)


def only_reads(node: ast.AST) -> bool:
    for part in ast.walk(node):
        if isinstance(part, (ast.NamedExpr, ast.Yield, ast.YieldFrom)):
            return False
        if isinstance(part, ast.Call) and (not READING.fullmatch(callee(part)) or ACTING.search(callee(part))):
            return False
        if isinstance(part, ast.Call) and callee(part) == "WebDriverWait" and len(part.args) > 3:
            return False
        if isinstance(part, ast.keyword) and part.arg in (None, "ignored_exceptions"):
            return False
    return True


def lookup(node: ast.AST) -> str | None:
    """The scope and locator of an expression that finds one element, the same whether or not it waits. None for any other."""
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Attribute) or not only_reads(node):
        return None
    scope: ast.AST = node.func.value
    args = node.args
    if callee(node) == "find_element" and not node.keywords:
        locator = args[0].value if len(args) == 1 and isinstance(args[0], ast.Starred) else ast.Tuple(args, ast.Load())
    elif callee(node) == "until" and args and isinstance(args[0], ast.Call) and callee(args[0]) in LOCATING and args[0].args:
        locator = args[0].args[0]
        if isinstance(scope, ast.Call) and callee(scope) == "WebDriverWait" and scope.args:
            scope = scope.args[0]
    else:
        return None
    where = ast.unparse(scope)
    return f"<{'page' if re.search(r'(driver|browser|wait)$', where) else where}: {ast.unparse(locator)}>"


def binding(node: ast.AST) -> tuple[str, str] | None:
    """The name and the look-up in `name = look-up`."""
    if isinstance(node, ast.Assign) and len(node.targets) == 1 and is_dotted(node.targets[0]):
        found = lookup(node.value)
        return (ast.unparse(node.targets[0]), found) if found else None
    return None


def elements(function: ast.AST) -> dict[str, str]:
    """The variables that only ever hold one look-up."""
    stores = Counter(ast.unparse(n) for n in ast.walk(function) if isinstance(getattr(n, "ctx", None), ast.Store))
    stores.update(n.arg for n in ast.walk(function) if isinstance(n, ast.arg))
    bound = Counter(filter(None, map(binding, ast.walk(function))))
    return {name: found for (name, found), count in bound.items() if count == stores[name]}


class Plain(ast.NodeTransformer):
    """Normalises what an edit may change: the length of a wait, and whether an element is waited for or found again."""

    def __init__(self, known: dict[str, str]) -> None:
        self.known = known

    def visit(self, node: ast.AST) -> ast.AST:
        found = lookup(node)
        if found is None and is_dotted(node) and isinstance(getattr(node, "ctx", None), ast.Load):
            found = self.known.get(ast.unparse(node))
        if found:
            return ast.Name(found, ast.Load())
        if isinstance(node, ast.Call) and callee(node) == "WebDriverWait" and only_reads(node):
            node.args = node.args[:1]
            node.keywords = [k for k in node.keywords if k.arg == "driver"]
        return self.generic_visit(node)


def heading(node: ast.AST, known: dict[str, str]) -> str:
    """A statement without the statements inside it."""
    bare = copy.deepcopy(node)
    for field in BODIES:
        if isinstance(getattr(bare, field, None), list):
            setattr(bare, field, [])
    return ast.dump(Plain(known).visit(bare))


def first_line(node: ast.AST) -> str:
    return ast.unparse(node).splitlines()[0][:120]


def tally(tree: ast.AST) -> Counter[tuple[str, str]]:
    """Counts the tests, assertions and wait conditions, all of which an edit must keep word for word."""
    found: Counter[tuple[str, str]] = Counter()
    for node in ast.walk(tree):
        if isinstance(node, FUNCTIONS) and node.name.startswith("test"):
            found["the test function", node.name] += 1
        elif is_assertion(node):
            found["the assertion", ast.unparse(node)] += 1
        elif isinstance(node, ast.Call) and is_wait(node):
            found["the wait condition", f"{callee(node)}({', '.join(map(ast.unparse, node.args))})"] += 1
    return found


def escapes(tree: ast.AST) -> Counter[str]:
    found: Counter[str] = Counter()
    for node in ast.walk(tree):
        name = str(getattr(node, "attr", None) or getattr(node, "id", ""))
        if re.search(r"(?i)skip|xfail|expectedFailure", name):
            found["a skip"] += 1
        elif isinstance(node, ast.Try) or name == "suppress":
            found["a swallowed exception"] += 1
    return found


def bound_names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name
        elif isinstance(getattr(node, "ctx", None), ast.Store) and is_dotted(node):
            yield ast.unparse(node).split(".")[-1]


def imported(tree: ast.AST) -> set[tuple[str, str, str]]:
    """Each import as its module, its name there and its name here."""
    return {
        ("." * getattr(node, "level", 0) + (getattr(node, "module", "") or ""), alias.name, alias.asname or alias.name)
        for node in ast.walk(tree)
        if isinstance(node, (ast.Import, ast.ImportFrom))
        for alias in node.names
    }


class Review:
    def __init__(self, before: dict[str, ast.Module]) -> None:
        self.defined = {name for tree in before.values() for name in bound_names(tree)}
        self.checks = [ast.unparse(n) for t in before.values() for n in ast.walk(t) if is_assertion(n) or is_wait(n)]
        self.statements = [
            ast.unparse(n) for t in before.values() for n in ast.walk(t) if isinstance(n, (ast.Return, ast.Assign, ast.Expr))
        ]

    def file(self, old: ast.Module, new: ast.Module) -> None:
        for what, text in tally(old) - tally(new):
            raise Refusal(f"it changes or removes {what} {text}")
        for what in escapes(new) - escapes(old):
            raise Refusal(f"it adds {what}")
        self.imports(old, new)
        self.block(old.body, new.body, None)

    def imports(self, old: ast.Module, new: ast.Module) -> None:
        was, now = imported(old), imported(new)
        gone = {here: name for _, name, here in was - now}
        for module, name, here in now - was:
            moved = gone.pop(here, None) is not None
            renamed = here != name.split(".")[-1] and here != name and not name.endswith("expected_conditions")
            if name == "*" and not moved or renamed and not (moved and name in self.defined) and not any(w[1:] == (name, here) for w in was):
                raise Refusal(f"it imports {name} under another name")
            if not moved and here in set(bound_names(old)):
                raise Refusal(f"its import of {name} replaces a name that is already defined")
            if (module or name).split(".")[0] not in TRUSTED and not moved and here not in {n.id for n in ast.walk(new) if isinstance(n, ast.Name)}:
                raise Refusal(f"it imports {name}, which nothing uses")
        used = {n.id for n in ast.walk(old) if isinstance(n, ast.Name)}
        for here in gone:
            # An unused import may be a test, a fixture or a step, which works by being imported.
            if here not in used and not any(m.startswith("selenium") and h == here for m, _, h in was):
                raise Refusal(f"it removes the import of {here}")

    def block(self, old: list[ast.AST] | list[ast.stmt], new: list[ast.AST] | list[ast.stmt], scope: tuple[ast.AST, ast.AST] | None) -> None:
        """The old statements must all be among the new, in order and at the same depth."""
        was, now = (elements(scope[0]), elements(scope[1])) if scope else ({}, {})
        waiting = [s for s in old if not isinstance(s, IMPORTS)]
        for statement in new:
            if isinstance(statement, IMPORTS):
                continue
            if not waiting or heading(waiting[0], was) != heading(statement, now):
                self.addition(statement, scope, now)
                continue
            twin = waiting.pop(0)
            inner = (twin, statement) if scope is None and isinstance(statement, FUNCTIONS) else scope
            for field in BODIES:
                if isinstance(getattr(twin, field, None), list):
                    self.block(getattr(twin, field), getattr(statement, field), inner)
        for statement in waiting:
            raise Refusal(f"it removes or changes `{first_line(statement)}`")

    def addition(self, statement: ast.AST, scope: tuple[ast.AST, ast.AST] | None, known: dict[str, str]) -> None:
        found = binding(statement)
        if scope and isinstance(statement, ast.Expr) and is_wait(statement.value) and only_reads(statement):
            return
        if scope and found and found[0] in known and (found[0] in elements(scope[0]) or self.fresh(found[0], scope[0])):
            return
        if isinstance(statement, ast.Assign) and len(statement.targets) == 1 and isinstance(statement.targets[0], ast.Name):
            name = statement.targets[0].id
            if scope is None and name.isupper():
                return self.constant(name, statement.value)
            if scope and callee(statement.value) == "WebDriverWait" and only_reads(statement) and self.fresh(name, scope[0]):
                return
        raise Refusal(f"`{first_line(statement)}` is not a wait, a fresh look-up, an import or a missing constant")

    @staticmethod
    def fresh(name: str, function: ast.AST) -> bool:
        return name.isidentifier() and not re.search(rf"\b{name}\b", ast.unparse(function))

    def constant(self, name: str, value: ast.AST) -> None:
        """A constant that a model makes up must not be what decides a check."""
        mention = re.compile(rf"\b{name}\b")
        if name in self.defined:
            raise Refusal(f"it defines {name} again")
        if not is_locator(value) and not is_dotted(value):
            raise Refusal(f"{name} is neither a locator nor another name for a constant")
        if is_dotted(value) and any(mention.search(check) and f".{name}" not in check for check in self.checks):
            raise Refusal(f"{name} may be an expected value")
        for use in self.checks + self.statements:
            if mention.search(use) and (ABSENCE.search(use) or re.search(r"\bis_\w+\(|==", use) and not use.startswith("assert ")):
                raise Refusal(f"{name} may be used to check that something is absent, which any wrong locator would pass")
            if mention.search(use) and is_dotted(value) and re.search(rf"(==|\bin\b) *[\w.]*{name}\b|{name} *(==|in\b)", use):
                raise Refusal(f"{name} may be an expected value")


def objections(files: dict[str, dict[str, str]]) -> Iterator[str]:
    trees: dict[str, dict[str, ast.Module]] = {"before": {}, "after": {}}
    for side, parsed in trees.items():
        for path, texts in files.items():
            try:
                compile(texts[side], path, "exec", dont_inherit=True)
                parsed[path] = ast.parse(texts[side])
            except (SyntaxError, ValueError) as error:
                yield f"{path}: it does not parse {side} the edit: {error}"
                return
    review = Review(trees["before"])
    for path, texts in files.items():
        try:
            if texts["before"] != texts["after"]:
                review.file(trees["before"][path], trees["after"][path])
        except Refusal as refusal:
            yield f"{path}: {refusal}"


if __name__ == "__main__":
    json.dump(list(objections(json.load(sys.stdin.buffer)["files"])), sys.stdout)
