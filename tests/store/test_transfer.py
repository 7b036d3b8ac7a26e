import gzip
import json
import os

import pytest
from sqlalchemy import select
from sqlmodel import SQLModel

from plancanvas.domain.commands import Edit
from plancanvas.errors import PlancanvasError
from plancanvas.settings import Settings
from store.conflicts import Author
from store.database import Database
from store.transfer import back_up, restore
from tests.trips import HOTEL, ROOT, trip


def everything(database):
    with database.session() as session:
        return {
            table.name: sorted(map(tuple, session.connection().execute(select(table))), key=repr)
            for table in SQLModel.metadata.sorted_tables
        }


def test_a_backup_restores_every_row_and_only_once(team, backend, request, monkeypatch, tmp_path):
    ana = team("Ana")
    board = ana.create(trip(), {}, "Trip")
    ana.sharing.share(board, "vic@example.com", "view")
    ana.sharing.comment(board, HOTEL, "Fine")
    ana.execute(board, Edit(HOTEL, "/guests", 3), Author("tab"))
    back_up(ana.database, file := tmp_path / "a backup?.db")
    assert file.stat().st_mode & 0o077 == 0
    with pytest.raises(PlancanvasError, match="exists already"):
        back_up(ana.database, file)
    monkeypatch.setenv("PLANCANVAS_HOME", str(tmp_path / "new"))
    if backend == "postgresql":
        monkeypatch.setenv("PLANCANVAS_DATABASE_URL", request.getfixturevalue("postgres").new_database())
    restore(file, new := Database(Settings.load()))
    assert everything(new) == everything(ana.database)
    with pytest.raises(PlancanvasError, match="already, so nothing was copied"):
        restore(file, new)
    with pytest.raises(PlancanvasError, match="not a Plancanvas database"):
        restore(ROOT / "README.md", new)


@pytest.mark.parametrize("backend", ["postgresql"], indirect=True)
def test_one_command_moves_a_home_to_its_new_owner(team, run, tmp_path):
    old = gzip.decompress((ROOT / "tests" / "fixtures" / "database-4.db.gz").read_bytes())
    (tmp_path / "plancanvas.db").write_bytes(old)
    ana = team("Ana")
    result = run("db", "move", "--owner", "Ana@example.com", PLANCANVAS_HOME=str(tmp_path))
    assert json.loads(result.stdout)["boards"] == len(ana.boards.listing()) > 1
    trip_id = next(row.id for row in ana.boards.listing() if row.name.startswith("Four days"))
    ana.boards.undo(trip_id, Author("tab", ana.boards.open(trip_id).revision))
    assert list(ana.presets.listing("profile")) == ["Ana"]
    assert team("Olga").boards.listing() == []
    assert (tmp_path / "plancanvas.db").read_bytes() == old
    wrong = os.environ["PLANCANVAS_DATABASE_URL"].replace("test@", "absent:hunter2secret@")
    failed = run("db", "backup", "b.db", PLANCANVAS_DATABASE_URL=wrong)
    assert (failed.returncode, "absent" in failed.stderr, "hunter2" in failed.stderr) == (2, True, False)
