"""Twenty people in browsers, in pairs on boards of 2,000 candidates, on two replicas and one PostgreSQL.

python -m benchmarks.crowd [MINUTES [DATA]]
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
from pydantic import SecretStr

from application.service import Service
from application.workspace import Workspace
from benchmarks.big_board import measured_board, plain_tools, two_fields
from benchmarks.scale import large_catalog
from plancanvas.settings import Settings
from store.database import User
from tests.browser.driver import App, Screen
from tests.identity import IdentityProvider
from tests.postgres import Postgres
from tests.scripted import ScriptedServer

PAIRS = 10
_ROLES = ("ana", "ben")


@dataclass
class Person:
    name: str
    screen: Any
    step: str
    field: str
    link: str


def _boards(url: str, home: Path) -> list[str]:
    """Of one owner, each shared with a pair."""
    service = Service(Settings(home=home, database_url=SecretStr(url)))
    space, tools = Workspace(service, User("lead@example.com", "lead")), plain_tools(catalog := large_catalog())
    boards = [measured_board(space, catalog, tools, 2000, 200)]
    boards += [space.boards.branch(boards[0]) for _ in range(PAIRS - 1)]
    for number, board in enumerate(boards):
        for role in _ROLES:
            space.sharing.share(board, f"{role}{number}x@example.com", "edit")
    service.close()
    return boards


def _person(browser: Browser, url: str, board: str, name: str, step: str) -> Person:
    screen: Any = Screen(browser.new_page(viewport={"width": 1366, "height": 768}))
    screen.page.set_default_timeout(120_000)
    screen.sign_in(url, name)
    screen.page.goto(f"{url}/board?id={board}")
    screen.root.wait_for()
    screen.until("scene.view.key")
    screen.read(f"store.select(['{step}'])")
    return Person(name, screen, step, two_fields(screen)[step][1], screen.page.url)


def _pair(browser: Browser, apps: list[Any], number: int, board: str) -> tuple[Person, Person]:
    """Two people on one board, each through another replica, and each with a field of their own to edit."""
    one, other = (
        _person(browser, apps[(number + side) % 2].url, board, f"{role}{number}x", f"n{side}")
        for side, role in enumerate(_ROLES)
    )
    return one, other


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
    minutes = float(sys.argv.pop(1)) if sys.argv[1:] else 10  # The next argument is the folder of the data.
    expect.set_options(timeout=120_000)
    with ExitStack() as stack:
        servers = Postgres(), IdentityProvider(), ScriptedServer()
        for server in servers:
            stack.callback(server.close)
        url = servers[0].new_database()
        boards = _boards(url, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        shared = servers[1].settings() | {"PLANCANVAS_DATABASE_URL": url, "OPENAI_BASE_URL": servers[2].url}
        apps = [App(Path(stack.enter_context(tempfile.TemporaryDirectory())), **shared) for _ in range(2)]
        for app in apps:
            stack.callback(app.kill)
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        pairs = [_pair(browser, apps, number, board) for number, board in enumerate(boards)]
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
