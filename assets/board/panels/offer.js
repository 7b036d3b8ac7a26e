// An offer in the inspector: what its row says, and what could take its place.

import { check, labelled, numberIn, saving } from "../boxes.js";
import { answered, entry, icon, quiet } from "../controls.js";
import { h } from "../dom.js";

/** @import {Store} from "../store.js" */
/** @import {BoardNode} from "../types.js" */

/** @param {Store} store @param {BoardNode} node */
export function offerFacts(store, node) {
  const [name, fixed] = [node.id, !store.may("edit") || node.locked.includes("")];
  const people = saving(store, `${name} people`, String(node.arguments.people ?? ""), (text, manner) =>
    store.command("edit", { name, pointer: "/people", value: numberIn(text, true) }, manner),
  );
  const keep = (/** @type {boolean} */ locked) => store.command("lock", { name, pointer: "/offer", locked });
  return h(
    "div.stack",
    {},
    h(
      "dl.row-of",
      {},
      node.fields.map(([label, value]) => [h("dt.quiet", {}, label), h("dd", {}, value)]),
    ),
    node.status === "planned" &&
      labelled(store, "People", { ...people, inputmode: "numeric", narrow: true, disabled: fixed }),
    check("Keep it in the trip, at whatever time", node.locked.includes("/offer"), keep, fixed),
  );
}

/** @param {Store} store @param {string} name @param {string} offer */
export async function useInstead(store, name, offer) {
  const { error } = await store.command("use_instead", { name, offer });
  const now = [...store.nodes.values()].find((node) => node.status === "planned" && node.arguments.offer === offer);
  if (!error) store.select(now ? [now.id] : []);
}

/** @param {Store} store @param {BoardNode} node */
export function alternatives(store, node) {
  if (node.status !== "planned" || !node.offer?.when)
    return quiet("Once it has a time in the plan, what else fits there is listed here.");
  const line = (/** @type {Record<string, string>} */ own) =>
    entry(
      own.offer,
      () => (store.unchangeable ? store.refuse(store.unchangeable) : useInstead(store, node.id, own.offer)),
      icon(own.icon),
      h("span.grow", {}, own.title, h("span.quiet.small.rest", {}, own.about)),
      h("span.quiet.amount", {}, own.price),
    );
  return answered(store.lookups.get("alternatives", { name: node.id }), (all) =>
    all.length
      ? [quiet("Choose one to put it in this place."), h("div.alternatives", {}, all.map(line))]
      : quiet("Every other offer is in the trip already, is closed then, or breaks a limit."),
  );
}
