"""The tables. A change here needs a new file in `migrations/versions`."""

from datetime import UTC, datetime, timedelta

from sqlmodel import Field, Index, SQLModel, UniqueConstraint


def now(later: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) + later).isoformat(timespec="microseconds")


class CatalogRow(SQLModel, table=True):
    """One version of a catalog. It never changes, so a board keeps the tools that it was made with."""

    __tablename__ = "catalogs"
    owner: str = Field(primary_key=True)
    version: str = Field(primary_key=True)
    tools: str


class ShelfRow(SQLModel, table=True):
    """A catalog that the user keeps under a name."""

    __tablename__ = "shelf"
    owner: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    name: str
    imported: str
    """The version that was read from its files."""
    version: str
    """The same with the user's descriptions, which are in `edits`. Of a sheet, that holds what its headings mean."""
    tool_count: int
    edits: str = "{}"
    report: str = "[]"
    updated_at: str = Field(default_factory=now)
    deleted_at: str | None = None


class UsageRow(SQLModel, table=True):
    """Goals that used the tools of one catalog on the shelf, from one source: a file, a board or a model."""

    __tablename__ = "usage"
    owner: str = Field(primary_key=True)
    shelf: str = Field(primary_key=True)
    source: str = Field(primary_key=True)
    label: str
    goal_count: int
    goals: str
    updated_at: str = Field(default_factory=now)


class AuditRow(SQLModel, table=True):
    """The last audit of a catalog on the shelf."""

    __tablename__ = "audits"
    owner: str = Field(primary_key=True)
    shelf: str = Field(primary_key=True)
    catalog: str
    """The version that was audited."""
    content: str


class LandRow(SQLModel, table=True):
    __tablename__ = "lands"
    owner: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    fit_of: str = Field(index=True)
    """The tools and the embedding model that this is the UMAP fit of; empty for any other land."""
    content: str


class BoardRow(SQLModel, table=True):
    __tablename__ = "boards"
    id: str = Field(primary_key=True)
    owner: str = Field(index=True)
    name: str
    catalog: str
    """The version that it began with. Its part "catalog", if it has one, says which it has now."""
    family: str | None = None
    """For a branch, the board that it and its siblings go back to."""
    revision: int = 0
    updated_at: str = Field(default_factory=now)
    deleted_at: str | None = None


class PartRow(SQLModel, table=True):
    """A piece of a board as it is now. A removed piece keeps its row, without content."""

    __tablename__ = "parts"
    __table_args__ = (
        UniqueConstraint("board", "key", name="one_row_a_part"),
        Index("parts_by_revision", "board", "revision"),
    )
    id: int | None = Field(default=None, primary_key=True)
    owner: str
    board: str = Field(foreign_key="boards.id")
    key: str
    content: str | None
    revision: int
    author: str


class ChangeRow(SQLModel, table=True):
    """What one command replaced and with what. Neighbours in one batch are undone together."""

    __tablename__ = "changes"
    board: str = Field(foreign_key="boards.id", primary_key=True)
    revision: int = Field(primary_key=True)
    owner: str
    label: str
    batch: str
    parts: str
    undone: bool = False
    maker: str | None = None
    """Who gave the command. None is the board's owner."""
    at: str | None = Field(default_factory=now)
    """None where an older version stored it."""
    program: str | None = None
    """The token or agent through which it was given."""


class ApprovalRow(SQLModel, table=True):
    """A plan as it was approved, with the revision that the approval made and the version of the catalog."""

    __tablename__ = "approvals"
    board: str = Field(foreign_key="boards.id", primary_key=True)
    revision: int = Field(primary_key=True)
    catalog: str
    by: str
    at: str
    plan: str
    undone: bool = False


class ReviewRow(SQLModel, table=True):
    """A program's latest wish that a person look at a board. An approval at a later revision answers it."""

    __tablename__ = "reviews"
    board: str = Field(foreign_key="boards.id", primary_key=True)
    revision: int
    program: str
    note: str
    plan: str
    """As the program meant it."""
    at: str = Field(default_factory=now)
    comment: str | None = None
    """With which a person sent it back."""


