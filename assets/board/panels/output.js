// A call's output as a table, live or as an example, from which a value is fed on or a result picked.

import { answered, button, count, emblem, folded, icon, menu, picker, quiet, row } from "../controls.js";
import { h } from "../dom.js";
import { fold, holds } from "../filter.js";
import { startSelecting } from "./selecting.js";

/** @import {Store} from "../store.js" */
/** @import {BoardNode, Link} from "../types.js" */

/**
 * @typedef {object} Output
 * @property {string} note
 * @property {string} stamp Empty for an example.
 * @property {boolean} waiting
 * @property {boolean} can_ask
 * @property {string[]} hosts
 * @property {boolean} of_run
 * @property {string | null} listing
 * @property {string} among The expression for its list.
 * @property {number} count
 * @property {string[][]} columns A pointer and a label.
 * @property {string[][]} rows
 * @property {string[][]} rest A pointer, a label and a value.
 * @property {string} picked
 * @property {boolean} forecast
 */

const WAIT_MS = 300;
let asking = 0;

/** While a service is being asked. @param {Store} store */
export function askAgainSoon(store) {
  clearTimeout(asking);
  asking = setTimeout(() => {
    store.lookups.outdate();
    store.changed();
  }, WAIT_MS);
}

/** Nothing is called until the person looks. @param {Store} store @param {BoardNode} node */
export function outputTab(store, node) {
  return answered(store.lookups.get("output", { name: node.id }), (/** @type {Output} */ output) => {
    if (!output.waiting) return [result(store, node, output), next(store, node, output)];
    askAgainSoon(store);
    return row(h("span.spinner"), quiet(output.note));
  });
}

/** @param {Store} store @param {BoardNode} node @param {Output} output */
function result(store, node, output) {
  const { stamp, listing, columns, rows, rest } = output;
  const key = `cell ${node.id} ${stamp}`;
  /** @type {{path: string, label: string, row?: number} | undefined} */
  const chosen = store.kept.get(key);
  const cell = (/** @type {string} */ text, /** @type {NonNullable<typeof chosen>} */ place) =>
    h(
      "td",
      {},
      h(
        "button.cell",
        { type: "button", "aria-pressed": chosen?.path === place.path, onclick: () => store.keep(key, place) },
        text || "–",
      ),
    );
  const line = (/** @type {string[]} */ cells, /** @type {number} */ row) =>
    h(
      "tr",
      {},
      cells.map((text, at) => cell(text, { path: `${listing}/${row}${columns[at][0]}`, label: columns[at][1], row })),
    );
  const pick = () => store.change("pick", { name: node.id, stamp, row: chosen?.row });
  const any = rows.length + rest.length > 0;
  return h(
    "div.card.stack.output",
    { class: stamp ? "live" : "example" },
    h(
      "p",
      {},
      h("span.tag", { class: stamp ? "good" : "warning" }, output.of_run ? "RUN" : stamp ? "LIVE" : "EXAMPLE"),
      " ",
      stamp ? output.note : any && "These values are made up.",
    ),
    !stamp && quiet(output.note, !any && " The catalog does not describe this tool's output."),
    rows.length > 0 &&
      row(h("span.quiet.grow", {}, stamp ? count(output.count, "item") : "A list"), forEach(store, node, output.among)),
    rows.length > 0 &&
      h(
        "div.scrolling",
        {},
        h(
          "table.sheet",
          {},
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              columns.map(([, label]) => h("th", {}, label)),
            ),
          ),
          h("tbody", {}, rows.map(line)),
        ),
      ),
    rest.length > 0 &&
      h(
        "div.scrolling",
        {},
        h(
          "table.sheet",
          {},
          h(
            "tbody",
            {},
            rest.map(([path, label, text]) =>
              h("tr", {}, h("th", { scope: "row" }, label), cell(text, { path, label })),
            ),
          ),
        ),
      ),
    output.picked && quiet(`Picked: ${output.picked}`),
    any &&
      !chosen &&
      quiet(`Click a value to feed it into another step${stamp && rows.length ? ", or to pick its row" : ""}.`),
    stamp &&
      chosen?.row !== undefined &&
      row(button(store, "Pick this result", pick, { look: "primary", why: store.unchangeable })),
    chosen &&
      store.may("edit") &&
      folded(store, "feed", `Feed “${chosen.label}” into a step`, () => feeding(store, node, chosen.path), !stamp),
  );
}

/** Makes another step a loop over this list. @param {Store} store @param {BoardNode} node @param {string} among */
function forEach(store, node, among) {
  const open = (/** @type {string} */ id) => {
    startSelecting(store, id, "for_each", { source: node.id, among, tests: [] });
    store.keep("inspector", "Flow");
    store.select([id]);
  };
  const add = async (/** @type {string} */ tool) =>
    (await store.command("add_tool", { tool })).result?.slice(-1).map(open);
  const offers = (/** @type {string} */ query) => {
    const others = [...new Set([...store.parts.plan.order, ...store.nodes.keys()])].flatMap(
      (id) => store.nodes.get(id) ?? [],
    );
    const nodes = others.filter(
      (own) => own.id !== node.id && own.status !== "rejected" && holds(query)(fold(own.title)),
    );
    /** @type {{name: string, label: string}[]} */
    const tools = ((query || !nodes.length) && store.lookups.get("tools", { query }, { typed: true }).result) || [];
    return [
      ...nodes.map((own) => ({ key: own.id, label: own.title, sign: emblem(own), act: () => open(own.id) })),
      ...tools.map((own) => ({
        key: `tool ${own.name}`,
        label: own.label,
        sign: icon("add"),
        act: () => add(own.name),
      })),
    ];
  };
  const content = () => [
    quiet("What is to be done for each? Choose a step, or find a tool."),
    picker(store, "What to do for each", offers),
  ];
  return menu(store, "For each…", content, { icon: "repeat", why: store.unchangeable });
}

/** @param {Store} store @param {BoardNode} node @param {string} path */
function feeding(store, node, path) {
  return answered(
    store.lookups.get("feeds", { name: node.id, path }),
    (/** @type {{words: string, link: Link}[]} */ feeds) => {
      if (!feeds.length) return quiet("No step of the plan has a field that fits.");
      return picker(store, "A step's field", (query) =>
        feeds
          .filter(({ words }) => holds(query)(fold(words)))
          .map(({ words, link }) => ({ key: words, label: words, act: () => store.command("connect", { link }) })),
      );
    },
  );
}

/** @param {Store} store @param {BoardNode} node @param {Output} output */
function next(store, node, { hosts, stamp, ...output }) {
  const why = !store.parts.head.operator && "Only an operator can allow a host.";
  return row(
    hosts.length > 0 &&
      button(store, "Allow, and show it live", () => store.act("allow_hosts", { hosts }), { look: "primary", why }),
    output.forecast &&
      button(store, "Use as the weather of these days", () => store.change("use_forecast", { name: node.id, stamp })),
    output.can_ask && button(store, "Ask again", () => store.act("ask_again", { name: node.id }), { look: "plain" }),
  );
}
