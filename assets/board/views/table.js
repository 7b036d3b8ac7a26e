// The board as a table that shares the map's selection. Only the rows in view are in the page.

import { emblem, empty, icon } from "../controls.js";
import { onNodeKey } from "../deeds.js";
import { h } from "../dom.js";

/** @import {Store} from "../store.js" */
/** @import {BoardNode} from "../types.js" */

export const STATUSES = { planned: "In the plan", candidate: "Candidate", rejected: "Rejected" };

const ROW = 40;
const SPARE_ROWS = 6;
const { compare } = new Intl.Collator(undefined, { numeric: true });
/** @type {Record<string, string>} */
const ARROWS = { ArrowDown: "n", ArrowUp: "p" };

/** @param {Store} store @returns {Record<string, (node: BoardNode) => string>} */
function columnsOf(store) {
  const numbers = new Map(store.parts.plan.order.map((id, at) => [id, String(at + 1)]));
  const offers = [...store.nodes.values()].flatMap((node) => node.offer ?? []);
  const has = (/** @type {"price" | "rating"} */ key) => offers.some((offer) => offer[key]);
  return {
    Step: (node) => numbers.get(node.id) ?? "",
    Title: (node) => node.title,
    Status: (node) => STATUSES[node.status],
    ...(has("price") && { Price: (node) => node.price }),
    ...(has("rating") && { Rating: (node) => node.offer?.rating?.toFixed(1) ?? "" }),
    Details: (node) =>
      node.fields.map(([label, value, mark]) => `${label}: ${value}${mark && ` (${mark})`}`).join("; "),
  };
}

/** @type {WeakMap<Store, {key: string, nodes: BoardNode[]}>} */
const sortings = new WeakMap();

/** Without the commas of thousands. @param {string} text */
const plain = (text) => text.replace(/(?<=\d),(?=\d{3})/g, "");

/** Empty cells come last. @param {Store} store @param {string} column @param {number} direction */
function sorted(store, column, direction) {
  const key = `${store.version} ${column} ${direction}`;
  if (sortings.get(store)?.key !== key) {
    const text = columnsOf(store)[column];
    const pairs = [...store.nodes.values()].map((node) => ({ node, own: text(node) }));
    pairs.sort(
      (a, b) => Number(!a.own) - Number(!b.own) || (a.own ? direction * compare(plain(a.own), plain(b.own)) : 0),
    );
    sortings.set(store, { key, nodes: pairs.map(({ node }) => node) });
  }
  return sortings.get(store)?.nodes ?? [];
}

/** @param {Store} store */
export function tableView(store) {
  if (!store.nodes.size) return empty("table", "No candidates yet. Use “Suggest”, or add a tool by hand.");
  const [columns, matches] = [columnsOf(store), store.filter.matches(store)];
  const [by, direction] = store.kept.get("sorting") ?? ["Step", 1];
  const nodes = sorted(store, by, direction).filter((node) => !matches || matches.has(node.id));
  const length = Math.ceil(innerHeight / ROW) + 2 * SPARE_ROWS;
  const first = Math.max(
    0,
    Math.min(nodes.length - length, Math.floor((store.kept.get("scrolled") ?? 0) / ROW) - SPARE_ROWS),
  );
  const shown = nodes.slice(first, first + length);
  const selected = new Set(store.selected);
  const head = (/** @type {string} */ name) =>
    h(
      "th",
      {
        class: name.toLowerCase(),
        "aria-sort": name === by ? (direction > 0 ? "ascending" : "descending") : undefined,
      },
      h(
        "button.cell",
        { type: "button", onclick: () => store.keep("sorting", [name, name === by ? -direction : 1]) },
        name,
        name === by && icon(direction > 0 ? "arrow_upward" : "arrow_downward"),
      ),
    );
  const line = (/** @type {BoardNode} */ node) => {
    const onclick = (/** @type {Event} */ event) => [event.stopPropagation(), store.toggle(node.id)];
    const box = h("input", {
      type: "checkbox",
      tabindex: -1,
      checked: selected.has(node.id),
      "aria-label": `Select ${node.title}`,
      onclick,
    });
    const cells = Object.entries(columns).map(([name, text]) =>
      h("td", { class: name.toLowerCase(), title: text(node) }, name === "Title" && emblem(node), text(node)),
    );
    const props = {
      key: node.id,
      class: `${node.status} ${selected.has(node.id) ? "chosen" : ""}`,
      onclick: (/** @type {MouseEvent} */ event) => store.choose(node.id, event),
    };
    return h("tr", props, h("td", {}, box), cells);
  };
  const gap = (/** @type {string} */ key, /** @type {number} */ rows) =>
    h("tr", { key, "aria-hidden": true, style: `height: ${rows * ROW}px` });
  const onkeydown = (/** @type {any} */ event) => {
    if (event.target.closest("thead")) return;
    const went = onNodeKey(store, event, () => nodes.map((node) => node.id), ARROWS[event.key]);
    if (went) event.preventDefault();
    const [box, top] = [event.currentTarget, nodes.findIndex((node) => node.id === went) * ROW];
    if (top >= 0) box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + 2 * ROW - box.clientHeight));
  };
  const onscroll = (/** @type {any} */ event) => store.keep("scrolled", event.target.scrollTop);
  const mounted = (/** @type {HTMLElement} */ box) => {
    if (box.scrollTop !== (store.kept.get("scrolled") ?? 0)) store.keep("scrolled", box.scrollTop);
  };
  return h(
    "div.scrolling.nodes",
    {
      tabindex: 0,
      role: "group",
      "aria-label": "Table of candidates. The arrow keys select, and Space keeps one selected.",
      onkeydown,
      onscroll,
      mounted,
    },
    h(
      "table.sheet",
      {},
      h("thead", {}, h("tr", {}, h("td.box"), Object.keys(columns).map(head))),
      h("tbody", {}, gap(" above", first), shown.map(line), gap(" below", nodes.length - first - shown.length)),
    ),
    !nodes.length && empty("search_off", "Nothing matches. Try other words, or clear the filters."),
  );
}
