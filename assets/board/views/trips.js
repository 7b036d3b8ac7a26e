// Three whole trips side by side, each of which keeps the limits and the locks.

import { button, icon, note, quiet } from "../controls.js";
import { h } from "../dom.js";

/** @import {Store} from "../store.js" */
/** @typedef {{style: string, name: string, total: string, about: string, lines: string[][], clashes: string[], planned: boolean}} Trip */

/** @param {Store} store */
export function tripsView(store) {
  const { result, error } = store.lookups.get("trips");
  const choose = (/** @type {string} */ style) => [store.propose("draft", { style }), store.kept.delete("trips")];
  const card = (/** @type {Trip} */ { style, name, total, about, lines, clashes, planned }) =>
    h(
      "section.card.stack",
      { key: style, "aria-label": name },
      h("div.stack.tight", {}, h("h3", {}, name), h("h2", {}, total), quiet(about)),
      button(store, planned ? "This is the plan" : `Choose ${name.toLowerCase()}`, () => choose(style), {
        look: style === "balanced" && !planned ? "primary" : "",
        why: store.occupied || (planned && "The plan is this trip already."),
      }),
      clashes.map((text) => note("warning", text)),
      h(
        "ul.lines",
        {},
        lines.map(([sign, head, text]) => h("li", {}, icon(sign), h("div", {}, head, quiet(text)))),
      ),
    );
  return h(
    "div.scrolling.page.stack",
    { tabindex: 0, role: "group", "aria-label": "Three trips" },
    error ? note("error", error) : result ? h("div.trips", {}, result.map(card)) : quiet("Working out three trips…"),
  );
}
