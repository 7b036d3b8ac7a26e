"""Keeps a fragment that runs on a timer from acting for the user.

Its request carries the browser's widget values. If the server has changed one meanwhile, as Undo or a colleague's edit
does, Streamlit takes the old value for a new choice and calls the widget's callback, which would make the change again.
"""

from dataclasses import replace

from streamlit.runtime.scriptrunner_utils.script_requests import RerunData, ScriptRequests

_request_rerun = ScriptRequests.request_rerun


def _without_values(self: ScriptRequests, new_data: RerunData) -> bool:
    return _request_rerun(self, replace(new_data, widget_states=None) if new_data.is_auto_rerun else new_data)


def ignore_values_in_polls() -> None:
    """Streamlit has no setting for this."""
    ScriptRequests.request_rerun = _without_values  # type: ignore[method-assign]
