"""What requests carry. Plans and commands are read by the code that reads them everywhere else."""

from typing import Annotated, Any, Literal, Self

from fastapi import Path
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from plancanvas.domain.boards.board import LONGEST_GOAL
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.plan_file import plan_from
from plancanvas.errors import PlancanvasError
from store.sharing import LONGEST_COMMENT

Format = Literal["json", "itinerary", "html", "geojson", "markdown", "ics", "csv", "arazzo", "chat"]
BoardId = Annotated[str, Path(description="The board's id.")]
Revision = Annotated[int, Field(ge=0, lt=2**31)]

_Plan = Annotated[Plan, BeforeValidator(lambda written: plan_from(written, "The plan"))]
_Words = Annotated[str, Field(min_length=1, max_length=LONGEST_GOAL)]
_Note = Annotated[str, Field(max_length=LONGEST_COMMENT, description="For the person who reviews it.")]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewBoard(_Body):
    """Give either a goal or a plan."""

    goal: _Words | None = Field(None, description="What is wanted, in a sentence. The model drafts the plan.")
    plan: _Plan | None = Field(None, description="A plan, as in a plan file. An approval in it is dropped.")
    context: dict[str, Any] | None = Field(None, description="With a goal: a profile, an environment or a budget.")
    catalogs: list[str] = Field([], max_length=50, description="Ids from /catalogs, if not the usual ones.")
    note: _Note = ""

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if (self.goal is None) == (self.plan is None):
            raise PlancanvasError('Give either a "goal" or a "plan".')
        if self.plan and self.context:
            raise PlancanvasError('A plan has its "context" inside it.')
        return self


class NewCommand(_Body):
    base_revision: Revision = Field(description="The revision that the command was made for.")
    command: dict[str, Any]


class NewProposal(_Body):
    """Give either a plan or an instruction."""

    plan: _Plan | None = Field(None, description="The whole plan as it should be. Steps are matched by their ids.")
    instruction: _Words | None = Field(None, description="What should change, for the model to work out.")
    note: _Note = ""

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if (self.instruction is None) == (self.plan is None):
            raise PlancanvasError('Give either a "plan" or an "instruction".')
        return self


class NewApproval(_Body):
    revision: Revision = Field(description="The revision that was looked at.")
    by: str = Field("", max_length=200, description="Without sign-in: who approves, if not the token's name.")
