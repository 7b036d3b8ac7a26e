// Who changed what, with the way back to any earlier state.

import { answered, button, empty, moment, quiet } from "../controls.js";
import { h } from "../dom.js";

/** @import {Store} from "../store.js" */
/** @typedef {{revision: number, label: string, who: string, at: string | null, lines: string[]}} Entry */

const BEGINNING = { revision: 0, label: "The board was made", who: "", at: null, lines: [] };

/** @param {Store} store */
export function historyView(store) {
  const line = (/** @type {Entry} */ { revision, label, who, at, lines }, /** @type {number} */ place) => {
    const more = { "aria-label": `Restore the board as it was after: ${label}` };
    const back = button(
      store,
      "Restore",
      async () =>
        (await store.change("go_back", { revision }, { final: true })).error || store.set({ drafts: new Map() }),
      {
        why: store.unchangeable,
        more,
      },
    );
    return h(
      "li",
      { key: revision },
      h(
        "div.grow",
        {},
        h(
          "h3",
          {},
          label,
          h(
            "span.quiet",
            {},
            [who, at && moment(at)].filter(Boolean).map((part) => ` · ${part}`),
          ),
        ),
        lines.map((text) => quiet(text)),
      ),
      place ? back : h("span.tag", {}, "now"),
    );
  };
  const listing = (/** @type {{entries: Entry[], whole: boolean}} */ { entries, whole }) =>
    entries.length
      ? h("ol.history", {}, (whole ? [...entries, BEGINNING] : entries).map(line))
      : empty("history", "Nothing has been changed yet.");
  return h(
    "div.scrolling.page.stack",
    { tabindex: 0, role: "group", "aria-label": "History" },
    h("h2", {}, "History"),
    quiet(
      "Restoring brings the whole board back as that change left it, without an approval. It is a change too, so Undo takes it back.",
    ),
    answered(store.lookups.get("history"), listing),
  );
}
