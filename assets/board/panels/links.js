// Makes and edits links without the map: choose what a link carries, or remove it.

import { labelled, saving } from "../boxes.js";
import { answered, button, entry, folded, icon, nodeEntry, nodePicker, quiet, row } from "../controls.js";
import { h } from "../dom.js";
import { linkKey } from "../store.js";
import { sentence } from "./flow.js";

/** @import {Manner, Store} from "../store.js" */
/** @import {BoardNode, Link, Reply} from "../types.js" */

/** Makes the most likely link between two nodes, and opens it. @param {Store} store @param {string} source @param {string} target */
export async function connect(store, source, target) {
  const { result } = await store.change("link", { source, target });
  if (result) store.pick(result);
}

/** @param {Store} store @param {Link} link */
export function linkEditor(store, link) {
  const value = (/** @type {Link} */ own) => JSON.stringify([own.argument, own.path]);
  const present = store.parts.plan.links.find((own) => linkKey(own) === linkKey(link)) ?? link;
  const carries = (/** @type {{words: string, link: Link}[]} */ options) => {
    const save = async (/** @type {string} */ text, /** @type {Manner} */ manner) => {
      const chosen = options.find((own) => value(own.link) === text)?.link ?? present;
      const reply = await store.command("connect", { link: chosen, replacing: present }, manner);
      if (!reply.error) store.pick(chosen);
      return reply;
    };
    const listed = options.map((own) => [value(own.link), own.words]);
    return [
      labelled(store, "It carries", {
        ...saving(store, "link", value(present), save, true),
        options: listed,
        disabled: !store.may("edit"),
      }),
      quiet(
        options.length > 1
          ? "Fields whose types fit are listed, best match first."
          : "No output of the first step fits an argument of the second.",
      ),
    ];
  };
  const [taker, place] = [store.nodes.get(link.target), link.argument ?? ""];
  const built = taker?.flow?.[place] ?? (present.path ? undefined : taker?.gaps?.[place]);
  const change = () => [store.keep("inspector", place[0] === "/" ? "Details" : "Flow"), store.select([link.target])];
  /** @type {Reply & {current: boolean}} */
  const asked = built ? { current: false } : store.lookups.get("link_options", { link: present }, { typed: true });
  const isThis = asked.result?.[0].link.source === link.source && asked.result[0].link.target === link.target;
  return [
    h("h2", {}, "Link"),
    h("div.card.ends", {}, nodeEntry(store, link.source), icon("arrow_downward"), nodeEntry(store, link.target)),
    built
      ? h("div.linked", {}, entry("built", change, icon("edit"), sentence(built)))
      : answered(isThis || asked.current ? asked : {}, carries),
    row(
      button(store, "Remove link", () => store.command("disconnect", { link: present }), {
        icon: "link_off",
        why: store.unchangeable,
      }),
    ),
  ];
}

/** @param {Store} store @param {BoardNode} node */
export function nodeLinks(store, node) {
  const { links, order } = store.parts.plan;
  const own = links.filter((link) => link.source === node.id || link.target === node.id);
  const line = (/** @type {Link} */ link) => {
    const words = link.source === node.id ? `To “${store.title(link.target)}”` : `From “${store.title(link.source)}”`;
    return entry(linkKey(link), () => store.pick(link), icon("link"), words);
  };
  const later = () => {
    const others = [...new Set([...order, ...store.nodes.keys()])].filter(
      (id) => id !== node.id && store.nodes.get(id)?.status !== "rejected",
    );
    return nodePicker(store, "Link to a later step", others, (target) => connect(store, node.id, target));
  };
  const swap = async (/** @type {string} */ id) =>
    (await store.command("swap", { old: node.id, new: id })).error || store.select([id]);
  const spare = () =>
    answered(store.lookups.get("swaps", { name: node.id }), (ids) =>
      nodePicker(store, "Swap for an alternative", ids, swap),
    );
  return [
    own.length ? h("div", {}, own.map(line)) : quiet("It has no links."),
    store.may("edit") && folded(store, "link to", "Link to a later step", later),
    store.may("edit") &&
      node.status === "planned" &&
      folded(store, "swap", "Swap for an alternative", () => [quiet("Its links are kept."), spare()]),
  ];
}
