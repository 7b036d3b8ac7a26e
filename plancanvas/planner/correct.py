"""Turns a correction of the brief into a proposal that makes the plan follow it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from plancanvas.domain.boards.board import Board, checked_text
from plancanvas.domain.boards.changes import Proposal
from plancanvas.domain.boards.diff import Leeway
from plancanvas.domain.boards.editing import with_arguments, without_steps
from plancanvas.domain.plans.brief import Brief, Trip, brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips.terms import Terms
from plancanvas.domain.values import pointers
from plancanvas.errors import Refused
from plancanvas.planner.brief import read
from plancanvas.planner.draft import proposal_for
from plancanvas.planner.following import without_settled_guesses
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.merging import merged, renamed
from plancanvas.planner.offers import planning
from plancanvas.planner.planner import PlannerCore, today_of
from plancanvas.planner.reading import Reading
from plancanvas.planner.staged.actions import read_actions
from plancanvas.planner.trips.relaying import relaid
from plancanvas.planner.trips.wishes import STANCES, Wishes
from plancanvas.planner.whole.leading import lead

REQUEST = "Follow the corrected brief"


@dataclass(frozen=True)
class Correction:
    trip: Trip | None = None
    """A trip's brief has this, with its facts put right and without the wishes that should go."""
    words: Mapping[str, str] = field(default_factory=dict)
    """Of any other brief, the new words for each need and unplaced part, by its old ones. Empty ones drop it."""
    more: str = ""
    """What the brief lacks."""
    terms: Terms | None = None
    """Of a trip over offers."""


def correct(planner: PlannerCore, board: Board, correction: Correction) -> Proposal:
    """The proposal carries the new brief, even where no step has to change."""
    if (brief := brief_of(board.head)) is None:
        raise Refused("The goal has not been read yet. Use “Suggest” or “Draft a plan” first.")
    if brief.terms and not brief.needs and correction.trip:
        return planning.correct(planner, board, correction.trip, correction.terms, correction.more, REQUEST)
    if brief.trip and correction.trip:
        steps, new, notes = _trip(planner, board, brief, correction.trip, correction.more)
    else:
        steps, new, notes = _words(planner, board, brief, correction)
    proposal = proposal_for(planner.index, board, steps, new, REQUEST, Leeway(asked=lambda _: True), notes)
    return proposal if proposal.changes else proposal.model_copy(update={"brief": new.to_json()})


def _words(
    planner: PlannerCore, board: Board, brief: Brief, correction: Correction
) -> tuple[list[Step], Brief, list[str]]:
    """Only the parts that have changed are read again. A step that keeps its tool keeps its links and other values."""
    steps, notes = list(board.steps), list[str]()
    if not steps:
        steps, brief = merged(board, steps, read(planner, board))
    changed = {old: new.strip() for old, new in correction.words.items() if new.strip() != old.strip()}
    parts = [*(changed.get(part, part) for part in brief.parts), correction.more.strip()]
    needs, unplaced = list(brief.needs), [words for words in brief.unplaced if words not in changed]
    for old, new in [*changed.items(), ("", correction.more.strip())]:
        outdated = {name for need in needs if need.text == old for name in need.steps}
        needs = [need for need in needs if need.text != old]
        reading = (
            _read_part(planner, board, new, [step for step in steps if step.id not in outdated]) if new else Reading()
        )
        unplaced += reading.brief.unplaced or ([new] if new and not reading.steps else [])
        notes += reading.notes
        before = {step.id for step in steps}
        steps, added = merged(board, steps, reading, asked=True, but=outdated)
        heirs: dict[str, str] = {}
        for step in (step for step in steps if step.id not in before):
            earlier = (
                own for own in steps if own.id in outdated and own.tool == step.tool and own.id not in heirs.values()
            )
            if own := next(earlier, None):
                heirs[step.id] = own.id
        steps = without_steps(_inherited(board, steps, heirs), board.catalog, outdated - set(heirs.values()))
        for need in added.needs:
            names = tuple(heirs.get(name, name) for name in need.steps)
            needs.append(need.changed(id=f"added:{next(iter(names), need.id)}", steps=names))
    feeding = {source for step in steps for source in step.needs()}
    idle = {name for need in needs if need.serves for name in need.steps} - feeding
    kept = tuple(need for need in needs if not idle & set(need.steps))
    corrected = (
        ". ".join(part.strip(" .") for part in parts if part) if parts != [*brief.parts, ""] else brief.corrected
    )
    return (
        without_steps(steps, board.catalog, idle),
        brief.changed(needs=kept, unplaced=tuple(unplaced), corrected=corrected),
        notes,
    )


def _read_part(planner: PlannerCore, board: Board, words: str, earlier: list[Step]) -> Reading:
    goal = Source(checked_text(words, "correction"))
    if planner.model.profile.leads:
        return lead(planner, board, goal, within=board.goal)
    return list(read_actions(planner, board, goal, [step for step in earlier if step.tool in board.catalog]))[-1]


def _inherited(board: Board, steps: list[Step], heirs: dict[str, str]) -> list[Step]:
    """Each of the `heirs`, by id, gives its values to the old step whose place it takes."""
    new = {heirs[step.id]: renamed(step, heirs) for step in steps if step.id in heirs}
    kept = [renamed(step, heirs) for step in steps if step.id not in heirs]
    for at, step in enumerate(kept):
        if heir := new.get(step.id):
            given = {name: value for name, value in heir.arguments.items() if not pointers.is_question(value)}
            changed = with_arguments(step, board.catalog[step.tool], step.arguments | given)
            kept[at] = changed.changed(assumed=sorted({*changed.assumed, *heir.assumed}))
    return kept


def _trip(
    planner: PlannerCore, board: Board, brief: Brief, trip: Trip, more: str
) -> tuple[list[Step], Brief, list[str]]:
    assert brief.trip is not None
    trip, notes = without_settled_guesses(brief.trip, trip), []
    if more.strip():
        said = checked_text(more, "wish")
        wishes = Wishes(planner, Source(said), trip, today_of(board)).read(said, STANCES)
        trip = trip.changed(wishes=(*trip.wishes, *wishes))
        notes += [] if wishes else [f"No tool in the catalog does “{said}”."]
    return *relaid(planner, board, board.steps, brief, trip), notes
