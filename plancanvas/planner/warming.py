"""Has the embedded model read the fixed start of each prompt before anyone waits for it."""

from plancanvas.models.chat import Request
from plancanvas.planner.planner import Planner, messages_of
from plancanvas.planner.trips.labels import labels_in, menu_of
from plancanvas.planner.trips.route import ways_in

_FOR_TRIPS = ("read_route", "read_party", "read_wishes", "label_wish", "read_stops", "is_arranged")
_FOR_ALL = ("read_actions", "pick_tools", "fits", "fill", "read_instruction", "fill_change", "tailor")
_UNFIXED = (
    "goal",
    "wish",
    "tools",
    "more",
    "arguments",
    "plan",
    "instruction",
    "facts",
    "words",
    "about",
    "actions",
    "action",
    "tool",
)


def warm_up(planner: Planner) -> None:
    profile, catalog = planner.model.profile, planner.index.catalog
    if profile.leads or profile.dialect != "grammar":
        return
    ways = ways_in(catalog)
    values = dict.fromkeys(_UNFIXED, ".") | {"ways": ", ".join(ways), "menu": menu_of(labels_in(catalog))}
    for name in (*(_FOR_TRIPS if ways else ()), *_FOR_ALL):
        planner.model.ask(Request(name, messages_of(name, **values), max_tokens=1, fresh=True), planner.cancel)
