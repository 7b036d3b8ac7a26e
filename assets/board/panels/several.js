// Several selected nodes: what can be done to all, and two or three of them side by side.

import { button, count, emblem, nodeEntry, quiet, row } from "../controls.js";
import { deedButtons } from "../deeds.js";
import { h } from "../dom.js";
import { useInstead } from "./offer.js";

/** @import {Store} from "../store.js" */
/** @import {BoardNode} from "../types.js" */

const MOST_COMPARED = 3;
const MOST_LISTED = 40;

/** @param {Store} store @param {BoardNode[]} nodes */
export function several(store, nodes) {
  const planned = nodes.some((node) => node.status === "planned");
  const refine = () => [store.keep("only selected", true), store.set({ panel: "Refine" })];
  const rest = nodes.length - MOST_LISTED;
  return [
    h("h2", {}, `${nodes.length} selected`),
    row(deedButtons(store), planned && store.may("edit") && button(store, "Refine just these", refine)),
    nodes.length <= MOST_COMPARED
      ? comparison(store, nodes)
      : h(
          "div",
          {},
          nodes.slice(0, MOST_LISTED).map((node) => nodeEntry(store, node.id)),
          rest > 0 && quiet(`and ${count(rest, "other")}`),
        ),
  ];
}

/** @param {Store} store @param {BoardNode[]} nodes */
function comparison(store, nodes) {
  const facts = nodes.map(
    (node) =>
      new Map(
        [
          ...node.fields.map(([label, value]) => [label, value]),
          [node.offer ? "For the party" : "Price", node.price],
        ].map(([label, value]) => [label, value]),
      ),
  );
  const labels = [...new Set(facts.flatMap((own) => [...own.keys()]))].filter((label) =>
    facts.some((own) => own.get(label)),
  );
  const line = (/** @type {string} */ label) => {
    const values = facts.map((own) => own.get(label) || "–");
    const differs = new Set(values).size > 1;
    return h(
      "tr",
      { class: differs && "differs" },
      h("th", { scope: "row" }, label),
      values.map((value) => h("td", {}, value)),
    );
  };
  const steps = nodes.filter((node) => node.status === "planned");
  const choose = (/** @type {BoardNode} */ node) => {
    if (node.status === "planned") return quiet("In the plan");
    if (steps.length !== 1) return button(store, "Add this", () => store.command("add_to_plan", { names: [node.id] }));
    const [old] = steps;
    const swap = () =>
      node.offer
        ? useInstead(store, old.id, node.arguments.offer)
        : store.command("swap", { old: old.id, new: node.id });
    return button(store, "Swap in", swap, {
      hint: `In place of “${steps[0].title}”`,
    });
  };
  return h(
    "table.comparison",
    { "aria-label": "Side by side" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td"),
        nodes.map((node) => h("th", { scope: "col" }, emblem(node), h("p", {}, node.title))),
      ),
    ),
    h(
      "tbody",
      {},
      labels.map(line),
      store.may("edit") &&
        h(
          "tr",
          {},
          h("td"),
          nodes.map((node) => h("td", {}, choose(node))),
        ),
    ),
  );
}
