from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.scriptrunner_utils.script_requests import RerunData, ScriptRequests

from pages.polling import ignore_values_in_polls


def request(city, *, polling):
    values = WidgetStates(widgets=[WidgetState(id="city", string_value=city)])
    return RerunData(widget_states=values, fragment_id="status" if polling else "board", is_auto_rerun=polling)


def test_a_poll_brings_no_values_of_its_own_and_loses_none_of_the_users():
    ignore_values_in_polls()
    requests = ScriptRequests()
    requests.request_rerun(request("Stale", polling=True))
    assert requests.on_scriptrunner_ready().rerun_data.widget_states is None
    requests.request_rerun(request("Typed", polling=False))
    requests.request_rerun(request("Stale", polling=True))
    assert requests.on_scriptrunner_ready().rerun_data.widget_states.widgets[0].string_value == "Typed"
