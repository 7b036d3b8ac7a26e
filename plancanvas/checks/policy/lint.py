"""Finds rules that name a tool, an argument or a choice that the catalog lacks, and so may never match."""

import difflib
from collections.abc import Iterator, Mapping

from plancanvas.checks.policy.language import OF_THE_TOOL, Policy, Rule
from plancanvas.domain.plans.context import entry
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema


def doubts(policy: Policy, tools: Mapping[str, Tool]) -> list[tuple[int, str]]:
    """Each with its line."""
    known = {
        key: {
            str(own).casefold(): own
            for tool in tools.values()
            if (own := getattr(tool, "name" if key == "tool" else key))
        }
        for key in OF_THE_TOOL
        if policy.rules
    }
    known["effect"] = {"read": "read", "write": "write"}
    return [(rule.line, doubt) for rule in policy.rules for doubt in dict.fromkeys(_doubts(rule, tools, known))]


def _doubts(rule: Rule, tools: Mapping[str, Tool], known: dict[str, dict[str, str]]) -> Iterator[str]:
    named: list[Tool] = []
    for test in rule.tests():
        key = test.subject.parts[0]
        if key in known and test.sign in ("=", "!=", "in") and not test.of_length:
            for value in map(str, test.value if isinstance(test.value, tuple) else [test.value]):
                if value.casefold() not in known[key]:
                    near = difflib.get_close_matches(value.casefold(), known[key], 1, 0.8)
                    hint = f" Did you mean {known[key][near[0]]}?" if near else ""
                    yield f"The catalog has no {key} called {wording.clip(value, 64)}.{hint}"
                elif key == "tool" and test.sign != "!=":
                    named.append(tools[known[key][value.casefold()]])
    if " not " in rule.text.lower() or " or " in rule.text.lower():
        named = []
    for path in (test.subject for test in rule.tests() if test.subject.parts[0] == "arguments"):
        if path.parts[1:] and not any(_schema(tool, path.parts[1:]) for tool in named or tools.values()):
            owner = f"{named[0].name} has no" if len(named) == 1 else "No tool that it is about has an"
            yield f"{owner} argument called {wording.clip('.'.join(path.parts[1:]), 64)}."
    for test in (test for test in rule.tests() if test.subject.parts[0] == "arguments" and test.sign in ("=", "in")):
        names = test.subject.parts[1:]
        schemas = [own for tool in named or tools.values() if names and (own := _schema(tool, names))]
        choices = [schema.choices or schema.items.choices for schema in schemas]
        allowed = {str(choice).casefold() for own in choices for choice in own}
        values = test.value if isinstance(test.value, tuple) else [test.value]
        for value in values if choices and all(choices) else ():
            if isinstance(value, str) and value.casefold() not in allowed:
                near = difflib.get_close_matches(value.casefold(), allowed, 1)
                yield f"{names[-1]} is never {wording.clip(value, 64)}." + (f" Did you mean {near[0]}?" if near else "")


def _schema(tool: Tool, parts: tuple[str, ...]) -> Schema | None:
    schema: Schema | None = entry(tool.inputs.properties, parts[0])
    return schema and schema.at(pointers.join(*parts[1:]))
