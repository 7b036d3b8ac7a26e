// The plan from left to right: each step stands after those that it needs. On a phone it is one column.

import { emblem, empty, icon } from "../controls.js";
import { onNodeKey } from "../deeds.js";
import { h } from "../dom.js";
import { GHOSTS, overlaid } from "../ghosts.js";
import { FLOW_ICONS, sentence } from "../panels/flow.js";
import { resultsOf, stateIcon } from "../panels/run.js";
import { linkKey } from "../store.js";

/** @import {Store} from "../store.js" */
/** @import {Link} from "../types.js" */
/** @typedef {{x: number, y: number}} Corner */

const [WIDTH, HEIGHT, ACROSS, DOWN] = [228, 62, 328, 82];
const [PHONE, MARGIN] = [600, 48];
/** @type {Record<string, string>} */
const BADGES = { for_each: "for each", when: "only if", pages: "all pages" };

/** @param {Record<string, string>} flow @param {number[] | undefined} progress */
function badges(flow, progress) {
  const badge = (/** @type {string[]} */ [key, words]) =>
    h(
      "span.tag.fact",
      { title: sentence(words) },
      icon(FLOW_ICONS[key]),
      ` ${key === "for_each" && progress ? progress.join(" of ") : BADGES[key]}`,
    );
  return h("span.badges", {}, Object.entries(flow).map(badge));
}

/** A step takes the row of the first that it needs, if no card or link is there. Unlinked parts lie one under another.
 * @param {string[]} order @param {Link[]} links @returns {Map<string, {column: number, row: number}>} */
function laidOut(order, links) {
  const [places, taken] = [new Map(), new Set()];
  let rows = 0;
  const put = (/** @type {string} */ id) => {
    const sources = links.filter((link) => link.target === id).flatMap((link) => places.get(link.source) ?? []);
    const column = Math.max(-1, ...sources.map((own) => own.column)) + 1;
    let row = sources.find((own) => own.column === column - 1)?.row ?? rows;
    while (taken.has(`${column} ${row}`)) row += 1;
    taken.add(`${column} ${row}`);
    rows = Math.max(rows, row + 1);
    places.set(id, { column, row });
  };
  for (const first of order) {
    if (places.has(first)) continue;
    const part = new Set([first]);
    for (const id of part) {
      for (const { source, target } of links) if (source === id || target === id) part.add(source).add(target);
    }
    for (const id of order) if (part.has(id)) put(id);
  }
  return places;
}

/** A link's path. A long one runs between two rows. @param {Corner} from @param {Corner} to */
function across(from, to) {
  const [x, y, left, end] = [from.x + WIDTH, from.y + HEIGHT / 2, to.x - 2, to.y + HEIGHT / 2];
  const [bend, lane] = [(ACROSS - WIDTH) / 2, from.y + (DOWN + HEIGHT) / 2];
  const curve = (/** @type {number[]} */ [a, b, c, d]) => `C${a + bend} ${b} ${c - bend} ${d} ${c} ${d}`;
  const turn = left - 2 * bend;
  if (turn <= x) return `M${x} ${y} ${curve([x, y, left, end])}`;
  return `M${x} ${y} ${curve([x, y, x + 2 * bend, lane])} H${turn} ${curve([turn, lane, left, end])}`;
}

/** A longer link swings further out. @param {Corner} from @param {Corner} to */
function inTheMargin(from, to) {
  const [start, end] = [from.y + HEIGHT * 0.7, to.y + HEIGHT * 0.3];
  const out = Math.max(-12, MARGIN - 20 - (12 * (to.y - from.y)) / DOWN);
  return `M${MARGIN} ${start} C${out} ${start} ${out} ${end} ${MARGIN - 2} ${end}`;
}

