"""What a node shows of its offer."""

from typing import Any

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips.offers import EVENING, HEADINGS, KINDS, NIGHTLIFE, OUTDOOR, SNACK, Offer, words_in
from plancanvas.domain.trips.schedule import times_in_words
from plancanvas.domain.values import wording
from plancanvas.layout.land import Land

_ICONS = {
    "flight": "flight",
    "train": "train",
    "coach": "directions_bus",
    "car": "directions_car",
    "taxi": "local_taxi",
    "ferry": "directions_boat",
    "boat": "directions_boat",
    "tour": "tour",
    "museum": "museum",
    "gallery": "palette",
    "church": "church",
    "worship": "church",
    "library": "local_library",
    SNACK: "local_cafe",
    NIGHTLIFE: "local_bar",
    EVENING: "theater_comedy",
    OUTDOOR: "park",
}
_USUAL_ICONS = {"journey": "route", "stay": "hotel", "meal": "restaurant", "activity": "attractions"}
_UNSHOWN = {"id", "name", "kind", "latitude", "longitude", "currency", "per"}


def icon_of_offer(offer: Offer) -> str:
    words = {*offer.tags, *words_in(offer.category)} if offer.kind != "stay" else set()
    return next((icon for word, icon in _ICONS.items() if word in words), _USUAL_ICONS[offer.kind])


def offer_view(land: Land, step: Step, offer: Offer) -> dict[str, Any]:
    row = {key: cell for key, cell in offer.to_json().items() if key not in _UNSHOWN and (cell or key == "price")}
    row |= {"price": offer.price_in_words} if "price" in row else {}
    regions = [region.name for region in land.regions]
    return {
        "icon": icon_of_offer(offer),
        "color": regions.index(own) if (own := HEADINGS[offer.kind]) in regions else KINDS.index(offer.kind),
        "fields": [
            (wording.sentence(wording.spaced(key)), wording.clip(wording.show(cell), 400), "")
            for key, cell in row.items()
        ],
        "offer": {"price": offer.price, "rating": offer.rating or None, "when": times_in_words(step.details())},
    }
