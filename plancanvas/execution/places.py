"""A town's sights and restaurants from OpenStreetMap, as offers. Each town costs one query, and is kept for a month."""

import contextlib
import hashlib
import json
import time
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from plancanvas.domain.trips.offers import FROM_THE_MAP, Offer
from plancanvas.domain.trips.towns import town_key
from plancanvas.errors import PlancanvasError
from plancanvas.execution import services
from plancanvas.execution.caller import to_the_end
from plancanvas.execution.connections import Connections
from plancanvas.execution.failures import Blocked, Failed
from plancanvas.execution.web import Web

_KEPT_SECONDS = 30 * 86_400
_SEARCHES = (
    # What has a Wikidata entry is known beyond its street.
    ('["tourism"~"^(museum|gallery|attraction|viewpoint|zoo|aquarium)$"]["wikidata"]', 5000, 150),
    ('["leisure"~"^(park|garden)$"]["wikidata"]', 4000, 25),
    ('["amenity"~"^(place_of_worship|marketplace)$"]["wikidata"]', 2000, 25),
    ('["amenity"="restaurant"]["opening_hours"]', 1500, 200),
)
_COLUMNS = {
    "opening_hours": "opening_hours",
    "wheelchair": "wheelchair",
    **{f"diet:{diet}": diet for diet in ("vegan", "vegetarian", "gluten_free", "halal", "kosher")},
}


@dataclass(frozen=True)
class OpenStreetMap:
    connections: Connections
    hosts: Collection[str]
    cache: Path

    @property
    def _web(self) -> Web:
        return Web(self.connections, self.hosts)

    @property
    def refusal(self) -> Blocked | None:
        """Why it may not be asked."""
        try:
            self._web.admit_all(services.addresses(self._web, "sights"))
        except Blocked as refusal:
            return refusal
        return None

    def places_in(self, town: str) -> list[Offer]:
        key = json.dumps([services.addresses(self._web, "sights"), _SEARCHES, town_key(town)])
        file = self.cache / "places" / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.json"
        with contextlib.suppress(OSError, ValueError):
            if time.time() - file.stat().st_mtime < _KEPT_SECONDS:
                return list(map(Offer.model_validate, json.loads(file.read_bytes())))
        try:
            offers = to_the_end(self._fetch(town))
        except (Blocked, Failed) as failure:
            raise PlancanvasError(f"OpenStreetMap gave no places for {town}. {failure}") from None
        except (LookupError, TypeError, ValueError, AttributeError):
            raise PlancanvasError(
                "OpenStreetMap answered in a form that its documentation does not describe."
            ) from None
        with contextlib.suppress(OSError):  # Without a cache it is only slower.
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps([offer.to_json() for offer in offers]), encoding="utf-8")
        return offers

    async def _fetch(self, town: str) -> list[Offer]:
        web = self._web
        web.admit_all(services.addresses(web, "sights"))
        latitude, longitude, _ = await services.located(web, town)
        searches = (
            f'nwr{tags}["name"](around:{far},{latitude},{longitude});out tags center {most};'
            for tags, far, most in _SEARCHES
        )
        return [
            _offer(own, town) for own in await services.overpass(web, f"[out:json][timeout:25];{''.join(searches)}")
        ]


def _offer(element: dict[str, Any], town: str) -> Offer:
    tags, middle = element["tags"], element.get("center", element)
    category = tags.get("tourism") or tags.get("leisure") or tags.get("amenity", "")
    row = {
        "id": f"{FROM_THE_MAP}{element['type']}/{element['id']}",
        "name": tags.get("name:en") or tags["name"],
        "kind": "meal" if tags.get("amenity") == "restaurant" else "activity",
        "city": town,
        "address": " ".join(filter(None, [tags.get("addr:street"), tags.get("addr:housenumber")])),
        "latitude": middle.get("lat"),
        "longitude": middle.get("lon"),
        "category": category.replace("_", " "),
        "cuisines": tags.get("cuisine", "").replace(";", ", ").replace("_", " "),
    }
    return Offer.model_validate(row | {column: tags.get(tag) for tag, column in _COLUMNS.items()})
