"""The one function that applies a policy to a step, whether it is a candidate, is proposed, or is about to run."""

import operator
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from plancanvas.checks.policy.language import ACTIONS, Action, Joined, Path, Policy, Rule, RuleTest
from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.context import Context
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.recent import Memo

Truth = bool | None
"""None where it depends on a value that is not known yet."""

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Verdict:
    matched: tuple[Rule, ...] = ()
    """The strictest first."""
    undecided: tuple[Rule, ...] = ()

    @property
    def action(self) -> Action | None:
        return self.matched[0].action if self.matched else None

    @property
    def forbids(self) -> bool:
        return self.action in ("reject", "abort")

    @property
    def reason(self) -> str:
        """In a sentence."""
        if not self.matched:
            return ""
        rule = self.matched[0]
        said = {
            "allow": "Allowed",
            "ask": "Needs confirmation",
            "reject": "Forbidden",
            "abort": "The plan is forbidden",
        }
        return f"{said[rule.action]}: {(rule.reason or rule.text).rstrip('.')} (policy line {rule.line})."


def judge(policy: Policy, tool: Tool, arguments: dict[str, Any], context: Context, days: Sequence[date]) -> Verdict:
    """`days` are those of `schedule.days_by_step`. A rule matches if it does on any of them."""
    facts: dict[str, Any] = {"tool": tool.name, "app": tool.app, "category": tool.category, "effect": tool.effect}
    facts |= {"arguments": arguments, "profile": contexts.section(context, "profile")}
    worlds = [facts | {"environment": contexts.environment_on(context, day)} for day in days or (None,)]
    truths = [(rule, _any(_holds(rule.condition, world) for world in worlds)) for rule in policy.rules]
    matched = sorted((rule for rule, truth in truths if truth), key=lambda rule: -ACTIONS.index(rule.action))
    return Verdict(tuple(matched), tuple(rule for rule, truth in truths if truth is None))


def verdicts(
    policy: Policy, steps: Iterable[Step], tools: Mapping[str, Tool], context: Context, memo: Memo | None = None
) -> dict[str, Verdict]:
    """For steps that may be linked to each other. A tool that is unknown is judged as one that writes."""
    by_id, known = {step.id: step for step in steps}, memo or Memo()
    dated = schedule.days_by_step(by_id) if policy.rules and contexts.days_of(context) else {}

    def verdict(step: Step) -> Verdict:
        tool = tools.get(step.tool) or Tool(name=step.tool)
        days = dated.get(step.id, [])
        return known.get(
            ("verdict", step.id, *days), (step, tool), lambda: judge(policy, tool, step.arguments, context, days)
        )

    return {name: verdict(step) if policy.rules else Verdict() for name, step in by_id.items()}


def facts_in_words(policy: Policy, context: Context) -> list[tuple[Rule, str]]:
    """The facts, such as an age of "16 years", that a rule compares with a number in vain. Each is named once."""
    world = {name: contexts.section(context, name) for name in ("profile", "environment")}
    found: dict[str, Rule] = {}
    for rule in policy.rules:
        for test in (test for test in rule.tests() if test.sign in _ORDERS and isinstance(test.value, Decimal)):
            value = None if test.of_length else _value(test.subject, world)
            if isinstance(value, str) and contexts.decimal(value) is None:
                found.setdefault(f"the {wording.spaced(str(test.subject))} “{wording.clip(value, 40)}”", rule)
    return [(rule, fact) for fact, rule in found.items()]


def _any(truths: Iterable[Truth]) -> Truth:
    found = list(truths)
    return True if True in found else None if None in found else False


def _not(truth: Truth) -> Truth:
    return None if truth is None else not truth


def _holds(condition: Joined | RuleTest, world: Mapping[str, Any]) -> Truth:
    if isinstance(condition, RuleTest):
        return _test(condition, world)
    truths = (_holds(part, world) for part in condition.parts)
    if condition.word == "and":
        return _not(_any(map(_not, truths)))
    return _any(truths) if condition.word == "or" else _not(_any(truths))


def _value(path: Path, world: Mapping[str, Any]) -> Any:
    value: Any = world
    for part in path.parts:
        if pointers.is_placeholder(value):
            break
        if isinstance(value, list):
            value = value[int(part)] if pointers.is_index(part) and int(part) < len(value) else None
        else:
            value = contexts.entry(value, part)
    return value


def _test(test: RuleTest, world: Mapping[str, Any]) -> Truth:
    value = _value(test.subject, world)
    wanted = _value(test.value, world) if isinstance(test.value, Path) else test.value
    if isinstance(wanted, tuple):
        listed = (_value(one, world) if isinstance(one, Path) else one for one in wanted)
        wanted = tuple(one for one in listed if one is not None)
    if value is None or wanted is None:
        return False
    if pointers.is_placeholder(value) or pointers.is_placeholder(wanted):
        return None
    if test.of_length:
        return _compare(len(value if isinstance(value, str | list | dict) else str(value)), test.sign, wanted)
    if isinstance(value, list | dict):  # A test on several values holds if it does for any; != if = holds for none.
        sign = "=" if test.sign == "!=" else test.sign
        leaves = (leaf for _, leaf in pointers.leaves(value) if leaf is not None)
        found = _any(None if pointers.is_placeholder(leaf) else _compare(leaf, sign, wanted) for leaf in leaves)
        return _not(found) if test.sign == "!=" else found
    return _compare(value, test.sign, wanted)


def _text(value: Any) -> str:
    return unicodedata.normalize("NFKC", str(value)).casefold()


def _compare(value: Any, sign: str, wanted: Any) -> bool:
    if sign == "in":
        return any(_compare(value, "=", one) for one in (wanted if isinstance(wanted, tuple | list) else [wanted]))
    if sign == "contains":
        return _text(wanted) in _text(value)
    if sign == "matches":
        return wanted.search(str(value).encode(errors="replace").decode()) is not None
    # A number that came as text, as from a form, is still that number.
    one, other = (own if isinstance(own, Decimal) else contexts.decimal(own) for own in (value, wanted))
    if sign in ("=", "!="):
        numeric = one is not None and other is not None and not (isinstance(value, str) and isinstance(wanted, str))
        return (one == other if numeric else _text(value) == _text(wanted)) == (sign == "=")
    if one is not None and other is not None:
        return bool(_ORDERS[sign](one, other))
    return isinstance(value, str) and isinstance(wanted, str) and other is None and _ORDERS[sign](value, wanted)
