"""The failures that a user is told about in words."""


class PlancanvasError(Exception):
    """Bad input or a failed service. The message names the cause and is safe to show."""


def unloadable(library: str, error: Exception) -> str:
    """For a compiled library that cannot be imported."""
    return f"{library} cannot be loaded: {error}. On Windows, install Microsoft's Visual C++ Redistributable."


class ModelError(PlancanvasError):
    """A model could not be fetched, started or reached."""


class Refused(PlancanvasError):
    """A change would break a rule of the board, so nothing changed."""


class Cancelled(PlancanvasError):
    """The user stopped the work."""

    def __init__(self) -> None:
        super().__init__("Cancelled.")
