"""Finds the days and the steps of a solved trip that an instruction speaks of."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.brief import Trip
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips.offers import Offer
from plancanvas.domain.trips.schedule import moment, own_day
from plancanvas.domain.values import wording
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.offers.stating import Stating
from plancanvas.planner.offers.when import ORDINALS, days_named, part_in
from plancanvas.planner.planner import today_of
from plancanvas.retrieval.text import terms

UNCLEAR = "That was not understood. Say, for example, “day 2 is too packed”, “the hotel is sold out” or “no museums”."

_WORDS_FOR = {
    "stay": "hotel lodging accommodation room stay apartment hostel guesthouse",
    "meal": "restaurant meal",
    "activity": "activity sight visit tour trip",
    "journey": "journey",
}
_DINNER_FROM = 16
_HOMEWARD, _OUTWARD = re.compile(r"(?i)\b(home|back|return)\b"), re.compile(r"(?i)\b(there|outbound|outward|way out)\b")


class Unsure(Exception):
    """A question back to the user."""


@dataclass
class Instruction:
    board: Board
    trip: Trip
    stating: Stating
    words: Source
    scope: Collection[str] | None = None

    @property
    def every_day(self) -> list[date]:
        first = self.trip.first_day or today_of(self.board)
        return [first + timedelta(day) for day in range(self.trip.nights + 1)]

    @property
    def named_days(self) -> list[date]:
        return days_named(self.words, self.every_day)

    def set_counts(self, counts: dict[date, int]) -> None:
        self.stating.change(activities=self.stating.terms.activities | counts)

    def names_day(self, written: str) -> bool:
        words = self.words
        if number := re.fullmatch(r"day (\d+)", written):
            ordinal = ORDINALS[int(number[1]) - 1 : int(number[1])]
            spelled = int(number[1]) in words.numbers or any(map(words.has_word, ordinal))
            return spelled or self.stating.matcher.planner.says(words.text, f"Does it mention {written}?")
        return (
            bool(written) and words.gives(written) and all(own in words.text for own in re.findall(r"\d{4}", written))
        )

    def days_in(self, written: str) -> list[date]:
        every, number = self.every_day, re.fullmatch(r"day (\d+)", written)
        ends = {"first day": every[:1], "last day": every[-1:], "every day": every}
        if written in ("first day", "last day") and (there := self._nights_in_the_named_stop()):
            return there[:1] if written == "first day" else there[-1:]
        if written == "last day" and len(named := self.named_days) == 1:
            return named
        if not self.names_day(written):
            dated = [
                day for day in every if day.day in self.words.numbers or self.words.gives(days.WEEKDAYS[day.weekday()])
            ]
            if len(dated) == 1:
                return dated
            raise Unsure("Which day do you mean? Say it as “day 2”, “Tuesday” or “13 May”.")
        if number and int(number[1]) > len(every):  # "The 13th" is a date.
            found = [day for day in every if day.day == int(number[1])]
        elif number:
            found = every[int(number[1]) - 1 : int(number[1])]
        elif written in days.WEEKDAYS:
            found = [day for day in every if days.WEEKDAYS[day.weekday()] == written]
        elif (copied := re.match(r"\d+", written)) and written not in ends:
            found = [
                day
                for day in every
                if day.day == int(copied[0]) and (written.split()[1] in f"{day:%b}" or not self.words.has_a_day)
            ]
        else:
            found = ends.get(written) or [day for day in every if day == days.day_of(written, today_of(self.board))]
        if not found:
            span = f"{wording.day_label(every[0])} to {wording.day_label(every[-1])}"
            raise Unsure(f"The trip has no {written}: it runs from {span}.")
        if len(found) > 1 and written in days.WEEKDAYS:
            raise Unsure(f"Which {written}: {' or '.join(map(wording.day_label, found))}?")
        return found

    def _nights_in_the_named_stop(self) -> list[date]:
        towns = [stop.city for stop in self.trip.stops for _ in range(stop.nights or 0)]
        named = {town for town in towns if self.words.states(town)}
        nights = [day for day, town in zip(self.every_day, towns, strict=False) if town in named]
        return nights if len(named) == 1 and len(nights) < len(towns) else []

    @property
    def part(self) -> str:
        """Of a day."""
        return part_in(self.words)

    def used(self) -> list[tuple[Step, Offer]]:
        return [(step, offer) for step in self.board.steps if (offer := step.offered)]

    def activities_on(self, day: date) -> int:
        return sum(offer.kind == "activity" and own_day(step) == day for step, offer in self.used())

    def steps_meant(self, said: str, on: list[date]) -> list[tuple[Step, Offer]]:
        """By its name, or else by what it is. The selection, a day and a town narrow that down."""
        towns = {stop.city for stop in self.trip.stops if self.words.states(stop.city)}
        if place := re.search(rf"(?i)\b({'|'.join(ORDINALS)}|last) (?:city|town|stop)\b", self.words.text):
            at = -1 if place[1].lower() == "last" else ORDINALS.index(place[1].lower())
            towns |= {stop.city for stop in self.trip.stops[at:][:1]}
        stems = set(terms(said)) - {stem for town in towns for stem in terms(town)}
        used = [
            (step, offer)
            for step, offer in self.used()
            if (self.scope is None or step.id in self.scope) and (not on or own_day(step) in on or offer.kind == "stay")
        ]

        def sort(step: Step, offer: Offer) -> set[str]:
            start = moment(step.starts)
            sitting = ("dinner" if start.hour >= _DINNER_FROM else "lunch") if start and offer.kind == "meal" else ""
            return set(terms(" ".join([*offer.tags, _WORDS_FOR[offer.kind], sitting])))

        plain = any(stems <= sort(*own) for own in used)
        found = [own for own in used if stems and stems <= sort(*own) | set(terms(own[1].name))]
        found = found or [own for own in used if not plain and Source(own[1].name).share(said) > 0.5]
        found = found or used * (self.scope is not None)
        if len(found) > 1 and all(offer.kind == "journey" for _, offer in found):
            found = (
                found[-1:]
                if _HOMEWARD.search(self.words.text)
                else found[:1]
                if _OUTWARD.search(self.words.text)
                else found
            )
        return [own for own in found if own[1].city in towns] or found
