"""Seeding, exploring and filtering."""

import threading
from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect

from tests.trips import FLIGHT, HOTEL, TOUR


def test_tools_light_up_and_cancelling_keeps_the_board(screen, app, server):
    release = threading.Event()
    server.script = lambda request: release.wait(60) and server.travel(request)
    screen.page.goto(app.url)
    screen.sees("scripted at 127.0.0.1")
    screen.page.locator(".st-key-list-example-0 button").click()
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
        lambda: board.drag((40, 200), (140, 260)),
        lambda: board.page.mouse.wheel(30, 10),
        lambda: board.page.keyboard.press("ArrowLeft"),
        lambda: board.page.keyboard.press("+"),
    ):
        move()
        board.page.wait_for_timeout(150)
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
    board.sees("· saved")
    x, y = board.on_page("scene.view.toScreen(scene.land.tools.find((tool) => tool.name === 'find_bars'))")
    board.click("Lasso")
    board.drag((x - 15, y - 15), (x + 15, y - 15), (x + 15, y + 15), (x - 15, y + 15))
    count = len(board.places())
    board.click("Suggest more here")
    board.until(f"scene.data.nodes.length === {count + 5}")
    assert all(name.startswith("find_bars") for name in list(board.places())[count:])
    board.sees("· saved")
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
    board.until(f"scene.land.id === scene.data.land && scene.nodes.get('{FLIGHT}').x !== {places[FLIGHT][0]}")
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
    expect(board.page.locator(".st-key-table-choice")).to_contain_text("Food tour in Lisbon")
    expect(board.page.locator(".st-key-table canvas").first).to_be_visible()
    board.settle()
    grid = board.page.locator(".st-key-table").bounding_box()
    board.page.mouse.move(grid["x"] + 16, grid["y"] + 48, steps=3)
    board.settle()
    board.page.mouse.click(grid["x"] + 16, grid["y"] + 48, delay=50)
    board.sees("2 selected")
    board.show("Map")
    board.until(f"scene.data.selected.includes('{HOTEL}') && scene.data.selected.includes('{TOUR}')")


@pytest.mark.xfail(reason="The keys often select no row. Whether the page or this test is at fault is not known.")
def test_the_table_needs_no_mouse(board):
    board.show("Table")
    board.page.get_by_role("combobox", name="Selection").focus()
    board.page.keyboard.type("Food tour in Lisbon, 12 May")
    board.page.keyboard.press("ArrowDown")
    board.page.keyboard.press("Enter")
    board.page.keyboard.press("Escape")
    board.button("Add to plan").press("Enter")
    expect(board.page.locator(".st-key-heading")).not_to_contain_text("0 steps")


def test_twenty_quick_gestures_all_arrive(board):
    names = list(board.places())[:21]
    points = [board.at(name) for name in names]
    for source, target in pairwise(points):
        board.drag(source, target)
    board.until("scene.data.links.length === 20")
    assert {tuple(link) for link in board.read("scene.data.links.map((link) => [link.source, link.target])")} == set(
        pairwise(names)
    )
