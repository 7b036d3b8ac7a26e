"""A CP-SAT model whose limits give way, the lightest first, when they cannot all be kept."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import IntEnum

from ortools.sat.python.cp_model import FEASIBLE, INFEASIBLE, OPTIMAL, CpModel, CpSolver, IntVar, LinearExpr

from plancanvas.errors import PlancanvasError

_MOST_EXPLAINED = 2
_EFFORT = 4.0
"""In the solver's own measure of work, so that a slow machine finds the same trip as a fast one."""


class Weight(IntEnum):
    WISH = 10
    BUDGET = 100
    FULL_DAY = 200
    TASTE = 4_000
    WHOLE_TRIP = 40_000
    LOCK = 400_000


@dataclass(frozen=True)
class Compromise:
    chosen: frozenset[int]
    clashes: tuple[tuple[str, ...], ...]
    """For a limit that gave way: its name, and then those of the fewest others that it cannot be kept with."""

    def has(self, variable: IntVar) -> bool:
        return variable.index in self.chosen


class LimitedModel:
    def __init__(self) -> None:
        self.model = CpModel()
        self._variables: list[IntVar] = []
        self._points: list[int] = []
        self._costs: list[int] = []
        self._limits: dict[str, list[tuple[IntVar, int]]] = defaultdict(list)
        self._budget: IntVar | None = None

    def choice(self, points: float = 0, cost: int = 0, most: int = 1) -> IntVar:
        variable = self.model.new_int_var(0, most, "")
        self._variables.append(variable)
        self._points.append(round(points))
        self._costs.append(cost)
        return variable

    def limit(self, name: str, weight: int) -> IntVar:
        """True if it is kept. Several of one name count as one in a clash, but give way one by one."""
        kept = self.model.new_bool_var("")
        self._limits[name].append((kept, weight))
        return kept

    def forbid(self, name: str, weight: int, variables: Iterable[IntVar]) -> None:
        if variables := list(variables):
            self.model.add(LinearExpr.sum(variables) == 0).only_enforce_if(self.limit(name, weight))

    def demand(self, name: str, weight: int, variables: Iterable[IntVar]) -> None:
        self.model.add_bool_or([*variables, ~self.limit(name, weight)])

    def hold_budget(self, name: str, most: int) -> None:
        self._budget = self.limit(name, Weight.BUDGET)
        self.model.add(self._cost <= most).only_enforce_if(self._budget)

    @property
    def _cost(self) -> LinearExpr:
        return LinearExpr.weighted_sum(self._variables, self._costs)

    def solve(self, near_enough: int) -> Compromise:
        """With the most points, but for `near_enough` of them. Over the budget, it costs as little as it can."""
        limits = [pair for own in self._limits.values() for pair in own]
        kept, points = [own for own, _ in limits], LinearExpr.weighted_sum(self._variables, self._points)
        if solver := self._best(kept, points, near_enough):
            return self._outcome(solver, ())
        weights = LinearExpr.weighted_sum(kept, [weight for _, weight in limits])
        if (nearest := self._best([], weights, 0)) is None:
            raise PlancanvasError("This trip is too large to be worked out. Plan it in parts.")
        kept = [own for own in kept if nearest.value(own)]
        clashes = self._clashes({own.index for own in kept})
        if self._budget is not None and not nearest.value(self._budget):
            nearest = self._best(kept, -self._cost, 0) or nearest
            self.model.add(self._cost <= nearest.value(self._cost))
        return self._outcome(self._best(kept, points, near_enough) or nearest, clashes)

    def _outcome(self, solver: CpSolver, clashes: tuple[tuple[str, ...], ...]) -> Compromise:
        return Compromise(frozenset(own.index for own in self._variables if solver.value(own)), clashes)

    def _clashes(self, held: Collection[int]) -> tuple[tuple[str, ...], ...]:
        kept = {name: [own for own, _ in limits if own.index in held] for name, limits in self._limits.items()}
        given = [name for name in kept if len(kept[name]) < len(self._limits[name])]
        found = []
        for name in given[:_MOST_EXPLAINED]:
            whole, others = [own for own, _ in self._limits[name]], [own for own in kept if own != name and kept[own]]
            for other in list(others):
                rest = [own for own in others if own != other]
                if self._run([*whole, *(one for own in rest for one in kept[own])], None, 0)[0] == INFEASIBLE:
                    others = rest
            found.append((name, *others))
        return (*found, *((name,) for name in given[_MOST_EXPLAINED:]))

    def _best(self, kept: list[IntVar], points: LinearExpr, near_enough: int) -> CpSolver | None:
        status, solver = self._run(kept, points, near_enough)
        return solver if status in (OPTIMAL, FEASIBLE) else None

    def _run(self, kept: list[IntVar], points: LinearExpr | None, near_enough: int) -> tuple[object, CpSolver]:
        model, solver = self.model.clone(), CpSolver()
        model.add_bool_and(kept)
        if points is not None:
            model.maximize(points)
        settings = solver.parameters
        settings.num_workers, settings.linearization_level, settings.absolute_gap_limit = 1, 2, near_enough
        settings.max_deterministic_time = _EFFORT if points is not None else _EFFORT / 20
        settings.cp_model_probing_level, settings.symmetry_level, settings.max_presolve_iterations = 0, 0, 1
        return solver.solve(model), solver
