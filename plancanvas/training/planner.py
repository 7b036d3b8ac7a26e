"""Fine-tunes a small chat model for the planner, and measures it as the product would run it."""

import contextlib
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace

from plancanvas.domain.boards.board import Board
from plancanvas.engine import Engine
from plancanvas.errors import ModelError, PlancanvasError
from plancanvas.evaluation.answers import Solution, context_of, expected_of
from plancanvas.evaluation.cases import Case, Warn, catalog_names
from plancanvas.evaluation.planning import drafted, offered, passed
from plancanvas.evaluation.scoring import score
from plancanvas.models.conversation import Account, Conversation
from plancanvas.models.embedded import convert
from plancanvas.models.provider import Provider
from plancanvas.planner.planner import PlannerCore, Unusable
from plancanvas.planner.trips.asking import is_about_a_trip
from plancanvas.retrieval.index import Index
from plancanvas.settings import Endpoint, Settings
from plancanvas.training import trial
from plancanvas.training.checkpoints import checkpoint
from plancanvas.training.lessons import Lesson, Recorder, lessons_from
from plancanvas.training.material import Material
from plancanvas.training.order import Order
from plancanvas.training.workshop import Workshop, deliver, workshop

BASE = "HuggingFaceTB/SmolLM2-360M-Instruct"
FEWEST_CASES = 20

_MOST_HELD = 80
_WHAT = "approved plans or cases with different goals"

_Solved = tuple[Case, Solution]


def train_planner(order: Order, material: Material, *, compare: bool = False) -> trial.Report:
    """With `compare`, the report has `in_use`: the figure of the model that the settings name."""
    if order.out.suffix.lower() != ".gguf" or order.out.is_dir():
        raise PlancanvasError(f"The model is one file, whose name ends in .gguf; {order.out} is not such a name.")
    if order.out.exists() and not convert.is_trained(order.out):
        raise PlancanvasError(f"{order.out} is there already, and is no trained model. Name a new file.")
    require_data(material)
    index = Engine(order.settings).index(material.catalog, order.progress)
    solved = list(_solved(material, index, order.warn))
    taught, held = trial.split(solved, lambda pair: pair[0].goal, FEWEST_CASES, _MOST_HELD, _WHAT)
    base = checkpoint(order.base or BASE, order.settings.cache, order.progress)
    convert.require_convertible(base, order.base, "Choose another base.")
    inputs = [order.key, index.catalog.version, [case.more for case, _ in solved], material.repairs]
    with workshop(order.out, inputs, order.progress) as shop:
        own = order.settings.model_copy(update={"cache": shop.folder})  # What it keeps of prompts goes with the rest.
        untrained, trained = shop.folder / "untrained.gguf", shop.folder / "trained.gguf"
        if not untrained.exists():
            convert.whole(base, untrained, order.progress)
        with _planner(index, Endpoint(model=str(untrained)), own) as planner:
            lessons = [*material.repairs, *_lessons(planner, taught, order, shop)]
            trial.require_enough(len(lessons), FEWEST_CASES, "prompts whose right reply the calls settle")
            before = _marks(planner, held, "Measuring before training", shop)
            preamble = planner.model.profile.preamble

        def teach() -> list[float]:
            from plancanvas.training.learning import replies

            return replies.teach(base, lessons, preamble, order.steps, trained, shop)

        losses = shop.kept("taught", teach)
        with _planner(index, Endpoint(model=str(trained)), own) as planner:
            after = _marks(planner, held, "Measuring after training", shop)
        report = trial.report("Wholly right plans", before, after, len(taught), losses)
        report |= {"base": order.base or BASE, "prompts": len(lessons), "repairs": len(material.repairs)}
        if compare:
            with _planner(index, order.settings.endpoint(), order.settings) as planner:
                report["in_use"] = trial.percent(_marks(planner, held, "Measuring the model in use", shop))
            report["adopted"] = report["after"]
            report["verdict"] += f" The model that answers now has {report['in_use']:g}%."
        else:
            report["verdict"] += " That is against its own base; --compare also measures the model that answers now."
        deliver(trained, order.out)
    return report


def require_data(material: Material) -> None:
    """Before anything is downloaded."""
    trial.split(material.cases, lambda case: case.goal, FEWEST_CASES, _MOST_HELD, _WHAT)


def _solved(material: Material, index: Index, warn: Warn) -> Iterator[_Solved]:
    named = catalog_names(material.catalog)
    for case in material.cases:
        try:
            tools = offered(index, case).catalog
            Board.new(case.goal, tools, context_of(case))
            answer = expected_of(case, named) or Solution()
            if unknown := set(answer.called) - tools.keys():
                raise PlancanvasError(f"It calls {min(unknown)}, which is not on offer.")
            yield case, answer
        except PlancanvasError as error:
            warn(f"Case {case.id} is left out. {error}")


@contextlib.contextmanager
def _planner(index: Index, endpoint: Endpoint, settings: Settings) -> Iterator[PlannerCore]:
    """Its model starts when it is first asked."""
    provider = Provider(endpoint, settings)
    try:
        yield PlannerCore(index, Conversation(provider, Account(cap=settings.token_cap)), threading.Event())
    finally:
        provider.stop()


def _is_right(planner: PlannerCore, case: Case, answer: Solution) -> bool:
    planner = replace(planner, index=offered(planner.index, case))
    board = Board.new(case.goal, planner.index.catalog, context_of(case))
    try:
        found, _ = drafted(planner, board)
    except Unusable:
        return False
    return bool(passed({"scores": score(found, answer, planner.index.catalog)}))


def _marks(planner: PlannerCore, held: Sequence[_Solved], activity: str, shop: Workshop) -> list[float]:
    return shop.each(activity, held, lambda pair: float(_is_right(planner, *pair)))


def _lessons(planner: PlannerCore, taught: Sequence[_Solved], order: Order, shop: Workshop) -> list[Lesson]:
    def settled(pair: _Solved) -> list[Lesson]:
        own = replace(planner, index=offered(planner.index, pair[0]))
        return lessons_from(own, planner.index, pair[0].goal, pair[1].calls or ())

    found = shop.each("Working out the right replies", taught, settled)
    trips = [pair for pair in taught if is_about_a_trip(offered(planner.index, pair[0]), pair[0].goal)]
    try:
        found += _rehearsed(planner.index, trips, order.settings, shop) if trips else []
    except ModelError as error:
        order.warn(f"The model will not learn to read trips, as the one in use failed. {error}")
    return [Lesson(*one) for own in found for one in own]


def _rehearsed(index: Index, trips: Sequence[_Solved], settings: Settings, shop: Workshop) -> list[list[Lesson]]:
    """A trip's calls do not settle its replies. Those of the model in use count, where they lead to the right plan."""
    with _planner(index, settings.endpoint().model_copy(update={"size": "small"}), settings) as planner:

        def rehearse(pair: _Solved) -> list[Lesson]:
            recorder = Recorder(planner.model)
            return recorder.lessons if _is_right(replace(planner, model=recorder), *pair) else []

        return shop.each("Planning the trips with the model in use", trips, rehearse)
