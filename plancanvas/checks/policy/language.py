"""Parses a policy: one rule a line."""

import functools
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import re2
from lark import Lark, Token, Transformer, UnexpectedInput, v_args
from lark.exceptions import VisitError

from plancanvas.domain.plans.context import decimal
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError

Action = Literal["allow", "ask", "reject", "abort"]

ACTIONS: tuple[Action, ...] = ("allow", "ask", "reject", "abort")
"""From the mildest to the strictest."""
OF_THE_TOOL = ("tool", "app", "category", "effect")
ROOTS = ("arguments", "profile", "environment")
MOST_LINES = 10_000
LONGEST_RULE = 10_000

_GRAMMAR = r"""
    rule: "when"i any "=>" WORD ["because"i TEXT]
    ?any: all ("or"i all)*
    ?all: one ("and"i one)*
    ?one: "not"i one -> negation | "(" any ")" | test
    test: WORD (SIGN | IN | CONTAINS | MATCHES) value | WORD "length"i SIGN value -> length
    ?value: TEXT -> text | WORD -> word | "[" (value ("," value)*)? "]" -> listing
    IN: "in"i
    CONTAINS: "contains"i
    MATCHES: "matches"i
    SIGN: /[<>!=]=|[<>]|=(?!>)/
    WORD: /[\w.+-]+/
    TEXT: /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|“[^”]*”/
    %ignore /\s+|#.*/
"""
_EXPECTED = {
    "WHEN": "when",
    "SIGN": "a test such as = or contains",
    "WORD": "a name or a value",
    "TEXT": "text in quotes",
    "RPAR": ")",
    "RSQB": "]",
    "__ANON_0": "=> and an action",
    "BECAUSE": "because",
}


@dataclass(frozen=True)
class Path:
    parts: tuple[str, ...]

    def __str__(self) -> str:
        return ".".join(self.parts)


@dataclass(frozen=True)
class RuleTest:
    subject: Path
    sign: str
    value: Any
    """A `Path`, text, a `Decimal`, a truth value, a compiled pattern, or a tuple of values."""
    of_length: bool = False


@dataclass(frozen=True)
class Joined:
    word: Literal["and", "or", "not"]
    parts: tuple["Joined | RuleTest", ...]


@dataclass(frozen=True)
class Rule:
    line: int
    text: str
    condition: Joined | RuleTest
    action: Action
    reason: str

    def tests(self) -> Iterator[RuleTest]:
        waiting = [self.condition]
        while waiting:
            if isinstance(part := waiting.pop(), RuleTest):
                yield part
            else:
                waiting += part.parts


@dataclass(frozen=True)
class Policy:
    """Rules that allow, question or forbid steps. See docs/policy.md."""

    text: str = ""
    rules: tuple[Rule, ...] = ()

    @property
    def digest(self) -> str | None:
        """The same whatever the line ends, blank lines and comment lines. None without rules."""
        rules = "\n".join(rule.text for rule in self.rules)
        return f"sha256:{hashlib.sha256(rules.encode(errors='replace')).hexdigest()}" if rules else None


NO_POLICY = Policy()


def _path(word: str) -> Path | None:
    root, *rest = word.split(".")
    known = root.lower() in (ROOTS if rest else OF_THE_TOOL + ROOTS) and all(rest)
    return Path((root.lower(), *rest)) if known else None


def _pattern(text: Any) -> Any:
    """RE2 takes time in proportion to the text, whatever the pattern."""
    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(str(text), options)
    except (re2.error, UnicodeError) as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        raise PlancanvasError(f"The pattern cannot be used: {wording.clip(str(cause), 120)}.") from None


