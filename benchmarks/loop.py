"""A loop of reads against a server in another process, beside a bare httpx script with the same concurrency.

python -m benchmarks.loop
"""

import asyncio
import json
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import httpx

from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.tools.tool import Tool
from plancanvas.execution.connections import CallLimits, Connections
from plancanvas.execution.permissions import Permissions
from plancanvas.execution.runner import Runner
from plancanvas.settings import Settings
from store.database import Database
from store.runs import StoredJournal

AT_ONCE, ROUNDS = 16, 7


def bare(url: str, count: int, *, shared: bool) -> list[Any]:
    """With one client, as most would write it; or with one for each worker, which is faster."""
    outputs: list[Any] = [None] * count

    async def everything() -> None:
        numbers, tls = iter(range(count)), httpx.create_ssl_context()
        clients = [httpx.AsyncClient(verify=tls, trust_env=False) for _ in range(1 if shared else AT_ONCE)]

        async def work(client: httpx.AsyncClient) -> None:
            for number in numbers:
                outputs[number] = (await client.get(f"{url}/things/{number}")).json()

        await asyncio.gather(*(work(clients[at % len(clients)]) for at in range(AT_ONCE)))
        await asyncio.gather(*(client.aclose() for client in clients))

    asyncio.run(everything())
    return outputs


def looped(url: str, count: int, database: Database) -> list[Any]:
    """As the command line runs it, with each call written down and logged."""
    http = {"method": "GET", "server": url, "path": "/things/{id}", "slots": {"id": {"place": "path", "name": "id"}}}
    parameters = {"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]}
    tool = Tool.model_validate({"name": "get", "effect": "read", "parameters": parameters, "http": http})
    step = {"id": "get", "tool": "get", "for_each": list(range(count)), "arguments": {"id": {"$item": ""}}}
    plan, journal = (
        (own := Plan.model_validate({"format": "plancanvas/2", "steps": [step]})),
        StoredJournal.new(database, own),
    )
    connections = Connections(limits=CallLimits(at_once=AT_ONCE, items=count))
    with journal.held():
        run = Runner(plan, {"get": tool}, connections, Permissions(["127.0.0.1"]), journal=journal).run()
    return list(run.steps[0].output)


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        database, file = Database(Settings(home=Path(folder))), Path(folder) / "records.json"
        file.write_text(json.dumps({f"/things/{n}": [{"id": n, "text": f"{n:>1000}"}] for n in range(4000)}))
        command = [sys.executable, "-m", "benchmarks.collections_server", str(file), "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = server.stdout.readline().strip() if server.stdout else ""
                assert looped(url, 1000, database) == bare(url, 1000, shared=True)
                ways = {
                    "bare, one client": lambda: bare(url, 1000, shared=True),
                    "bare, a client each": lambda: bare(url, 1000, shared=False),
                    "the loop": lambda: looped(url, 1000, database),
                }
                rounds = [[_seconds(work) for work in ways.values()] for _ in range(ROUNDS)]
                for name, times in zip(ways, zip(*rounds, strict=True), strict=True):
                    print(f"1,000 reads, {name}: {median(times):.2f} s")
                for count in (1000, 2000, 4000):
                    tracemalloc.start()
                    looped(url, count, database)
                    print(f"{count:,} outputs of 1 kB: {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB at most")
                    tracemalloc.stop()
            finally:
                server.kill()


if __name__ == "__main__":
    main()
