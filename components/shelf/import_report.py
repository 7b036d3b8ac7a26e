"""What an import read, renamed, adjusted and skipped, and why."""

import streamlit as st

from components.widgets.sheet import sheet
from components.widgets.text import plain, quiet, table
from plancanvas.catalog.report import Kind, Report

_LISTED: tuple[Kind, ...] = ("skipped", "renamed", "adjusted")
_MOST_FILES, _MOST_IN_FULL = 6, 8
_ROOM_FOR_WHY = 60


def import_report(report: Report, height: int, noun: str = "Tool") -> None:
    for failure in report.of("failed"):
        st.error(plain(failure.why))
    read = report.of("read")
    entries = [entry for kind in _LISTED for entry in sorted(report.of(kind), key=lambda own: not own.subject)]
    if len(read) > _MOST_FILES:
        entries += read
    else:
        with st.container(gap=None):
            for entry in read:
                quiet(f"{entry.file}: {entry.why}")
    counts = [f"{len(found):,} {kind}" for kind in _LISTED if (found := report.of(kind))]
    if counts or read:
        quiet(", ".join(counts) + "." if counts else "Nothing was skipped, renamed or adjusted.")
    several = len({one.file for one in (*read, *entries)}) > 1
    rows = [
        {"What": one.kind, noun: one.subject, "Why": one.why} | ({"File": one.file} if several else {})
        for one in entries
    ]
    if len(rows) > _MOST_IN_FULL:
        picked = sheet(
            rows, height - _ROOM_FOR_WHY, f"report {noun} {height}", What=70, Why=470, File=170, **{noun: 190}
        )
        quiet(rows[picked or 0]["Why"])
    elif rows:
        table(rows)
