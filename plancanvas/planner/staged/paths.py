"""Mends the paths of files and folders that a small model writes."""

import re
from pathlib import PurePosixPath
from typing import Any

from plancanvas.domain.tools.tool import Tool
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.staged.form import ASKED_FOR
from plancanvas.retrieval.text import words

FILE_NAME = re.compile(r"(?<![\w/@.-])\w[\w.-]+\.[a-z]\w{1,4}\b(?![@/])")


def with_typed_names(written: dict[str, Any], goal: Source) -> dict[str, Any]:
    """The model may put the folder's name before a file's, as in /archive/2026/2026.budget.xlsx."""
    return written | {
        name: str(path.with_name(typed))
        for name, path in _paths_in(written).items()
        for typed in FILE_NAME.findall(goal.text)
        if path.name not in goal.text and path.name in (f"{path.parent.name}{joint}{typed}" for joint in "._-")
    }


def folders_of(tool: Tool, taken_over: dict[str, Any], goal: Source) -> dict[str, str]:
    """For "that folder", the model gives a look at a folder the path of an earlier call's file."""
    if tool.effect == "write" or not {"directory", "folder"} & set(words(tool.name)):
        return {}
    paths = _paths_in(taken_over)
    return {name: str(path.parent) for name, path in paths.items() if path.suffix[2:] and str(path) not in goal.text}


def into_folders(planner: PlannerCore, written: dict[str, Any], goal: Source) -> dict[str, Any]:
    """A file that goes from one path to a folder keeps its name there."""
    paths = list(_paths_in(written).items())
    if [bool(path.suffix) for _, path in paths] != [True, False]:
        return written
    (_, file), (name, folder) = paths
    is_folder = planner.says(goal.text, f"Is {folder} a folder?", ASKED_FOR)
    return written | {name: str(folder / file.name)} if is_folder else written


def _paths_in(arguments: dict[str, Any]) -> dict[str, PurePosixPath]:
    return {name: PurePosixPath(own) for name, own in arguments.items() if isinstance(own, str) and own[:1] == "/"}
