// Puts a board together from its nodes as they were once sent, and what has changed since.

/** @import {Base, Data, Update} from "./types.js" */

/** @param {Base} base @param {Update} update @returns {Data} */
export function assembled(base, update) {
  const views = new Map(base.nodes.map((node) => [node.id, node]));
  for (const [id, node] of Object.entries(update.changed)) {
    if (node) views.set(id, node);
    else views.delete(id);
  }
  const numbers = new Map(update.order.map((id, index) => [id, index + 1]));
  const [matches, faulty] = [update.matches && new Set(update.matches), new Set(update.faulty)];
  const [states, forbidden] = [new Map(Object.entries(update.states)), new Map(Object.entries(update.forbidden))];
  const nodes = [...views.values()].map((node) => ({
    ...node,
    number: numbers.get(node.id) ?? 0,
    dim: matches !== null && !matches.has(node.id),
    faulty: faulty.has(node.id),
    forbidden: forbidden.get(node.id) ?? "",
    state: (numbers.has(node.id) && states.get(node.id)) || null,
  }));
  const links = update.links.map((link) => ({
    key: JSON.stringify(link),
    source: link[0],
    target: link[1],
    data: link[2] !== null,
  }));
  return { ...update, nodes, links };
}
