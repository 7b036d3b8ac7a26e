// The keys that work all over the board, and the help that lists every key.

import { button } from "./controls.js";
import { h } from "./dom.js";

/** @import {Store} from "./store.js" */

export const VIEWS = ["Map", "Days", "Table", "Graph", "Context", "Costs"];
export const HELP = "Keys and gestures";

const LISTED = {
  Anywhere: [
    ["/", "Search"],
    ["1 to 6", "Another view"],
    ["I", "From the view to the panel, and back"],
    ["H", "Hide the panel; show it"],
    ["Ctrl Z", "Undo; with Shift, redo"],
    ["?", "This help"],
  ],
  "On the map, the table and the graph": [
    ["N, P", "Next, previous"],
    ["Space", "Keep this one selected, and go on"],
    ["A", "Add to the plan, or double-click"],
    ["T, X", "Take out; reject"],
    ["K", "Lock, unlock"],
    ["M", "More like this"],
    ["Esc", "Select nothing"],
  ],
  "On the map": [
    ["Arrows", "Pan, or drag"],
    ["+, −, F", "Zoom, or scroll; fit"],
    ["L", "Lasso, or Shift-drag"],
    ["Enter", "Suggest more here, or click empty space"],
    ["Drag", "From one node to another, to link them"],
  ],
  "On a step of the calendar": [
    ["Arrows", "Another hour or day, or drag"],
    ["Shift ↑ ↓", "Shorter, longer; or drag its foot"],
    ["Enter, Esc", "Save the move; drop it"],
  ],
  "In a box": [
    ["Enter", "Save, as leaving it does"],
    ["Esc", "Back to what is saved"],
  ],
};

/** @param {Store} store */
export function help(store) {
  const list = (/** @type {string[][]} */ keys) =>
    h(
      "dl.keys",
      {},
      keys.map(([key, deed]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, deed)]),
    );
  return [
    h(
      "div.row",
      {},
      h("h2.grow", {}, HELP),
      button(store, "Close", () => store.set({ menu: "" }), { icon: "close", bare: true }),
    ),
    h(
      "div.help",
      {},
      Object.entries(LISTED).map(([where, keys]) => h("section", {}, h("h3", {}, where), list(keys))),
    ),
  ];
}

/** @param {Store} store @param {HTMLElement} root @param {KeyboardEvent} event */
export function onKey(store, root, event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const ours = root.contains(target) || target === document.body || target.contains(root);
  const typing = target.matches("input:not([type=checkbox], [type=range]), textarea, select");
  if (event.key === "Escape" && target.matches(".search input") && !store.filter.query) {
    /** @type {HTMLElement | null} */ (root.querySelector(".view [tabindex='0']"))?.focus();
  }
  if (!store.loaded || !ours || typing || store.menu || event.defaultPrevented || event.altKey) return;
  const key = event.key.toLowerCase();
  const focus = (/** @type {string} */ selector) =>
    requestAnimationFrame(() => /** @type {HTMLElement | null} */ (root.querySelector(selector))?.focus());
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    store.change(key === "y" || event.shiftKey ? "redo" : "undo");
  } else if (key === "?") store.set({ menu: HELP });
  else if (key === "escape" && store.view === "History") {
    store.set({ view: "Map" });
    focus(".view [tabindex='0']");
  } else if (key === "/") {
    store.set({ view: store.view === "Table" ? "Table" : "Map" });
    focus(".search input");
  } else if (key === "i") {
    store.reveal(store.panel);
    focus(target.closest(".panel") ? ".view [tabindex='0']" : ".panel [role=tabpanel]");
  } else if (key === "h") {
    store.set({ tucked: !store.tucked });
    if (target.closest(".panel")) focus(".view [tabindex='0']");
  } else if (VIEWS[Number(key) - 1]) {
    store.set({ view: VIEWS[Number(key) - 1] });
    focus(".view [tabindex='0']");
  } else return;
  event.preventDefault();
}
