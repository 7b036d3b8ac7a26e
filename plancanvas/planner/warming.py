"""Has the embedded model read the fixed start of each prompt before anyone waits for it."""

from collections import defaultdict
from collections.abc import Callable

from plancanvas.models.chat import Request
from plancanvas.planner.instructions.revising import prompt_for
from plancanvas.planner.planner import PlannerCore, messages_of
from plancanvas.planner.trips.labels import labels_in, menu_of
from plancanvas.planner.trips.layout import ways_in

_FOR_TRIPS = (
    "read_route",
    "read_place",
    "read_detail",
    "read_party",
    "read_wishes",
    "read_stops",
    "is_arranged",
    "read_way",
    "serves",
    "is_a_need",
    "read_nights",
    "read_order",
    "read_company",
    "read_topics",
)
_FOR_ALL = ("read_actions", "pick_tools", "fits", "fill", "link_result", "read_name", "check_goal")
_FOR_CHANGES = ("answers", "read_part", "fill_change", "rewrite", "tailor", "follows", "pick_app", "suits")
_FOR_OFFERS = ("read_terms", "is_meant", "read_edit")


def warm_up(
    planner: PlannerCore,
    give_way: Callable[[], None] = lambda: None,
    is_needed: Callable[[Request], bool] = lambda _: True,
) -> None:
    profile, catalog = planner.model.profile, planner.index.catalog
    if profile.leads or profile.dialect != "grammar":
        return
    ways = ways_in(catalog)
    values = defaultdict(str, ways=", ".join(ways), menu=menu_of(labels_in(catalog)))
    for name in (*_FOR_TRIPS * bool(ways), *_FOR_ALL, prompt_for(catalog), *_FOR_CHANGES, *_FOR_OFFERS * bool(ways)):
        if is_needed(request := Request(name, messages_of(name, values), max_tokens=1, fresh=True)):
            give_way()
            planner.model.ask(request, planner.cancel)
