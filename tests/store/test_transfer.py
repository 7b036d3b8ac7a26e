import gzip
import json
import os

import pytest
from sqlalchemy import select
from sqlmodel import SQLModel

import plancanvas
from plancanvas.domain.boards.commands import Edit
from plancanvas.errors import PlancanvasError
from plancanvas.settings import Settings
from store.activity import note_approval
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


def test_a_backup_with_no_board_is_restored_once_also_gzipped_and_nothing_is_written_beside_it(team, tmp_path):
    other = Database(Settings.model_construct(home=tmp_path / "other"))
    note_approval(other, None, plancanvas.approve(trip().plan, "Ana"))
    (tmp_path / "shelf").mkdir()
    back_up(other, file := tmp_path / "shelf/b.db")
    assert file.read_bytes()[18] == 1  # SQLite's mark of a file with no log.
    (packed := file.with_suffix(".db.gz")).write_bytes(gzip.compress(file.read_bytes()))
    database = team("Ana").database
    assert restore(packed, database)["events"] == 1
    with pytest.raises(PlancanvasError, match="holds these events already"):
        restore(file, database)
    assert sorted(file.parent.iterdir()) == [file, packed]
    packed.write_bytes(packed.read_bytes()[:-30])
    with pytest.raises(PlancanvasError, match="not a Plancanvas database"):
        restore(packed, database)


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
def test_a_mistyped_home_and_a_cut_off_database_are_not_backed_up(run, tmp_path):
    assert "There is no database in" in run("db", "backup", "b.db").stderr
    whole = gzip.decompress((ROOT / "tests" / "fixtures" / "database-4.db.gz").read_bytes())
    (tmp_path / "plancanvas.db").write_bytes(whole[: len(whole) // 2])
    assert "The file is damaged" in run("db", "backup", "b.db", PLANCANVAS_HOME=str(tmp_path)).stderr
    assert not (tmp_path / "b.db").exists()


def test_a_backup_named_gz_is_gzipped_and_private(team, tmp_path):
    ana = team("Ana")
    ana.create(trip(), {}, "Trip")
    saved = back_up(ana.database, file := tmp_path / "all.db.gz")
    assert (gzip.decompress(file.read_bytes())[:6], file.stat().st_mode & 0o077) == (b"SQLite", 0)
    assert restore(file, Database(Settings(home=tmp_path / "other", database_url=""))) == saved
