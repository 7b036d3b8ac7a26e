// The menu of filters: by status, category and tool and, where there are offers, by price, rating and any column.

import { check, labelled } from "./boxes.js";
import { button, menu, row } from "./controls.js";
import { h } from "./dom.js";
import { STATUSES } from "./views/table.js";

/** @import {Store} from "./store.js" */

const MOST_CHOICES = 40;
const MOST_SUGGESTED = 200;

/** @param {Store} store */
export function filters(store) {
  const { filter } = store;
  const set = (/** @type {object} */ state) => [Object.assign(filter, state), store.changed()];
  const group = (
    /** @type {"status" | "category" | "tool"} */ kind,
    /** @type {string} */ label,
    /** @type {string[][]} */ all,
  ) => {
    const chosen = filter.chosen[kind];
    const box = (/** @type {string[]} */ [value, name]) =>
      check(name, chosen.includes(value), (on) => {
        filter.chosen[kind] = on ? [...chosen, value] : chosen.filter((own) => own !== value);
        store.changed();
      });
    const listed = all.filter(([value], at) => at < MOST_CHOICES || chosen.includes(value));
    return all.length > 0 && h("fieldset.columns", {}, h("legend", {}, label), listed.map(box));
  };
  const content = () => {
    const nodes = [...store.nodes.values()];
    /** @type {Map<string, number>} */
    const uses = new Map();
    for (const node of nodes) uses.set(node.tool, (uses.get(node.tool) ?? 0) + 1);
    const tools = [...uses].sort((a, b) => b[1] - a[1]).flatMap(([name]) => store.tools.get(name) ?? []);
    const categories = [...new Set(tools.map((tool) => tool.category))].filter(Boolean);
    return [
      nodes.some((node) => node.offer) && ofOffers(store),
      check("Search by meaning too", filter.byMeaning, (byMeaning) => set({ byMeaning })),
      group("status", "Status", Object.entries(STATUSES)),
      group(
        "category",
        "Category",
        categories.map((name) => [name, name]),
      ),
      !nodes.every((node) => node.offer) &&
        group(
          "tool",
          "Tool",
          tools.map((tool) => [tool.name, tool.label]),
        ),
      filter.count > 0 && row(button(store, "Clear the filters", () => [filter.clear(), store.changed()])),
    ];
  };
  return menu(store, filter.count ? `Filter (${filter.count})` : "Filter", content, {
    name: "Filters",
    icon: "filter_list",
  });
}

/** A line for each column that is filtered on, and one more. @param {Store} store */
function ofOffers(store) {
  const { filter } = store;
  const cells = [...store.nodes.values()].flatMap((node) => (node.offer ? node.fields : []));
  const columns = [...new Set(cells.map(([label]) => label))].sort().map((label) => [label, label]);
  const typed = (
    /** @type {string} */ key,
    /** @type {string} */ value,
    /** @type {(text: string) => unknown} */ set,
  ) => ({
    key: `filter ${key}`,
    value,
    oninput: (/** @type {any} */ event) => [set(event.target.value), store.changed()],
  });
  const limit = (/** @type {string} */ label, /** @type {"price" | "rating"} */ name) =>
    labelled(store, label, {
      ...typed(name, filter.limits[name], (text) => Object.assign(filter.limits, { [name]: text })),
      type: "number",
      min: 0,
      step: "any",
    });
  const line = (/** @type {string[]} */ [column, text], /** @type {number} */ at) => {
    const put = (/** @type {string[]} */ pair) => filter.cells.splice(at, 1, ...(pair[0] ? [pair] : []));
    const values = new Set(cells.filter(([label]) => label === column).flatMap(([, value]) => value.split(", ")));
    return h(
      "div.boxes",
      { key: at },
      labelled(store, at ? "And column" : "Column", {
        ...typed(`column ${at}`, column, (own) => put([own, ""])),
        options: [["", "Any column…"], ...columns],
      }),
      column &&
        labelled(
          store,
          "Holds",
          { ...typed(`cell ${at}`, text, (own) => put([column, own])), placeholder: "Words, or <90" },
          [...values].sort().slice(0, MOST_SUGGESTED),
        ),
    );
  };
  return [
    h("div.boxes", {}, limit("Price at most", "price"), limit("Rating at least", "rating")),
    [...filter.cells, ["", ""]].map(line),
  ];
}
