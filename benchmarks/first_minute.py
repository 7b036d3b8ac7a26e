"""Compares Plancanvas with one-shot prompting on the embedded model: time to the first candidate, and the first minute.

Run with `python -m benchmarks.first_minute`. Each method meets each goal twice: on a model that has just started,
and on one that has already answered the goal before it, and so has the start of its prompt cached.
"""

import json
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

from openai import OpenAI

from plancanvas.catalog.loading import travel_catalog
from plancanvas.domain.arguments import faults
from plancanvas.domain.board import Board
from plancanvas.domain.changes import call_key
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool
from plancanvas.engine import Engine
from plancanvas.models.conversation import Account, ShortMemory
from plancanvas.models.embedded.server import EmbeddedServer
from plancanvas.models.embedded.weights import DEFAULT_MODEL
from plancanvas.models.profiles import EMBEDDED_CONTEXT
from plancanvas.planner.suggest import Appetite, suggest
from plancanvas.settings import Settings

GOALS = (
    "Three days in Lisbon for two from 12 May 2027, flying from Berlin, we love food tours",
    "Four nights in Kraków from 9 September 2027 by train from Prague, museums and a vegan lunch",
    "A week in Crete for four from 2 July 2027, fly from Oslo, rent a car and go hiking",
)
COUNT = 60
MINUTE = 60.0

Calls = Iterator[tuple[Step, bool]]
"""Each call, and whether code varied it from another."""


@dataclass(frozen=True)
class Result:
    first: float
    written: int
    varied: int
    valid: int
    total: int


def measure(calls: Calls) -> Result:
    """Reads for a minute, and past it only until there is one valid call to time."""
    started, first, valid, total = time.monotonic(), float("inf"), 0, 0
    distinct: dict[str, bool] = {}
    for step, varied in calls:
        seconds, tool = time.monotonic() - started, travel_catalog().get(step.tool)
        if seconds > MINUTE and valid:
            break
        total += 1
        if tool is not None and not faults(tool, step.arguments):
            valid, first = valid + 1, min(first, seconds)
            if seconds <= MINUTE:
                distinct.setdefault(call_key(step), varied)
    return Result(first, len(distinct) - sum(distinct.values()), sum(distinct.values()), valid, total)


def _signature(tool: Tool) -> str:
    arguments = (
        f"{name}{'' if name in tool.inputs.required else '?'}: "
        + ("|".join(schema.choices) or schema.get("format") or schema.kind)
        for name, schema in tool.inputs.properties.items()
    )
    return f"{tool.name}({', '.join(arguments)}): {tool.description}"


def one_shot(server: EmbeddedServer, url: str, goal: str) -> Calls:
    """The whole catalog in one compact prompt. The reply is streamed, and a call counts the moment that it closes."""
    catalog = travel_catalog()
    fields = {"tool": {"enum": list(catalog)}, "arguments": {"type": "object"}}
    call = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    rules = (
        f"Tools:\n{chr(10).join(map(_signature, catalog.values()))}\n"
        f"Propose up to {COUNT} different tool calls for the user's goal, with alternatives. "
        'Answer with a JSON list of {"tool", "arguments"}.'
    )
    with OpenAI(base_url=url, api_key=server.key).chat.completions.create(
        model=server.model,
        messages=[{"role": "system", "content": rules}, {"role": "user", "content": goal}],
        response_format={
            "type": "json_schema",
            "json_schema": {"name": "calls", "schema": {"type": "array", "items": call}},
        },
        temperature=0,
        max_tokens=1000,
        stream=True,
    ) as stream:
        unread = ""
        for chunk in stream:
            unread = (unread + "".join(choice.delta.content or "" for choice in chunk.choices)).lstrip("[, \n\t")
            try:
                written, end = json.JSONDecoder().raw_decode(unread)
            except ValueError:
                continue
            unread = unread[end:]
            yield Step(id="call", tool=written["tool"], arguments=written["arguments"]), False


def _started_plancanvas(settings: Settings) -> tuple[Callable[[str], Calls], Callable[[], None]]:
    engine, never = Engine(settings), threading.Event()
    planner = engine.planner(
        engine.index(travel_catalog()), Account(memory=ShortMemory(0)), lambda *_: None, print, never
    )
    engine.provider.client(never, lambda *_: None)

    def calls(goal: str) -> Calls:
        nodes = suggest(planner, Board.new(goal, travel_catalog()), Appetite(COUNT))
        return ((node.step, node.origin == "varied") for node in nodes)

    return calls, engine.close


def _started_one_shot(settings: Settings) -> tuple[Callable[[str], Calls], Callable[[], None]]:
    server = EmbeddedServer(settings.model or DEFAULT_MODEL, settings.cache, settings.threads, EMBEDDED_CONTEXT)
    url = server.wait(threading.Event(), lambda *_: None)
    return lambda goal: one_shot(server, url, goal), server.stop


def main() -> None:
    settings = Settings.load()
    if not settings.endpoint().embedded:
        raise SystemExit("This measures the embedded model, but an endpoint is set.")
    results: dict[tuple[str, str], list[Result]] = {}
    for position, goal in enumerate(GOALS):
        for method, start in (("Plancanvas", _started_plancanvas), ("One-shot", _started_one_shot)):
            calls, stop = start(settings)
            for state, text in (("just started", goal), ("prompt cached", GOALS[(position + 1) % len(GOALS)])):
                results.setdefault((state, method), []).append(result := measure(calls(text)))
                print(f"{method}, {state}, {text[:24]}: {result}", flush=True)
            stop()
    print(f"\n{date.today()}, medians over {len(GOALS)} goals\n")
    print("| Model | Method | First valid candidate | Written in a minute | Varied in code | Valid |")
    for (state, method), runs in sorted(results.items()):
        first, written, varied = (
            statistics.median(getattr(run, name) for run in runs) for name in ("first", "written", "varied")
        )
        valid = f"{sum(run.valid for run in runs)} of {sum(run.total for run in runs)}"
        print(f"| {state} | {method} | {first:.1f} s | {written:g} | {varied:g} | {valid} |")


if __name__ == "__main__":
    main()
