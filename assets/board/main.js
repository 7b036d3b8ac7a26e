// Mounts the board. Streamlit calls `show` again whenever the page runs, so it sets up only once.

import { answered, note } from "./controls.js";
import { h, render } from "./dom.js";
import { heading } from "./heading.js";
import { onKey } from "./keys.js";
import { panel } from "./panel.js";
import { stage } from "./stage.js";
import { Store } from "./store.js";
import { MapView } from "./views/map.js";

/**
 * @typedef {object} Mount
 * @property {HTMLElement} parentElement
 * @property {{board: string, route: string, ticket: string}} data
 * @property {(name: string, value: unknown) => void} setStateValue
 */

const LONGEST_PRESS_MS = 600;

/** @type {Board | undefined} */
let current;

class Board {
  root = Object.assign(document.createElement("div"), { className: "pc-board" });
  store = new Store(() => this.redraw());
  map = new MapView(this.store);
  frame = 0;
  pressedAt = Number.NEGATIVE_INFINITY;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    // Browser tests read the state from here, since nothing on a canvas is in the DOM.
    Object.assign(this.root, { store: this.store, scene: this.map.canvas.scene, board: this });
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const press = (/** @type {PointerEvent} */ event) => {
      const onButton =
        event.type === "pointerdown" && /** @type {Element} */ (event.target).closest("button:not(.movable)");
      this.pressedAt = onButton ? performance.now() : Number.NEGATIVE_INFINITY;
    };
    for (const type of /** @type {const} */ (["pointerdown", "pointerup"])) addEventListener(type, press, options);
    addEventListener("keydown", (event) => onKey(this.store, this.root, event), { signal: listening.signal });
    addEventListener("resize", () => this.redraw(), options);
    const unsaved = () =>
      this.store.saving || [...this.store.drafts.values()].some((draft) => !draft.sent || draft.error);
    addEventListener("beforeunload", (event) => unsaved() && event.preventDefault(), options);
    const watch = setInterval(() => (this.root.isConnected ? this.map.canvas.followTheme() : this.close()), 400);
    this.close = () => {
      clearInterval(watch);
      listening.abort();
      this.store.connection.close();
      this.root.remove();
      if (current === this) current = undefined;
    };
  }

  /** Nothing moves under a button that is being pressed, so that the click lands where it was aimed. */
  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (performance.now() - this.pressedAt < LONGEST_PRESS_MS) this.redraw();
      else this.draw();
    });
  }

  draw() {
    const { store } = this;
    store.boxes.clear();
    // Where the server says that there is no board to be had, none is shown. What was typed is kept for its return.
    if (!store.loaded || (store.trouble && store.connection.ready)) {
      return render(this.root, store.trouble ? note("warning", store.trouble) : answered({}, String));
    }
    store.shown = store.parts.head.revision;
    render(this.root, heading(store), h("div.body", {}, stage(store, this.map), panel(store)));
  }
}

/** @param {Mount} mount */
export function show({ parentElement, data, setStateValue }) {
  if (current?.id !== data.board) current?.close();
  current ??= new Board(data.board);
  if (current.root.parentNode !== parentElement) parentElement.append(current.root);
  current.store.connection.askForTicket = () => setStateValue("attempt", Date.now());
  current.store.connection.open(data.route, data.ticket);
  current.redraw();
}
