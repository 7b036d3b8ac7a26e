"""Seeding, exploring and filtering."""

import threading
from itertools import combinations, pairwise

from playwright.sync_api import expect

from tests.trips import FLIGHT, HOTEL, TOUR


def test_tools_light_up_and_cancelling_keeps_the_board(screen, app, server):
    release = threading.Event()
    server.script = lambda request: release.wait(60) and server.travel(request)
    screen.page.goto(app.url)
    screen.sees("scripted at 127.0.0.1")
    screen.page.locator(".st-key-list-example-1 button").click()
    screen.until("scene.data.lit.includes('search_stays') && !scene.data.nodes.length")
    expect(screen.page.get_by_role("progressbar")).to_be_visible()
    screen.button("Cancel").click()
    screen.sees("0 candidates · 0 steps · saved")
    release.set()


def test_zooming_changes_the_labels_which_never_overlap(board):
    board.page.mouse.move(*board.at(FLIGHT))
    expect(board.page.get_by_role("tooltip")).to_contain_text("assumed")
    seen = []
    for turn in [240] * 3 + [-240] * 7:
        board.page.mouse.wheel(0, turn)
        board.page.wait_for_timeout(120)
        labels = board.read("scene.labels.map(({kind, box}) => ({kind, ...box}))")
        seen.append({label["kind"] for label in labels})
        for a, b in combinations(labels, 2):
            assert any(a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at] for at, size in ("xw", "yh"))
    assert seen[2] == {"region"}
    assert "title" in seen[5]
    assert "card" in seen[-1]


def test_mouse_trackpad_and_keys_move_the_view_and_fit_restores_it(board):
    board.click("Fit")
    views = [board.view()]
    for move in (
        lambda: board.drag((40, 220), (140, 280)),
        lambda: board.page.mouse.wheel(30, 10),
        lambda: board.page.keyboard.press("ArrowLeft"),
        lambda: board.page.keyboard.press("+"),
    ):
        move()
        board.page.wait_for_timeout(100)
        views.append(board.view())
    assert all(before != after for before, after in pairwise(views))
    assert [view[2] == views[0][2] for view in views] == [True, True, True, True, False]
    board.page.reload()
    board.until("scene.view.key")
    assert board.view() == views[-1]
    board.click("Fit")
    assert board.view() == views[0]


def test_more_comes_by_click_lasso_and_likeness_and_nothing_jumps(board):
    view, places = board.view(), board.places()
    bare = board.read(
        "scene.land.tools.filter((tool) => ['make_packing_list', 'convert_currency', 'write_note'].includes(tool.name))"
        ".find((tool) => !scene.nodeAt(scene.view.toScreen(tool)) && !scene.labelledAt(scene.view.toScreen(tool))).name"
    )
    board.page.mouse.click(*board.on_page(f"scene.view.toScreen(scene.terrain.byName.get('{bare}'))"))
    board.click("Suggest more here")
    board.until(f"scene.nodes.get('{bare}_1')?.tether")
    board.until("!store.busy")
    x, y = board.on_page("scene.view.toScreen(scene.land.tools.find((tool) => tool.name === 'find_bars'))")
    board.click("Lasso")
    board.drag((x - 15, y - 15), (x + 15, y - 15), (x + 15, y + 15), (x - 15, y + 15))
    count = len(board.places())
    board.click("Suggest more here")
    board.until(f"scene.data.nodes.length === {count + 5}")
    assert all(name.startswith("find_bars") for name in list(board.places())[count:])
    board.until("!store.busy")
    board.pick(HOTEL)
    board.click("More like this")
    board.until(f"scene.data.nodes.length === {count + 11}")
    assert board.view() == view
    assert places.items() <= board.places().items()


def test_points_move_only_for_a_new_fit_which_can_be_undone(board):
    places = board.places()
    board.click("Three days in Lisbon")
    board.click("Redraw the map")
    board.page.keyboard.press("Escape")
    board.until(f"scene.nodes.get('{FLIGHT}').x !== {places[FLIGHT][0]}")
    board.click("Undo")
    board.until(f"scene.nodes.get('{FLIGHT}').x === {places[FLIGHT][0]}")
    assert board.places() == places


