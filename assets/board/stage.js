// The large side of the board: the chosen view, with the tools for finding and adding nodes.

import { CURRENCIES, Form, labelled, NO_AMOUNT } from "./boxes.js";
import { button, icon, menu, picker, row } from "./controls.js";
import { appetite } from "./deeds.js";
import { h } from "./dom.js";
import { filters } from "./filters.js";
import { priceIn } from "./panels/when.js";
import { contextView } from "./views/context.js";
import { costsView } from "./views/costs.js";
import { daysStatus, daysTools, daysView } from "./views/days.js";
import { graphView } from "./views/graph.js";
import { historyView } from "./views/history.js";
import { resultsView } from "./views/results.js";
import { tableView } from "./views/table.js";

/** @import {Child} from "./dom.js" */
/** @import {Store} from "./store.js" */
/** @import {MapView} from "./views/map.js" */

/** @type {Record<string, (store: Store) => Child>} */
const SHEETS = {
  Days: daysView,
  Table: tableView,
  Graph: graphView,
  Context: contextView,
  Costs: costsView,
  History: historyView,
  Results: resultsView,
};
const KINDS = [
  ["", "A note"],
  ["activity", "An activity that I booked elsewhere"],
  ["meal", "A meal that I booked elsewhere"],
  ["stay", "A stay that I booked elsewhere"],
  ["journey", "A journey that I booked elsewhere"],
];

/** @param {Store} store @param {MapView} map */
export function stage(store, map) {
  const { view } = store;
  const finds = view === "Map" || view === "Table";
  const adds = store.may("edit") && !["History", "Context", "Results"].includes(view);
  const tools = h(
    "div.toolbar",
    {},
    finds && [search(store), filters(store)],
    view === "Days" ? [daysStatus(store), daysTools(store)] : h("span.grow"),
    adds && !finds && menu(store, "Add your own step", () => ownStep(store), { icon: "edit_note" }),
    adds && finds && menu(store, "Suggest", () => suggest(store), { icon: "lightbulb" }),
    adds && view !== "Days" && menu(store, "Add a tool", () => addTool(store), { icon: "add" }),
  );
  const content = h("div.view", { key: view }, view === "Map" ? map.view() : SHEETS[view](store));
  return h(
    "section.stage",
    { class: `shows-${view.toLowerCase()}`, "aria-label": view },
    (finds || adds || view === "Days") && tools,
    content,
  );
}

/** @param {Store} store */
function search(store) {
  const { filter } = store;
  const matches = filter.matches(store);
  const oninput = (/** @type {any} */ event) => {
    filter.query = event.target.value;
    store.changed();
  };
  const label = "Search candidates";
  return h(
    "div.search",
    {},
    icon("search"),
    h("input", { type: "search", placeholder: label, "aria-label": label, value: filter.query, oninput }),
    h("span.quiet", { role: "status" }, matches && `${matches.size} of ${store.nodes.size}`),
  );
}

/** @param {Store} store */
function suggest(store) {
  const [form, { count, adventure }] = [new Form(store, "suggest"), appetite(store)];
  const slider = (
    /** @type {string} */ label,
    /** @type {string} */ key,
    /** @type {number[]} */ [value, min, max, step],
  ) => {
    const oninput = (/** @type {any} */ event) => store.keep(key, Number(event.target.value));
    return labelled(store, label, { key, type: "range", min, max, step, value: String(value), oninput });
  };
  const regions = store.parts.land.regions.map(({ name }) => [name, name]);
  const send = () => {
    const name = form.text("where");
    store.set({ menu: "" });
    return name ? store.act("explore_region", { name, adventure }) : store.act("suggest", { count, adventure });
  };
  return form.view(
    send,
    slider(`How many: ${count}`, "count", [count, 4, 60, 1]),
    slider(`How adventurous: ${Math.round(100 * adventure)}%`, "adventure", [Math.round(100 * adventure), 0, 100, 10]),
    form.box("Where", "where", "", { options: [["", "For the whole goal"], ...regions] }),
    row(button(store, "Suggest more", null, { look: "primary", why: store.occupied })),
  );
}

/** @param {Store} store */
function addTool(store) {
  const add = async (/** @type {string} */ tool) =>
    store.select((await store.command("add_tool", { tool })).result?.slice(-1) ?? []);
  return picker(store, "Tool to add", (query) => {
    const { result, current } = store.lookups.get("tools", { query }, { typed: true });
    /** @type {{name: string, label: string, icon: string}[]} */
    const found = result ?? [];
    return found
      .filter((tool) => current || `${tool.name} ${tool.label}`.toLowerCase().includes(query.toLowerCase()))
      .map((tool) => ({ key: tool.name, label: tool.label, sign: icon(tool.icon), act: () => add(tool.name) }));
  });
}

/** @param {Store} store */
function ownStep(store) {
  const form = new Form(store, "own step");
  const kind = form.text("kind");
  const places = kind === "journey" ? { origin: "From", destination: "To" } : { city: "City" };
  const send = async () => {
    const given = (/** @type {string[]} */ names) =>
      Object.fromEntries(names.map((name) => [name, form.text(name)]).filter(([, text]) => text));
    const price = priceIn(form.text("amount"), form.text("currency"));
    if (kind && price === undefined) return store.refuse(NO_AMOUNT);
    const reply = await store.command("write_step", {
      text: form.text("text"),
      ...given(["day", ...(kind === "stay" ? ["last_day"] : ["start", "end"])]),
      ...(kind && { kind, price, ...given([...Object.keys(places), "confirmation"]) }),
    });
    if (reply.result) [store.select(reply.result.slice(-1)), store.set({ menu: "" })];
    return reply;
  };
  const [first] = store.lookups.get("forecast_days").result?.[0] ?? [];
  return form.view(
    send,
    form.box("What", "text", "", { placeholder: "Lunch with a friend" }),
    form.box("It is", "kind", "", { options: KINDS }),
    h(
      "div.boxes",
      {},
      form.box("Day", "day", first, { type: "date" }),
      kind === "stay"
        ? form.box("Leaving", "last_day", "", { type: "date" })
        : [form.box("Starts", "start", "", { type: "time" }), form.box("Ends", "end", "", { type: "time" })],
    ),
    kind && [
      h(
        "div.boxes",
        {},
        Object.entries(places).map(([name, label]) => form.box(label, name)),
        form.box("Reference", "confirmation"),
      ),
      h(
        "div.boxes",
        {},
        form.box("Price in all", "amount", "", { inputmode: "decimal", placeholder: "Unknown" }),
        form.box("Currency", "currency", store.parts.context.budget?.currency ?? "EUR", { narrow: true }, CURRENCIES),
      ),
    ],
    row(button(store, "Add to the plan", null, { look: "primary" })),
  );
}
