"""A plan's context: who it is for, the circumstances on each day, and the budget."""

import functools
import re
import zoneinfo
from collections.abc import Mapping
from datetime import date
from decimal import Decimal, InvalidOperation
from typing import Any

from plancanvas.domain.values import wording
from plancanvas.domain.values.dates import day_comes_first, written_day
from plancanvas.errors import PlancanvasError

Context = Mapping[str, Any] | None

_SECTIONS = ("profile", "environment", "budget", "rates")
_ACROSS_TOWN = 30


@functools.lru_cache(maxsize=20_000)
def _plain(key: str) -> str:
    return re.sub(r"[\s_-]", "", key).casefold()


def entry(mapping: Any, key: str) -> Any:
    """The value under a key, in whatever letter case and spacing the key was written; None if there is none."""
    if not isinstance(mapping, Mapping):
        return None
    if key in mapping:
        return mapping[key]
    return next((value for own, value in mapping.items() if _plain(own) == _plain(key)), None)


def section(context: Context, name: str) -> dict[str, Any]:
    found = entry(context, name)
    return found if isinstance(found, dict) else {}


def days_of(context: Context) -> dict[date, dict[str, Any]]:
    """What is different on particular days. A bare word is that day's weather."""
    return {
        day: own if isinstance(own, dict) else {"weather": own}
        for key, own in section(section(context, "environment"), "days").items()
        if (day := wording.as_date(key))
    }


def environment_on(context: Context, day: date | None) -> dict[str, Any]:
    own = days_of(context).get(day, {}) if day else {}
    replaced = set(map(_plain, own))
    return {key: value for key, value in section(context, "environment").items() if _plain(key) not in replaced} | own


def today_in(context: Context) -> date | None:
    return wording.as_date(entry(section(context, "environment"), "today"))


@functools.cache
def zone_names() -> list[str]:
    return sorted(zoneinfo.available_timezones())


def zone(name: Any) -> zoneinfo.ZoneInfo | None:
    return zoneinfo.ZoneInfo(name) if isinstance(name, str) and name in zone_names() else None


def zone_in(context: Context) -> zoneinfo.ZoneInfo | None:
    return zone(entry(section(context, "environment"), "time_zone"))


def transfer_minutes(context: Context) -> int:
    """Between two addresses of one town whose coordinates are not known."""
    stated = decimal(entry(section(context, "environment"), "transfer_minutes"))
    return _ACROSS_TOWN if stated is None else min(max(int(stated), 0), 24 * 60)


def decimal(value: Any) -> Decimal | None:
    """A number as it was written, not as binary floating point would have it."""
    try:
        number = Decimal(str(value).strip()) if type(value) in (int, float, str) else None
    except InvalidOperation:
        return None
    return number if number is not None and number.is_finite() and abs(number.adjusted()) < 400 else None


def budget_in(context: Context) -> tuple[Decimal, str] | None:
    amount, currency = (entry(section(context, "budget"), key) for key in ("amount", "currency"))
    number = decimal(amount)
    return (number, currency.strip().upper()) if number is not None and isinstance(currency, str) else None


def rates_in(context: Context) -> dict[tuple[str, str], Decimal]:
    """What one unit of the first currency is worth in the second."""
    listed = entry(context, "rates")
    rows = ([entry(row, key) for key in ("from", "to", "rate")] for row in (listed if isinstance(listed, list) else ()))
    return {
        (source.strip().upper(), target.strip().upper()): number
        for source, target, rate in rows
        if isinstance(source, str) and isinstance(target, str) and (number := decimal(rate)) and number > 0
    }


def checked_context(given: Any, name: str = "The context") -> dict[str, Any]:
    """With its sections under their usual keys and its dates in ISO form. Raises if a needed part cannot be read."""
    if not isinstance(given, dict):
        raise PlancanvasError(f"{name} must hold an object, with keys such as profile and environment.")
    context = {_plain(key) if _plain(key) in _SECTIONS else key: value for key, value in given.items()}
    if isinstance(context.get("environment"), dict):
        context["environment"] = _with_iso_dates(context["environment"], name)
    if problem := fault_in(context):
        raise PlancanvasError(f"{name}: {problem}")
    return context


def _with_iso_dates(environment: dict[str, Any], name: str) -> dict[str, Any]:
    today, days = entry(environment, "today"), section(environment, "days")
    day_first = day_comes_first(map(str, (today, *days)))

    def iso(written: Any) -> Any:
        try:
            return written if wording.as_date(written) else written_day(str(written), day_first).isoformat()
        except ValueError as error:
            raise PlancanvasError(f'{name}: the date "{wording.clip(str(written), 40)}" {error}') from None

    spelt = {"today": today and iso(today), "days": {iso(key): own for key, own in days.items()}}
    return {key: spelt.get(_plain(key)) or value for key, value in environment.items()}


def fault_in(context: Mapping[str, Any]) -> str:
    """Why a part that code relies on cannot be read, if one cannot."""
    for key in ("profile", "environment"):
        if not isinstance(entry(context, key) or {}, dict):
            return f"{key} must be an object."
    environment = section(context, "environment")
    today, named, days = (entry(environment, key) for key in ("today", "time_zone", "days"))
    if today is not None and not today_in(context):
        return f'today is "{today}", but must be a real date, like 2027-05-12.'
    if named is not None and not zone(named):
        return f'the time zone "{named}" is not an IANA name, like Europe/Lisbon.'
    if days is not None and not (isinstance(days, dict) and all(map(wording.as_date, days))):
        return "days must be an object whose keys are real dates, like 2027-05-12."
    if entry(context, "budget") is not None and not ((budget := budget_in(context)) and budget[0] >= 0 and budget[1]):
        return "the budget needs an amount that is not negative, and a currency."
    rates = entry(context, "rates") or []
    if not isinstance(rates, list) or not all(rates_in({"rates": [row]}) for row in rates):
        return 'rates must be a list, each entry with "from", "to" and a "rate" above 0.'
    return ""
