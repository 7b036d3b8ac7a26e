// What a run put out, step by step, as a table that can be sorted and downloaded.

import { optionsOf } from "../boxes.js";
import { answered, button, count, empty, icon, moment, quiet, row } from "../controls.js";
import { h } from "../dom.js";
import { saveAs } from "../files.js";

/** @import {Store} from "../store.js" */
/** @typedef {{steps: string[][], name: string, message: string, columns: string[], hidden: number, count: number, rows: string[][]}} Table */

/** @param {Store} store */
export function resultsView(store) {
  const latest = store.parts.run?.id;
  if (!latest) return empty("table", "The plan has not been run yet.");
  const key = `results ${latest}`; // A new run is shown as soon as it starts.
  const chosen = { run: latest, name: "", by: "", falling: false, pages: 1, ...store.kept.get(key) };
  const set = (/** @type {Partial<typeof chosen>} */ change) => store.keep(key, { ...chosen, pages: 1, ...change });
  /** @type {{id: string, at: string, inputs: string}[]} */
  const runs = store.lookups.get("runs").result ?? [];
  const choice = (
    /** @type {string} */ label,
    /** @type {string} */ value,
    /** @type {string[][]} */ options,
    /** @type {string} */ part,
  ) =>
    h(
      "select",
      { "aria-label": label, value, onchange: (/** @type {any} */ event) => set({ [part]: event.target.value }) },
      optionsOf(options),
    );
  const download = (/** @type {string} */ name, /** @type {string} */ to) =>
    button(
      store,
      to.toUpperCase(),
      async () => saveAs((await store.act("download_results", { run: chosen.run, name, to })).result),
      {
        icon: "download",
        more: { "aria-label": `Download as ${to.toUpperCase()}` },
      },
    );
  const head = (/** @type {string} */ name) =>
    h(
      "th",
      { "aria-sort": name === chosen.by ? (chosen.falling ? "descending" : "ascending") : undefined },
      h(
        "button.cell",
        { type: "button", onclick: () => set({ by: name, falling: name === chosen.by && !chosen.falling }) },
        name,
        name === chosen.by && icon(chosen.falling ? "arrow_downward" : "arrow_upward"),
      ),
    );
  const shown = (/** @type {Table} */ table) => [
    row(
      choice(
        "Run",
        chosen.run,
        runs.map(({ id, at, inputs }, place) => [
          id,
          [`Run ${runs.length - place}`, moment(at), inputs].filter(Boolean).join(" · "),
        ]),
        "run",
      ),
      choice(
        "Step",
        table.name,
        table.steps.map(([id, title, status]) => [id, status === "ok" ? title : `${title} (${status})`]),
        "name",
      ),
      table.count > 0 && [download(table.name, "csv"), download(table.name, "json")],
    ),
    quiet(
      [
        table.message || `${count(table.count, "row")}.`,
        table.hidden && `The download has ${count(table.hidden, "more column")}.`,
      ]
        .filter(Boolean)
        .join(" "),
    ),
    table.count > 0
      ? h(
          "div.scrolling",
          { tabindex: 0, role: "group", "aria-label": "Table of results" },
          h(
            "table.sheet",
            {},
            h("thead", {}, h("tr", {}, table.columns.map(head))),
            h(
              "tbody",
              {},
              table.rows.map((cells) =>
                h(
                  "tr",
                  {},
                  cells.map((text) => h("td", { title: text.length > 36 && text }, text)),
                ),
              ),
            ),
          ),
          table.rows.length < table.count &&
            button(store, `Show more of the ${count(table.count, "row")}`, () => set({ pages: chosen.pages + 1 }), {
              look: "plain",
            }),
        )
      : empty("table", "This step put nothing out."),
  ];
  return h("div.results", {}, answered(store.lookups.get("results", chosen, { typed: true }), shown));
}