/** @param {Store} store */
export function graphView(store) {
  const { ghosts, then, order, links } = overlaid(store);
  if (!order.length) return empty("account_tree", "The plan is empty. Add candidates to it, or use “Draft a plan”.");
  const [places, results] = [laidOut(order, links), resultsOf(store)];
  const narrow = innerWidth < PHONE;
  const at = (/** @type {string} */ id) =>
    narrow
      ? { x: MARGIN, y: order.indexOf(id) * DOWN }
      : { x: (places.get(id)?.column ?? 0) * ACROSS, y: (places.get(id)?.row ?? 0) * DOWN };
  const card = (/** @type {string} */ id) => {
    const [node, ghost, result] = [then.get(id) ?? store.nodes.get(id), ghosts.get(id), results.get(id)];
    const number = store.parts.plan.order.indexOf(id) + 1;
    const props = {
      key: id,
      type: "button",
      class: [ghost, node?.flow?.for_each && "loops"].filter(Boolean).join(" "),
      title: node?.title,
      style: `translate: ${at(id).x}px ${at(id).y}px; width: ${WIDTH}px; height: ${HEIGHT}px`,
      "aria-pressed": store.selected.includes(id),
      onclick: (/** @type {MouseEvent} */ event) => store.choose(id, event),
    };
    const words = h("span.grow.clamped", {}, number > 0 && h("span.quiet", {}, `${number} `), node?.title);
    return (
      node &&
      h(
        "button.step",
        props,
        emblem(node),
        words,
        ghost && h("span.tag", {}, GHOSTS[ghost]),
        result && stateIcon(result.status),
        node?.flow && badges(node.flow, result?.progress),
      )
    );
  };
  const drawn = links.filter((link) => places.has(link.source));
  const arrow = (/** @type {typeof links[0]} */ link) => {
    const [from, to] = [at(link.source), at(link.target)];
    const way = (narrow ? inTheMargin : across)(from, to);
    const look = `${link.ghost} ${link.argument === null ? "order" : ""} ${linkKey(link) === linkKey(store.link) ? "chosen" : ""}`;
    const onclick = () => (link.ghost === "joins" ? store.reveal("Refine") : store.pick(link));
    return [h("path.reach", { d: way, onclick }), h("path.link", { class: look, d: `${way} m-7 -4 l7 4 l-7 4` })];
  };
  const carried = (/** @type {string} */ id) => {
    const fields = store.tools.get((then.get(id) ?? store.nodes.get(id))?.tool ?? "")?.fields ?? [];
    const names = drawn.flatMap((link) =>
      link.target === id && link.argument ? [link.argument.split("/")[1] ?? BADGES[link.argument]] : [],
    );
    const text = [...new Set(names)].map((name) => fields.find((own) => own.name === name)?.label ?? name).join(", ");
    const straight = drawn.every((link) => link.target !== id || at(link.source).y === at(id).y);
    const style = `translate: ${at(id).x - ACROSS + WIDTH + 6}px ${at(id).y + HEIGHT / 2 - 22}px; width: ${ACROSS - WIDTH - 14}px`;
    return text && straight && h("span.carried.quiet.small.line", { key: id, style, title: text }, text.toLowerCase());
  };
  const [width, height] = /** @type {const} */ (["x", "y"]).map((axis) => Math.max(...order.map((id) => at(id)[axis])));
  const onkeydown = (/** @type {any} */ event) => {
    const went = event.key !== " " && onNodeKey(store, event, () => order.filter((id) => store.nodes.has(id)));
    if (went) event.preventDefault();
    event.currentTarget.querySelectorAll(".step")[order.indexOf(String(went))]?.focus();
  };
  const size = `width: ${width + WIDTH}px; height: ${height + HEIGHT}px`;
  return h(
    "div.scrolling.graph",
    { tabindex: 0, role: "group", "aria-label": "The plan as a graph", onkeydown },
    h(
      "div.drawing",
      { style: size },
      h("svg", { "aria-hidden": true }, drawn.map(arrow)),
      !narrow && order.map(carried),
      order.map(card),
    ),
  );
}