@v_args(inline=True)
class _RuleBuilder(Transformer[Token, Any]):
    def rule(self, condition: Joined | RuleTest, action: Token, reason: Token | None) -> tuple[Any, str, str]:
        if action.lower() not in ACTIONS:
            raise PlancanvasError(f'"{wording.clip(action, 40)}" is no action. Use allow, ask, reject or abort.')
        return condition, action.lower(), self.text(reason) if reason else ""

    def any(self, *parts: Joined | RuleTest) -> Joined:
        return Joined("or", parts)

    def all(self, *parts: Joined | RuleTest) -> Joined:
        return Joined("and", parts)

    def negation(self, part: Joined | RuleTest) -> Joined:
        return Joined("not", (part,))

    def test(self, word: Token, written: Token, value: Any, of_length: bool = False) -> RuleTest:
        subject, sign = _path(word), "=" if written == "==" else written.lower()
        if subject is None:
            raise PlancanvasError(
                f'"{wording.clip(word, 40)}" is no subject. Use tool, app, category, effect, '
                "or a path under arguments, profile or environment."
            )
        if (sign == "in") != isinstance(value, tuple) and not isinstance(value, Path):
            raise PlancanvasError('A list in [brackets] goes with "in", and only with that.')
        if sign == "matches" and isinstance(value, Path):
            raise PlancanvasError("A pattern must be text in quotes.")
        if sign[0] in "<>" and isinstance(value, str) and re.match(r"\d+[^\d\W]|[$€£]|\d+,\d", value):
            raise PlancanvasError(f'"{wording.clip(value, 40)}" is not a number. Leave out units and separators.')
        if of_length and not isinstance(value, Path) and decimal(str(value)) is None:
            raise PlancanvasError("A length must be compared with a number.")
        return RuleTest(subject, sign, _pattern(value) if sign == "matches" else value, of_length)

    def length(self, word: Token, written: Token, value: Any) -> RuleTest:
        return self.test(word, written, value, of_length=True)

    def text(self, token: Token) -> str:
        """Only a quote and a backslash are escaped, so that a pattern needs no doubled backslashes."""
        return re.sub(r"""\\(["'\\])""", r"\1", token[1:-1])

    def word(self, token: Token) -> Any:
        if token.lower() in ("true", "false"):
            return token.lower() == "true"
        number = decimal(str(token)) if re.fullmatch(r"[+-]?[\d.]+", token) else None
        return number if number is not None else ("." in token and _path(token)) or str(token)

    def listing(self, *values: Any) -> tuple[Any, ...]:
        return values


@functools.cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="rule", parser="lalr")


def _rule(number: int, line: str) -> Rule:
    if len(line) > LONGEST_RULE:
        raise PlancanvasError(f"A rule may have {LONGEST_RULE:,} characters at most.")
    try:
        return Rule(number, line, *_RuleBuilder().transform(_parser().parse(line)))
    except UnexpectedInput as error:
        wanted = getattr(error, "accepts", None) or getattr(error, "allowed", None) or ()
        said = " or ".join(words for name, words in _EXPECTED.items() if name in wanted) or "the end of the rule"
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        place = "at its end" if ended else f'at "{wording.clip(line[error.pos_in_stream :], 30)}"'
        raise PlancanvasError(f"Expected {said} {place}.") from None
    except (VisitError, RecursionError) as error:
        cause = getattr(error, "orig_exc", error)
        raise (cause if isinstance(cause, PlancanvasError) else PlancanvasError("It is nested too deeply.")) from None


@functools.lru_cache(maxsize=32)
def read_rules(text: str) -> tuple[Policy, dict[int, str]]:
    """The rules that parse, and what is wrong with each other line, for an editor to show."""
    rules, faults = [], {}
    if text.count("\n") + text.count("\r") - text.count("\r\n") > MOST_LINES:
        return Policy(text, ()), {MOST_LINES + 1: f"A policy may have {MOST_LINES:,} lines at most."}
    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1):
        try:
            if line and not line.startswith("#"):
                rules.append(_rule(number, line))
        except PlancanvasError as error:
            faults[number] = str(error)
    return Policy(text, tuple(rules)), faults


def parse_policy(text: str, name: str = "The policy") -> Policy:
    """A rule that does not parse is never skipped: it refuses the whole policy."""
    policy, faults = read_rules(text)
    if faults:
        raise PlancanvasError("\n".join(f"{name}, line {number}: {faults[number]}" for number in list(faults)[:5]))
    return policy


def write_rule(tests: list[tuple[str, str, Any]], action: str, reason: str = "") -> str:
    """The line for a rule whose tests must all hold. Each is a subject, a sign and a value."""

    def literal(value: Any) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(literal, value))}]"
        text = " ".join(str(value).split())
        bare = re.fullmatch(r"-?\d+(\.\d+)?|true|false", text, re.IGNORECASE)
        return text.lower() if bare else '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'

    condition = " and ".join(f"{subject} {sign} {literal(value)}" for subject, sign, value in tests)
    because = ' because "' + " ".join(reason.replace('"', "'").replace("\\", "/").split()) + '"'
    return f"when {condition} => {action}" + because * bool(reason.strip())
