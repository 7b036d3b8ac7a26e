// The plan with a waiting proposal laid over it, as the map, the graph and the calendar show it.

import { linkKey } from "./store.js";

/** @import {Store} from "./store.js" */
/** @import {BoardNode, Link} from "./types.js" */
/** @typedef {"" | "joins" | "leaves" | "changes"} Ghost What the proposal would do with it. */

export const GHOSTS = { joins: "proposed", leaves: "would go", changes: "would change" };

/** @param {Store} store
 * @returns {{ghosts: Map<string, Ghost>, then: Map<string, BoardNode>, order: string[], links: (Link & {ghost: Ghost})[]}} */
export function overlaid(store) {
  const { plan, proposal } = store.parts;
  const [before, after] = [new Set(plan.order), new Set(proposal?.order ?? plan.order)];
  const then = new Map(proposal?.nodes.map((node) => [node.id, node]));
  /** @type {Map<string, Ghost>} */
  const ghosts = new Map();
  for (const id of then.keys()) ghosts.set(id, before.has(id) ? "changes" : "joins");
  for (const id of before) if (!after.has(id)) ghosts.set(id, "leaves");
  const [had, has] = [plan.links, proposal?.links ?? plan.links].map((links) => new Set(links.map(linkKey)));
  const links = [
    ...plan.links.map((link) => ({ ...link, ghost: /** @type {Ghost} */ (has.has(linkKey(link)) ? "" : "leaves") })),
    ...(proposal?.links ?? [])
      .filter((link) => !had.has(linkKey(link)))
      .map((link) => ({ ...link, ghost: /** @type {Ghost} */ ("joins") })),
  ];
  const order = [...after];
  plan.order.forEach((id, at) => {
    if (!after.has(id)) order.splice(order.indexOf(plan.order[at - 1]) + 1, 0, id);
  });
  return { ghosts, then, order, links };
}

/** A node of the board, or one that the proposal would add. @param {Store} store @param {string} id */
export function nodeOf(store, id) {
  return store.nodes.get(id) ?? store.parts.proposal?.nodes.find((node) => node.id === id);
}
