"""The examples in the docs, and a way to run their commands in this process, where the model can be replaced."""

import contextlib
import glob
import re
import shlex
import tempfile
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from typer.testing import CliRunner

from cli import terminal
from cli.main import app
from plancanvas.engine import Engine
from plancanvas.planner.planner import PlannerCore
from plancanvas.recent import Recent
from tests.trips import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Example(NamedTuple):
    doc: str
    language: str
    text: str

    def commands(self):
        """The words of each line, without its comment."""
        return [shlex.split(re.sub(r"\s#\s.*", "", line)) for line in self.text.splitlines()]


EXAMPLES = [
    Example(path.stem, *found)
    for path in DOCS
    for found in re.findall(r"^```(\w*)\n(.*?)^```", path.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
]
WITH_THE_MODEL = [
    own for own in EXAMPLES if own.doc == "python" or (own.language == "sh" and own.text.startswith("plancanvas plan "))
]


def examples_in(doc, language):
    found = [own for own in EXAMPLES if (own.doc, own.language) == (doc, language)]
    assert found
    return found


def command(words):
    """Runs a `plancanvas` line as a shell would, with its patterns and its redirection."""
    words, out = (words[1:-2], words[-1]) if words[-2:-1] == [">"] else (words[1:], None)
    words = [own for word in words for own in (glob.glob(word) if "*" in word else [word])]  # noqa: PTH207
    with mock.patch.object(terminal, "_opened", Recent(1)):
        result = CliRunner().invoke(app, words, catch_exceptions=False)
    if out:
        Path(out).write_text(result.stdout, encoding="utf-8")
    return result


class _NewYear(datetime):
    @classmethod
    def now(cls, zone=None):
        return cls(2027, 1, 4, tzinfo=zone)


def results_with(model, example):
    """The text of each file that the example writes and, under "", what it prints."""
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        mock.patch.dict("os.environ", PLANCANVAS_HOME=str(Path(folder, "home"))),
        mock.patch.object(Engine, "planner", lambda _, index, *rest: PlannerCore(index, model)),
        mock.patch("plancanvas.planner.planner.datetime", _NewYear),
    ):
        printed = []
        if example.language == "python":
            exec(example.text, {"print": printed.append})
        for words in example.commands() if example.language == "sh" else ():
            result = command(words)
            assert result.exit_code == 0, result.stderr
            printed.append(result.stdout)
        return {path.name: path.read_text(encoding="utf-8") for path in Path().glob("*.*")} | {"": printed[-1]}
