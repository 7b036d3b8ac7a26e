"""The HTTP API: how long reading a plan takes, and whether a crowd loses a command when a replica is killed.

python -m benchmarks.api read
python -m benchmarks.api crowd [MINUTES]
"""

import asyncio
import contextlib
import json
import os
import random
import sys
import tempfile
import time
import timeit
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import httpx

from benchmarks.hosting import Hosted, running_app
from plancanvas.domain.plans.plan_file import plan_from, plan_text
from plancanvas.settings import Settings
from store.database import Database, User
from store.history import entries
from store.parts import NODE
from store.sharing import Sharing
from store.tokens import Tokens
from tests.postgres import Postgres
from tests.scripted import ScriptedServer

CLIENTS, BOARDS, STEPS = 200, 20, 200
TEAM = CLIENTS // BOARDS


def plan_of(count: int) -> dict[str, Any]:
    money = {"from_currency": "EUR", "to_currency": "JPY"}
    steps = [{"id": f"s{at}", "tool": "convert_currency", "arguments": money | {"amount": 1}} for at in range(count)]
    return {"format": "plancanvas/1", "steps": steps}


def bearer(database: Database, user: User) -> dict[str, str]:
    return {"Authorization": f"Bearer {Tokens(database.acting_as(user)).create('benchmark', 'edit')}"}


def reading(home: Path) -> None:
    with running_app(home) as app:
        app.wait_for_map()
        headers = bearer(Database(Settings(home=home)), User())
        with httpx.Client(base_url=app.url, headers=headers, trust_env=False, timeout=120) as client:
            board = client.post("/api/v1/boards", json={"plan": plan_of(STEPS)}).raise_for_status().json()["id"]
            paths = {"empty": "/api/v1/nothing", "plan": f"/api/v1/boards/{board}/plan"}
            times: dict[str, list[float]] = {name: [] for name in paths}
            for name, path in list(paths.items()) * 300:
                started = time.perf_counter()
                assert client.get(path).is_success == (name == "plan")
                times[name].append(time.perf_counter() - started)
            plan = plan_from(client.get(paths["plan"]).json(), "The plan")
    empty, read = (1000 * median(own) for own in times.values())
    written = 1000 * median(timeit.repeat(lambda: plan_text(plan), number=1, repeat=300))
    print(f"An empty route {empty:.2f} ms, serialising {written:.2f} ms, reading {read:.2f} ms;")
    print(f"the target is {3 * empty + written:.2f} ms.")


class Crowd:
    """Each client counts one step's amount up, so an acknowledged number that is not stored was lost."""

    def __init__(self, urls: list[str], seconds: float) -> None:
        self.urls, self.end = urls, time.monotonic() + seconds
        self.acknowledged: set[tuple[str, str, int]] = set()
        self.outcomes, self.times = Counter[str](), list[float]()

    async def edit(self, headers: dict[str, str], board: str, step: str, tls: Any) -> None:
        dice, revision, amount = random.Random(board + step), 0, 1
        async with httpx.AsyncClient(headers=headers, trust_env=False, timeout=120, verify=tls) as client:
            while time.monotonic() < self.end:
                await asyncio.sleep(dice.uniform(0, 4))
                amount += 1
                command = {"type": "edit", "name": step, "pointer": "/amount", "value": amount}
                url, started = f"{dice.choice(self.urls)}/api/v1/boards/{board}", time.monotonic()
                try:
                    answer = await client.post(f"{url}/commands", json={"base_revision": revision, "command": command})
                    self.outcomes[str(answer.status_code)] += 1
                    if answer.is_success:
                        self.acknowledged.add((board, step, amount))
                        self.times.append(time.monotonic() - started)
                    revision = (answer if answer.is_success else await client.get(url)).json()["revision"]
                except httpx.TransportError:
                    self.outcomes["no answer"] += 1

    async def kill(self, replica: Hosted) -> None:
        """A load balancer would take a few seconds to notice."""
        await asyncio.sleep((self.end - time.monotonic()) / 2)
        replica.process.kill()
        await asyncio.sleep(3)
        self.urls.remove(replica.url)


def stored(database: Database, board: str) -> Iterator[tuple[str, str, int]]:
    """Every amount that the board's history holds."""
    with database.session() as session:
        for entry in entries(session, board):
            for key in (key for key in entry.after if key.startswith(NODE)):
                yield board, key.removeprefix(NODE), json.loads(entry.after[key] or "")["step"]["arguments"]["amount"]


def crowd(home: Path, minutes: float) -> None:
    with contextlib.closing(Postgres()) as postgres, contextlib.ExitStack() as stack:
        os.environ["PLANCANVAS_DATABASE_URL"] = postgres.new_database()
        replicas = [stack.enter_context(running_app(home / name)) for name in "ab"]
        database, users = Database(Settings.load()), [User(f"user{at}@example.com") for at in range(CLIENTS)]
        headers, boards = [bearer(database, user) for user in users], []
        for first in range(0, CLIENTS, TEAM):
            url, body = f"{replicas[0].url}/api/v1/boards", {"plan": plan_of(TEAM)}
            boards.append(httpx.post(url, json=body, headers=headers[first], trust_env=False, timeout=300).json()["id"])
            for guest in users[first + 1 : first + TEAM]:
                Sharing(database.acting_as(users[first])).share(boards[-1], guest.id, "edit")
        people, tls = Crowd([own.url for own in replicas], 60 * minutes), httpx.create_ssl_context()

        async def everyone() -> None:
            editing = (people.edit(headers[at], boards[at // TEAM], f"s{at % TEAM}", tls) for at in range(CLIENTS))
            await asyncio.gather(people.kill(replicas[0]), *editing)

        asyncio.run(everyone())
        kept = {own for board in boards for own in stored(database, board)}
    print(f"{len(people.acknowledged):,} acknowledged, {len(people.acknowledged - kept)} of them lost;")
    print(f"{len(kept - people.acknowledged)} stored without an answer; answers: {dict(people.outcomes)};")
    print(f"a median of {median(people.times):.2f} s, and {quantiles(people.times, n=100)[-1]:.2f} s for 99%.")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, contextlib.closing(ScriptedServer()) as unasked:
        os.environ |= {"OPENAI_BASE_URL": unasked.url, "PLANCANVAS_MODEL": "scripted"}
        if sys.argv[1] == "read":
            reading(Path(home))
        else:
            crowd(Path(home), float(sys.argv[2]) if sys.argv[2:] else 5)


if __name__ == "__main__":
    main()
