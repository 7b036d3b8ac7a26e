"""Twenty people in browsers, on two replicas and one PostgreSQL, against a scripted model.

python -m benchmarks.crowd [MINUTES]
"""

import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import psutil
import psycopg
from playwright.sync_api import Browser, expect, sync_playwright

from tests.browser.driver import App, Screen
from tests.identity import IdentityProvider
from tests.postgres import Postgres
from tests.scripted import GOAL, ScriptedServer
from tests.trips import FLIGHT, HOTEL

PAIRS = 10


@dataclass
class Person:
    name: str
    screen: Any
    step: str
    field: str
    link: str = ""


def _pair(browser: Browser, apps: list[Any], number: int) -> tuple[Person, Person]:
    """Two people on one board, each through another replica, and each with a field of their own to edit."""
    owner, guest = (
        Person(f"{role}{number}x", Screen(browser.new_page(viewport={"width": 1366, "height": 768})), step, field)
        for role, step, field in (("owner", HOTEL, "City"), ("guest", FLIGHT, "From"))
    )
    urls = [apps[(number + side) % 2].url for side in (0, 1)]
    for person, url in zip((owner, guest), urls, strict=True):
        person.screen.page.set_default_timeout(120_000)
        person.screen.sign_in(url, person.name)
    owner.screen.start(urls[0], f"{GOAL}, says {owner.name}")
    owner.screen.sees("24 candidates ·")
    owner.screen.share(f"{guest.name}@example.com", "Can edit")
    owner.link = owner.screen.page.url
    guest.screen.page.goto(owner.link.replace(*urls))
    for person in (owner, guest):
        person.screen.until("scene.view.key")
        person.screen.pick(person.step)
    return owner, guest


def _round(pairs: list[tuple[Person, Person]], number: int) -> list[float]:
    """Everyone edits, and nobody waits for that before the next does. Then each must see their partner's edit."""
    people = [person for pair in pairs for person in pair]
    for person in people:
        box = person.screen.box(person.field)
        box.fill(f"{person.name} {number}.")
        box.press("Enter")
    start, delays = time.monotonic(), []
    for pair in pairs:
        for person, other in (pair, pair[::-1]):
            person.screen.until(f"scene.nodes.get('{other.step}').title.includes('{other.name} {number}.')")
            delays.append(time.monotonic() - start)
            seen = person.screen.page.content() + person.screen.read("JSON.stringify(scene.data)")
            assert not [one.name for one in people if one not in pair and one.name in seen]
    return delays


def main() -> None:
    minutes = float(sys.argv[1]) if sys.argv[1:] else 10
    expect.set_options(timeout=120_000)
    with ExitStack() as stack:
        servers = Postgres(), IdentityProvider(), ScriptedServer()
        for server in servers:
            stack.callback(server.close)
        url = servers[0].new_database()
        shared = servers[1].settings() | {"PLANCANVAS_DATABASE_URL": url, "OPENAI_BASE_URL": servers[2].url}
        apps = [App(Path(stack.enter_context(tempfile.TemporaryDirectory())), **shared) for _ in range(2)]
        for app in apps:
            stack.callback(app.kill)
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        pairs = [_pair(browser, apps, number) for number in range(PAIRS)]
        start, rounds, delays = time.monotonic(), 0, list[float]()
        while (passed := (time.monotonic() - start) / 60) < minutes:
            delays += _round(pairs, rounds := rounds + 1)
            memory = (psutil.Process(app.process.pid).memory_info().rss / 1e6 for app in apps)
            print(f"{passed:.1f} min, round {rounds}:", *(f"{size:.0f} MB" for size in memory), flush=True)
        for (_, stranger), (owner, _) in zip(pairs, pairs[1:] + pairs[:1], strict=True):
            stranger.screen.page.goto(owner.link)
            stranger.screen.sees("There is no board at this address")
        with psycopg.connect(url) as database:
            ((stored,),) = database.execute("SELECT count(*) FROM changes WHERE label = 'Edit'")
    print(f"{2 * PAIRS * rounds} edits made, {stored} stored, and none seen by a stranger")
    print(f"After a round's last edit, all were seen within {max(delays):.1f} s (median {median(delays):.1f})")


if __name__ == "__main__":
    main()
