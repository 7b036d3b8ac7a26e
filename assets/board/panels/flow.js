// A step's loop, condition and paging.

import { check, labelled, saving } from "../boxes.js";
import { answered, button, folded, icon, menu, quiet, row } from "../controls.js";
import { h } from "../dom.js";
import { fillerPicker, inputForm } from "./filling.js";
import { selecting, startSelecting } from "./selecting.js";

/** @import {Manner, Store} from "../store.js" */
/** @import {BoardNode} from "../types.js" */

/** @type {Record<string, string>} */
export const FLOW_ICONS = { for_each: "repeat", when: "alt_route", pages: "auto_stories" };

/** @param {string} words */
export const sentence = (words) => words[0].toUpperCase() + words.slice(1);

/** @param {Store} store @param {BoardNode} node */
export function flowTab(store, node) {
  return [
    part(store, node, "for_each", "It is done once.", "For each…"),
    part(store, node, "when", "It is done in any case.", "Only if…"),
    answered(store.lookups.get("paging", { name: node.id }), (paging) => pages(store, node, paging)),
  ];
}

/** @param {Store} store @param {BoardNode} node @param {string} key @param {string} without @param {string} adding */
function part(store, node, key, without, adding) {
  const [words, open] = [node.flow?.[key], selecting(store, node, key)];
  const why = store.unchangeable || (node.locked.includes("") && "The step is locked. Unlock it first.");
  const what = key === "when" ? "condition" : "loop";
  const fromInput = () => [
    inputForm(store, node, key, key === "when" ? "enabled" : "items"),
    fillerPicker(store, node, key, false, (value) => store.command("set_flow", { name: node.id, key, value })),
  ];
  return h(
    "div.flow",
    { key },
    icon(FLOW_ICONS[key], words && "info"),
    h(
      "div.stack.grow",
      {},
      h("p", { class: !words && "quiet" }, words ? `${sentence(words)}.` : without),
      !open &&
        row(
          button(store, words ? `Change the ${what}` : adding, () => startSelecting(store, node.id, key), { why }),
          words
            ? button(store, `Remove the ${what}`, () => store.command("set_flow", { name: node.id, key }), {
                look: "plain",
                why,
              })
            : menu(store, "By an input", fromInput, { name: `A ${what} by an input`, look: "plain", why }),
        ),
    ),
    open,
  );
}

/** @typedef {{items?: string, argument?: string, next?: string, max?: number}} Pages */

/** @param {Store} store @param {BoardNode} node
 * @param {{now: Pages | null, recognised: Pages | null, items: string | null, arguments: string[][], fields: string[][]}} paging */
function pages(store, node, { now, recognised, items, ...paging }) {
  if (items === null && !now) return undefined;
  const set = (/** @type {Pages | null} */ value, /** @type {Manner} */ manner = {}) =>
    store.command("set_flow", { name: node.id, key: "pages", value }, manner);
  const disabled = !store.may("edit");
  const box = (
    /** @type {string} */ label,
    /** @type {keyof Pages} */ part,
    /** @type {string[][] | undefined} */ options = undefined,
  ) => {
    const stored = String(now?.[part] ?? "");
    const save = (/** @type {string} */ text, /** @type {Manner} */ manner) =>
      set(
        {
          ...now,
          [part]: text ? (options ? text : Number(text) || text) : undefined,
          ...(part === "argument" && !text && { next: undefined }),
        },
        manner,
      );
    const listed = options && (options.some(([value]) => value === stored) ? options : [...options, [stored, stored]]);
    return labelled(store, label, {
      ...saving(store, `${node.id} pages ${part}`, stored, save, Boolean(options)),
      options: listed,
      disabled,
      placeholder: "100",
    });
  };
  const how = () => [
    box("The next page is asked for by", "argument", [["", "Its Link header"], ...paging.arguments]),
    now?.argument && box("Whose value is", "next", [["", "Counted up, until a page is empty"], ...paging.fields]),
    box("It fails beyond this many pages", "max"),
  ];
  return h(
    "div.flow",
    { key: "pages" },
    icon(FLOW_ICONS.pages, now ? "info" : ""),
    h(
      "div.stack.tight.grow",
      {},
      check("Read every page", Boolean(now), (on) => set(on ? (recognised ?? { items: items ?? "" }) : null), disabled),
      !recognised && quiet("Its description does not show how it pages."),
      now && folded(store, "paging", "How", how, !recognised),
    ),
  );
}
