from playwright.sync_api import expect
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.scriptrunner_utils.script_requests import RerunData, ScriptRequests

from pages.polling import ignore_values_in_polls
from tests.trips import FLIGHT, HOTEL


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


def test_a_form_keeps_its_values_when_news_overtakes_it_on_a_slow_connection(screen, new_screen, app):
    held = []

    def connect(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: held.append((socket, message)) if held else socket.send(message))

    screen.page.route_web_socket("**/stream", connect)
    screen.seed(app.url)
    other = new_screen()
    other.page.goto(screen.page.url)
    other.until("scene.view.key")
    other.pick(FLIGHT)
    held.append(None)
    screen.page.mouse.click(*screen.at(HOTEL))
    screen.page.wait_for_timeout(1000)
    other.type("From", "Graz")
    other.sees("Graz → Lisbon")
    screen.page.wait_for_timeout(4000)
    screen.page.evaluate("() => { setTimeout(() => { for (const end = Date.now() + 1500; Date.now() < end; ); }); }")
    while len(held) > 1:
        socket, message = held.pop(1)
        socket.send(message)
    held.clear()
    screen.until(f"scene.nodes.get('{FLIGHT}').title.includes('Graz')")
    expect(screen.page.get_by_role("textbox", name="City")).to_have_value("Lisbon", timeout=5000)
