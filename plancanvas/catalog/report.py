"""What an import read, renamed, adjusted and skipped, and why."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from plancanvas.domain.values import wording

Kind = Literal["failed", "read", "skipped", "renamed", "adjusted"]

_MOST_NAMED = 5


@dataclass(frozen=True)
class ReportEntry:
    file: str
    kind: Kind
    subject: str
    """The tool, operation or row; empty for the file as a whole."""
    why: str


@dataclass
class Report:
    entries: list[ReportEntry] = field(default_factory=list)

    def add(self, file: str, kind: Kind, subject: str, why: str) -> None:
        self.entries.append(ReportEntry(file, kind, wording.clip(subject, 200), wording.clip(why, 600)))

    def of(self, kind: Kind) -> list[ReportEntry]:
        return [entry for entry in dict.fromkeys(self.entries) if entry.kind == kind]

    def warnings(self) -> Iterator[str]:
        """A line for each tool that was skipped or renamed, and one for each kind of adjustment."""
        for entry in [*self.of("skipped"), *self.of("renamed")]:
            yield f"{entry.file}: {entry.kind} {entry.subject}. {entry.why}".removeprefix(": ")
        alike: dict[tuple[str, str], list[str]] = {}
        for entry in self.of("adjusted"):
            alike.setdefault((entry.file, entry.why), []).extend(filter(None, [entry.subject]))
        for (file, why), subjects in alike.items():
            more = f" and {len(subjects) - _MOST_NAMED:,} more" if len(subjects) > _MOST_NAMED else ""
            yield f"{file}: {why}" + (f" ({', '.join(subjects[:_MOST_NAMED])}{more})" if subjects else "")
