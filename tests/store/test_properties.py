"""No sequence of commands or model replies breaks a lock, makes a cycle or defeats undo."""

import contextlib
import json
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from plancanvas.checks.approval import Approve
from plancanvas.checks.validate import validate
from plancanvas.domain.boards import commands
from plancanvas.domain.plans.graph import Link
from plancanvas.domain.values import pointers
from plancanvas.errors import ModelError, Refused
from plancanvas.models.profiles import Profile
from plancanvas.models.replies import read_reply
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.refine import refine
from store.conflicts import Author
from tests.trips import trip

ME = Author("me")
names = st.sampled_from(list(trip().nodes))
fields = st.sampled_from(
    ["/date", "/city", "/guests", "/offer_id", "/traveller_name", "/contact/email", "/amenities/0"]
)
paths = st.sampled_from(["/offers/0/id", "/stays/0/name", "/confirmation", ""])
references = st.fixed_dictionaries({"$from": names | st.integers(0, 1), "path": paths})
values = st.sampled_from(["2027-05-13", "Porto", "pool", 3, None, [], {}, {"$ask": "Who?"}]) | references
links = st.builds(Link, names, names, st.none() | fields, paths)
some = st.lists(names, min_size=1, max_size=2).map(tuple)
by_hand = st.one_of(
    st.builds(commands.Lock, names, st.just("") | fields, st.just(True)),
    st.builds(commands.Lock, names, st.just("") | fields, st.booleans()),
    st.builds(commands.Edit, names, fields, values | st.just(pointers.MISSING)),
    st.builds(commands.Connect, links),
    st.builds(commands.Connect, st.builds(Link, names, names)),
    st.builds(commands.Disconnect, links),
    st.builds(commands.Swap, names, names),
    *(
        st.builds(command, some)
        for command in (commands.AddToPlan, commands.TakeOut, commands.Reject, commands.Restore)
    ),
    st.just(Approve("Ana")),
)
written_steps = st.fixed_dictionaries(
    {
        "id": names,
        "tool": st.sampled_from(["search_flights", "book_flight", "search_stays", "search_tours", "nothing"]),
        "arguments": st.dictionaries(
            fields.map(lambda pointer: pointer[1:]),
            values | values.map(json.dumps) | st.fixed_dictionaries({"$from": names, "path": paths}),
            max_size=3,
        ),
    },
    optional={"after": st.lists(names, max_size=2), "locked": st.just([]), "starts": values, "price": values},
)
revisions = st.fixed_dictionaries(
    {"changed": st.lists(written_steps, max_size=4), "removed": st.lists(names, max_size=2)}
)
by_model = st.tuples(revisions, st.none() | some, st.sampled_from(["Remove it", "Link it", None]))


def answering(index, written):
    reply = read_reply({"choices": [{"message": {"content": json.dumps(written)}}]})
    return PlannerCore(index, SimpleNamespace(profile=Profile(), delegates=False, ask=lambda *_: reply))


def test_locks_order_and_undo_hold_whatever_happens(reopen, index, backend):
    boards = reopen()

    @settings(max_examples=120 if backend == "sqlite" else 30)
    @given(st.lists(by_hand | by_model | by_model, min_size=4, max_size=12))
    def check(moves):
        name = boards.create("Trip", trip())
        history = [boards.open(name)]

        def execute(command, scope=None):
            before = history[-1].board
            boards.execute(name, command, ME)
            if (now := boards.open(name)).revision != history[-1].revision:
                history.append(now)
            for step in before.steps:
                kept = now.board.nodes[step.id].step
                assert isinstance(command, commands.Lock) or kept.locked == step.locked
                assert scope is None or step.id in scope or (kept == step and step.id in now.board.order)
                for lock in step.locked:
                    assert step.id in now.board.order
                    assert pointers.get(kept.arguments, lock) == pointers.get(step.arguments, lock)
            errors = {found.code for found in validate(now.board.plan, now.board.catalog) if found.level == "error"}
            assert errors <= {"open"}

        for move in moves:
            with contextlib.suppress(Refused, ModelError):
                if isinstance(move, tuple):
                    written, scope, instruction = move
                    proposal = refine(answering(index, written), history[-1].board, instruction, scope)
                    execute(commands.Propose(proposal))
                    execute(commands.Accept({change.key for change in proposal.changes}), scope)
                else:
                    execute(move)
        for earlier in reversed(history[:-1]):
            boards.undo(name, ME)
            assert boards.open(name).board == earlier.board
        for later in history[1:]:
            boards.redo(name, ME)
            assert boards.open(name).board == later.board

    check()
