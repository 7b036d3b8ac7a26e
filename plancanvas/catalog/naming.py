"""Gives every tool a name that is valid and unique, and that stays the same when other tools come and go."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence

from plancanvas.catalog.report import Report
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values.pointers import canonical

_LONGEST_NAME = 64


def uniquely_named(tools: Sequence[tuple[str, Tool]], report: Report) -> list[tuple[str, Tool]]:
    """Each tool comes and goes with the name of its file. Of two with one name, the first keeps it."""
    named: dict[str, tuple[str, Tool]] = {}
    seen: dict[tuple[object, ...], list[Tool]] = {}
    written = {tool.name for _, tool in tools}  # A name that is valid as written is not given to another tool.
    renamed: dict[tuple[str, str], str] = {}
    for file, tool in tools:
        if tool in (twins := seen.setdefault(_outline(tool), [])):
            report.add(file, "skipped", tool.name, "It is defined twice, the same each time, and is kept once.")
            continue
        twins.append(tool)
        name = next(name for name in _names(tool) if name not in named and (name == tool.name or name not in written))
        if name != tool.name:
            clash = tool.name in named
            why = "Another tool has that name." if clash else "A name has up to 64 letters, digits, _ or -."
            report.add(file, "renamed", f"{tool.name} to {name}", why)
            if not clash or named[tool.name][0] != file:
                renamed[file, tool.name] = name
            tool = tool.changed(name=name, original_name=tool.original_name or tool.name)
        named[name] = file, tool
    return [
        (file, tool.changed(follows=[renamed.get((file, name), name) for name in tool.follows]))
        if any((file, name) in renamed for name in tool.follows)
        else (file, tool)
        for file, tool in named.values()
    ]


def _outline(tool: Tool) -> tuple[object, ...]:
    """Enough to tell most tools of one name apart without comparing their schemas."""
    return tool.name, tool.description, tool.http and tool.http.path, *tool.parameters.get("properties", ())


def _names(tool: Tool) -> Iterator[str]:
    letters = "".join(one for one in unicodedata.normalize("NFKD", tool.name) if not unicodedata.combining(one))
    plain = re.sub(r"[^A-Za-z0-9_-]+", "_", letters)
    if len(plain) <= _LONGEST_NAME and (plain == tool.name or plain.strip("_")):
        yield plain
    # Where the tool lives outlasts a new description, so a newer version of its file gives it the same name.
    home = [tool.name, [tool.http.method, tool.http.path] if tool.http else tool.app]
    content = [*home, tool.app, tool.description, list(tool.inputs.properties)]
    identities = [home] if tool.http or tool.app or plain != tool.name or len(plain) > _LONGEST_NAME else []
    stem = plain[: _LONGEST_NAME - 9].rstrip("_") or "tool"
    for identity in [*identities, content]:
        yield f"{stem}_{_digest(identity)}"
    yield f"{stem}_{_digest(tool.to_json())}"
    yield f"{stem}_{_digest([tool.to_json()])}"


def _digest(identity: object) -> str:
    return hashlib.sha256(canonical(identity).encode()).hexdigest()[:8]
