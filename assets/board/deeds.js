// What can be done to the selected nodes, whether by a button or by a key.

import { button } from "./controls.js";

/** @import {Store} from "./store.js" */

/** How many candidates are asked for, and how adventurous. The Boards page has the same defaults. @param {Store} store */
export function appetite(store) {
  return { count: store.kept.get("count") ?? 24, adventure: (store.kept.get("adventure") ?? 30) / 100 };
}

/** Those that would change anything, by their keys. @param {Store} store */
function deeds(store) {
  const nodes = store.selected.flatMap((id) => store.nodes.get(id) ?? []);
  const [names, why] = [store.selected, store.unchangeable];
  const any = (/** @type {string[]} */ ...statuses) => nodes.some((node) => statuses.includes(node.status));
  const locked = nodes.every((node) => node.locked.includes(""));
  const command = (/** @type {string} */ type, more = {}) => ({
    why,
    act: () => store.command(type, { names, ...more }),
  });
  const alike = () => store.act("more_like", { name: names[0], adventure: appetite(store).adventure });
  const hint = "It stays on the map as a cross, and is not suggested again.";
  return [
    any("candidate", "rejected") && {
      key: "a",
      label: "Add to plan",
      icon: "add",
      look: "primary",
      ...command("add_to_plan"),
    },
    any("planned") && { key: "t", label: "Take out", icon: "remove", ...command("take_out") },
    any("planned", "candidate") && { key: "x", label: "Reject", hint, ...command("reject") },
    any("rejected") && { key: "", label: "Restore", ...command("restore") },
    nodes.length === 1 && { key: "m", label: "More like this", why: store.occupied, act: alike },
    nodes.length > 0 && {
      key: "k",
      label: `${locked ? "Unlock" : "Lock"} ${nodes.length > 1 ? "them" : "the whole step"}`,
      icon: locked ? "lock" : "lock_open",
      bare: nodes.length === 1,
      more: { key: "lock", "aria-pressed": locked },
      ...command("lock_steps", { locked: !locked }),
    },
  ].filter((deed) => deed !== false);
}

/** @param {Store} store */
export function deedButtons(store) {
  return store.may("edit") && deeds(store).map(({ label, act, ...options }) => button(store, label, act, options));
}

/**
 * The keys that the map and the table share. N and P go through `ids`.
 * @param {Store} store @param {KeyboardEvent} event @param {() => string[]} ids
 * @returns {string | boolean} The node that it went to; else whether the key was one of them.
 */
export function onNodeKey(store, event, ids, key = event.key.toLowerCase()) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  /** @type {string[]} Those that stay selected when the next one is. */
  const held = (store.kept.get("held") ?? []).filter((/** @type {string} */ id) => store.selected.includes(id));
  const deed = deeds(store).find((own) => own.key === key);
  if (key === "n" || key === "p") {
    const all = ids();
    const at = all.indexOf(store.selected.at(-1) ?? "");
    const id = all.at(key === "n" ? (at + 1) % all.length : Math.max(at, 0) - 1);
    store.kept.set("held", held);
    if (id) store.select([...held.filter((own) => own !== id), id]);
    return id ?? true;
  }
  if (key === " ") store.kept.set("held", store.selected);
  else if (key === "escape") store.select([]);
  else if (deed?.why) store.set({ notice: deed.why });
  else if (!event.repeat) deed?.act();
  return Boolean(deed) || key === " " || key === "escape";
}
