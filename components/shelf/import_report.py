"""What an import read, renamed, adjusted and skipped, and why."""

import streamlit as st

from components.widgets.sheet import sheet
from components.widgets.text import plain, quiet
from plancanvas.catalog.report import Kind, Report

_LISTED: tuple[Kind, ...] = ("skipped", "renamed", "adjusted")
_MOST_FILES = 6


def import_report(report: Report, height: int, noun: str = "Tool") -> None:
    for failure in report.of("failed"):
        st.error(plain(failure.why))
    read = report.of("read")
    entries = [entry for kind in _LISTED for entry in report.of(kind)]
    if len(read) > _MOST_FILES:
        entries += read
    else:
        with st.container(gap=None):
            for entry in read:
                quiet(f"{entry.file}: {entry.why}")
    counts = [f"{len(found):,} {kind}" for kind in _LISTED if (found := report.of(kind))]
    if counts or read:
        quiet(", ".join(counts) + "." if counts else "Nothing was skipped, renamed or adjusted.")
    if entries:
        rows = [{"What": one.kind, noun: one.subject, "Why": one.why, "File": one.file} for one in entries]
        sheet(rows, height if len(rows) > 6 else "auto", "", What=70, Why=470, File=170, **{noun: 190})