class ErrandRow(SQLModel, table=True):
    """The model's latest work on a board for a program, which may ask any replica how it went."""

    __tablename__ = "errands"
    board: str = Field(foreign_key="boards.id", primary_key=True)
    activity: str
    alive_until: str | None
    """None once it has ended."""
    error: str = ""
    notes: str = "[]"


class TokenRow(SQLModel, table=True):
    __tablename__ = "tokens"
    owner: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    hash: str = Field(unique=True, index=True)
    scope: str
    owner_name: str
    created_at: str = Field(default_factory=now)
    expires_at: str | None = None
    used_at: str | None = None


class ShareRow(SQLModel, table=True):
    __tablename__ = "shares"
    board: str = Field(foreign_key="boards.id", primary_key=True)
    guest: str = Field(primary_key=True, index=True)
    role: str


class CommentRow(SQLModel, table=True):
    __tablename__ = "comments"
    id: int | None = Field(default=None, primary_key=True)
    board: str = Field(foreign_key="boards.id", index=True)
    owner: str
    name: str
    step: str
    text: str
    at: str = Field(default_factory=now)


class EvaluationRow(SQLModel, table=True):
    __tablename__ = "evaluations"
    id: str = Field(primary_key=True)
    owner: str = Field(index=True)
    name: str
    catalog: str
    at: str = Field(default_factory=now)
    finished: bool = False


class EvaluationLineRow(SQLModel, table=True):
    __tablename__ = "evaluation_lines"
    evaluation: str = Field(foreign_key="evaluations.id", primary_key=True)
    number: int = Field(primary_key=True)
    content: str


class ExchangeRow(SQLModel, table=True):
    """One exchange with a model. The database refuses to change these rows, or to delete them before their time."""

    __tablename__ = "exchanges"
    id: int | None = Field(default=None, primary_key=True)
    owner: str
    board: str | None = Field(index=True)
    at: str = Field(default_factory=now)
    purpose: str
    model: str
    prompt_hash: str
    reply: str
    outcome: str
    prompt_tokens: int
    reply_tokens: int
    seconds: float
    cost: str | None = None
    program: str | None = None


class PresetRow(SQLModel, table=True):
    __tablename__ = "presets"
    owner: str = Field(primary_key=True)
    kind: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    content: str


class MemoryRow(SQLModel, table=True):
    """A cached reply or output. Any row may be deleted at any time."""

    __tablename__ = "memory"
    owner: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    content: str
    at: str = Field(default_factory=now, index=True)


class RunRow(SQLModel, table=True):
    __tablename__ = "runs"
    id: str = Field(primary_key=True)
    owner: str
    board: str | None = Field(index=True)
    plan: str
    """A hash of the calls that it began with."""
    at: str = Field(default_factory=now)
    alive_until: str | None = None
    """Pushed on by the replica that is carrying it out, so that the others can tell it from one that died."""


class RunStepRow(SQLModel, table=True):
    __tablename__ = "run_steps"
    run: str = Field(foreign_key="runs.id", primary_key=True)
    step: str = Field(primary_key=True)
    owner: str
    result: str


class EventRow(SQLModel, table=True):
    """A run, call, confirmation, approval, rating, or a program's deed. Like an exchange, it is never changed."""

    __tablename__ = "events"
    id: int | None = Field(default=None, primary_key=True)
    owner: str
    board: str | None
    at: str = Field(default_factory=now, index=True)
    kind: str
    subject: str
    outcome: str
    detail: str
    seconds: float = 0
    cost: float = 0
    program: str | None = None


class RetentionRow(SQLModel, table=True):
    __tablename__ = "retention"
    owner: str = Field(primary_key=True)
    days: int | None
    cutoff: str
    """The rows of the logs that are older than this may be deleted."""