def test_a_search_dims_and_the_table_shares_the_selection(board):
    board.page.get_by_placeholder("Search candidates").fill("somewhere to sleep")
    board.until("scene.data.nodes.some((node) => node.dim)")
    assert board.read(
        f"[scene.data.nodes.length, scene.nodes.get('{HOTEL}').dim, scene.nodes.get('{FLIGHT}').dim]"
    ) == [24, False, True]
    board.pick(TOUR)
    board.show("Table")
    expect(board.page.get_by_role("checkbox", name="Select Flight")).to_have_count(0)
    board.page.get_by_placeholder("Search candidates").fill("LISBÓN 12")
    expect(board.page.locator("tr.chosen")).to_contain_text("Food tour in Lisbon")
    board.page.get_by_role("checkbox", name="Select Hotel in Lisbon").first.click()
    board.sees("2 selected")
    board.show("Map")
    board.until(f"scene.selected.includes('{HOTEL}') && scene.selected.includes('{TOUR}')")


def test_selecting_and_filtering_need_no_server(board):
    board.read("(store.connection.send = () => new Promise(() => {})) && true")
    board.pick(HOTEL)
    expect(board.box("City")).to_have_value("Lisbon")
    board.page.get_by_placeholder("Search candidates").fill("berlin")
    board.click("Filter")
    board.page.get_by_role("checkbox", name="Search trains").check()
    board.until("scene.data.nodes.filter((node) => !node.dim).every((node) => node.tool === 'search_trains')")
    assert board.read("scene.data.nodes.some((node) => !node.dim)")


def test_several_nodes_are_compared_and_changed_together(board):
    board.pick(FLIGHT)
    board.page.keyboard.down("Shift")
    board.page.mouse.click(*board.at("search_flights_2"))
    board.page.keyboard.up("Shift")
    differing = board.page.locator(".comparison .differs")
    expect(differing).to_have_text(["Cabineconomypremium economy"])
    board.click("Add to plan")
    board.click("Lock them")
    board.until("store.selected.every((id) => store.nodes.get(id).locked.includes(''))")
    board.click("Refine just these")
    expect(board.page.get_by_role("checkbox", name="Change only the selection (2 steps)")).to_be_checked()


def test_a_proposal_shows_as_ghosts_and_labels_keep_off_the_links(board):
    board.click("Draft a plan")
    board.until("scene.data.nodes.filter((node) => node.ghost === 'joins').length === 6")
    assert board.read("scene.data.links.map((link) => link.ghost)") == ["joins"] * 3
    board.show("Graph")
    expect(board.page.locator(".graph .step.joins")).to_have_count(6)
    board.click("Accept all")
    for _ in range(2):
        board.show("Plan")
        board.page.locator(".graph .step:not(.joins)").first.click()
        expect(board.box("From")).to_be_visible()
    board.show("Map")
    board.drag(board.at(HOTEL), board.at(FLIGHT))
    board.until("scene.data.links.length === 4")
    inside = "({x, y}) => x > box.x && x < box.x + box.w && y > box.y && y < box.y + box.h"
    assert not board.read(
        f"scene.labels.some(({{box}}) => scene.data.links.some((l) => scene.curve(l).some({inside})))"
    )


def test_twenty_quick_gestures_all_arrive(board):
    names = list(board.places())[:21]
    points = [board.at(name) for name in names]
    for source, target in pairwise(points):
        board.drag(source, target)
    board.until("scene.data.links.length === 20")
    assert {tuple(link) for link in board.read("scene.data.links.map((link) => [link.source, link.target])")} == set(
        pairwise(names)
    )


def test_the_whole_map_stays_in_view_when_it_gets_less_room(board):
    board.click("Fit")
    board.page.set_viewport_size({"width": 1024, "height": 768})
    board.until("scene.view.width < 700")
    assert board.read("scene.data.nodes.every((node) => scene.view.shows(scene.view.toScreen(node), 0))")
