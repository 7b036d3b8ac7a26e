"""Starts the app, and works its board with real gestures."""

import contextlib
import os
import socket
import sqlite3
import subprocess
import sys
import time

import httpx
from playwright.sync_api import expect

from tests.scripted import GOAL


class App:
    def __init__(self, home, command=(sys.executable, "-m", "plancanvas"), **environment):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.home, self.command = home, command
        self.environment = os.environ | {"PLANCANVAS_HOME": str(home), "PLANCANVAS_URL": self.url} | environment
        self.start()

    def start(self):
        command = [*self.command, "--port", str(self.port), "--no-browser"]
        self.process = subprocess.Popen(command, env=self.environment, cwd=self.home)
        for _ in range(600):
            try:
                httpx.get(f"{self.url}/_stcore/health", trust_env=False).raise_for_status()
                return
            except httpx.HTTPError:
                assert self.process.poll() is None
                time.sleep(0.1)
        raise TimeoutError

    def wait_for_umap(self):
        """So that every test sees the same map."""
        with contextlib.closing(sqlite3.connect(self.home / "plancanvas.db")) as database:
            for _ in range(1200):
                if database.execute("SELECT 1 FROM lands WHERE fit_of != ''").fetchall():
                    return
                time.sleep(0.1)
        raise TimeoutError

    def forget_replies(self):
        """So that the scripted model is asked again."""
        with contextlib.closing(sqlite3.connect(self.home / "plancanvas.db")) as database, database:
            database.execute("DELETE FROM memory")

    def kill(self):
        self.process.kill()
        self.process.wait()


class Screen:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".pc-board")
        self.panel = page.locator(".pc-board .panel")

    def button(self, name):
        return self.page.get_by_role("button", name=name).locator("visible=true").first

    def click(self, name):
        self.settle()
        self.button(name).click()

    def show(self, name):
        self.settle()
        tab = self.page.get_by_role("tab", name=name, exact=True)
        tab.or_(self.page.get_by_role("radio", name=name, exact=True)).click()
        self.settle()

    def choose(self, label, option):
        """In a box of the board's, or else of Streamlit's."""
        self.settle()
        box = self.page.get_by_role("combobox", name=label)
        if box.evaluate("(box) => box.tagName") == "SELECT":
            box.select_option(box.get_by_role("option", name=option).first.get_attribute("value"))
            return
        box.click()
        box.press("ControlOrMeta+a")
        box.press_sequentially(option)
        self.page.get_by_role("option", name=option).first.click()

    def find(self, label, words):
        """Takes the first that a picker offers."""
        self.page.get_by_role("searchbox", name=label).fill(words)
        self.page.locator(".offers").get_by_role("button", name=words).first.click()

    def box(self, label):
        boxes = self.page.locator("input:not([type=range]), textarea").locator("visible=true")
        return self.page.get_by_label(label, exact=True).and_(boxes).first

    def type(self, label, text):
        self.settle()
        self.box(label).fill(text)
        self.box(label).blur()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def settle(self):
        if self.root.count():
            self.until("true")
            return
        self.page.wait_for_timeout(250)
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")

    def sign_in(self, url, name):
        self.page.goto(url)
        self.click("Sign in")
        self.page.get_by_role("textbox", name="Name").fill(name)
        self.button("Continue").click()
        self.page.wait_for_url(lambda address: "authorize" not in address and "callback" not in address)

    def start(self, url, goal=GOAL):
        self.page.goto(url)
        self.type("Goal", goal)
        self.click("Map the options")

    def seed(self, url):
        self.start(url)
        self.sees("24 candidates")
        self.until("scene.data.nodes.length === 24 && scene.view.key")

    def draft(self):
        self.click("Draft a plan")
        self.click("Accept all")
        self.sees("6 steps")
        self.until("store.parts.plan.links.length === 3")

    def plan_the_sample(self, url, server):
        """The first example's balanced trip, on the calendar."""
        server.answers["read_terms"] = {"terms": [{"want": "food tours", "of": "sight"}]}
        self.page.goto(url)
        self.click("sample offers")
        self.sees("36 candidates")
        self.show("Days")
        self.click("Choose balanced")
        self.sees("As proposed")
        self.click("Accept all")
        self.sees("Compare trips")

    def share(self, address, role):
        self.click("Share")
        self.type("E-mail address", address)
        self.choose("Role", role)
        self.page.get_by_role("button", name="Add", exact=True).click()
        self.sees(f"{address} · {role.lower()}")
        self.page.keyboard.press("Escape")

    def read(self, expression):
        return self.root.evaluate(f"({{scene, store, board}}) => {expression}")

    def until(self, condition):
        """And until all is saved and drawn."""
        deadline, still = time.monotonic() + 25, "store.loaded && !store.saving && !board.frame && !scene.view.gliding"
        while not self.read(f"{still} && ({condition})"):
            assert time.monotonic() < deadline, condition
            self.page.wait_for_timeout(20)

    def on_page(self, expression):
        """The place on the page of a point of the map's own screen."""
        self.settle()
        point, frame = self.read(expression), self.page.locator(".map canvas").bounding_box()
        return frame["x"] + point["x"], frame["y"] + point["y"]

    def at(self, name):
        return self.on_page(f"scene.view.toScreen(scene.nodes.get('{name}'))")

    def pick(self, name):
        self.page.mouse.click(*self.at(name))
        self.until(f"store.selected[0] === '{name}'")

    def drag(self, *points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point, steps=2)
        self.page.mouse.up()

    def view(self):
        self.until("scene.view.key")
        return self.read("[scene.view.x, scene.view.y, scene.view.scale]")

    def places(self):
        return self.read("Object.fromEntries([...store.nodes].map(([id, node]) => [id, [node.x, node.y]]))")

    def download(self, name="JSON"):
        self.show("Plan")
        with self.page.expect_download() as download:
            self.button(name).click()
        return download.value.path()
