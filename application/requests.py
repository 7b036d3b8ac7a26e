"""Answers a tab's requests, which are JSON: actions, which change something, and look-ups, which do not."""

import inspect
import logging
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from application.actions import Actions
from application.jobs import UNEXPECTED
from application.tab import Tab
from application.views import brief, costs, days, flow, history, inspecting, menus, output, results, rules, run, trips
from plancanvas.domain.plans.plan_file import first_problem
from plancanvas.errors import PlancanvasError
from store.conflicts import Stale

LONGEST_REQUEST = 5_000_000

_checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True, defer_build=True))
_ACTIONS = {name: _checked(own) for name, own in inspect.getmembers(Actions, inspect.isfunction) if name[0] != "_"}
_LOOKUPS = {
    own.__name__: _checked(own)
    for own in (
        *(brief.served_parts, costs.costs, days.days, days.forecast_days, history.history),
        *(inspecting.link_options, inspecting.look_alike, inspecting.swaps, inspecting.when, inspecting.zones),
        *(menus.branches, menus.catalogs, menus.guests, menus.presets),
        *(flow.fillers, flow.lists, flow.matches, flow.paging, results.results, results.runs, run.dry_run, run.items),
        *(trips.alternatives, trips.trips),
        *(menus.search, menus.tools, output.feeds, output.output, rules.hits, rules.rule_line, rules.rule_subjects),
    )
}


def act(tab: Tab, request: Mapping[str, Any]) -> dict[str, Any]:
    return _answer(tab, _ACTIONS.get(str(request.get("do"))), Actions(tab), request)


def look_up(tab: Tab, request: Mapping[str, Any]) -> dict[str, Any]:
    return _answer(tab, _LOOKUPS.get(str(request.get("ask"))), tab, request)


def _answer(tab: Tab, function: Callable[..., Any] | None, first: object, request: Mapping[str, Any]) -> dict[str, Any]:
    """The "result", or an "error" in words. With "stale", the same request on a newer revision would be carried out."""
    reply, arguments = {"id": request.get("id")}, request.get("with", {})
    if function is None or not isinstance(arguments, dict):
        return reply | {"error": "Plancanvas does not know that request. Reload the page."}
    try:
        tab.load()
        return reply | {"result": function(first, **arguments)}
    except ValidationError as error:
        return reply | {"error": f"That cannot be used: {first_problem(error)}"}
    except PlancanvasError as error:
        return reply | {"error": str(error), "stale": isinstance(error, Stale)}
    except Exception:
        logging.getLogger("plancanvas").exception("A request failed")
        return reply | {"error": UNEXPECTED}
