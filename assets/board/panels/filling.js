// Values that are not typed: from a loop's item, an input or an earlier step, or a text that is composed of those.

import { Form, fault, saving } from "../boxes.js";
import { answered, button, entry, icon, menu, picker, quiet } from "../controls.js";
import { h } from "../dom.js";
import { fold, holds } from "../filter.js";
import { startSelecting } from "./selecting.js";

/** @import {Manner, Store} from "../store.js" */
/** @import {BoardNode, Field, Reply} from "../types.js" */
/** @typedef {(value: any, manner?: Manner) => Promise<Reply>} Setter */

const has = (/** @type {any} */ value, /** @type {string} */ key) =>
  value !== null && typeof value === "object" && key in value;
const signOf = (/** @type {any} */ value) => (has(value, "$item") ? "repeat" : has(value, "$input") ? "input" : "link");

/** @param {Store} store @param {BoardNode} node @param {string} place @param {boolean} inText @param {(value: any) => unknown} take */
export function fillerPicker(store, node, place, inText, take) {
  const offers = (/** @type {{words: string, value: any}[]} */ all) =>
    all.length > 0 &&
    picker(store, "A value to take", (query) =>
      all
        .filter(({ words }) => holds(query)(fold(words)))
        .map(({ words, value }) => ({
          key: JSON.stringify(value),
          label: words,
          sign: icon(signOf(value)),
          act: () => take(value),
        })),
    );
  return answered(store.lookups.get("fillers", { name: node.id, place, in_text: inText }), offers);
}

/** @param {Store} store @param {BoardNode} node @param {string} place @param {string} usual */
export function inputForm(store, node, place, usual) {
  const form = new Form(store, `input ${node.id} ${place}`);
  const send = async () => {
    const reply = await store.command("make_input", { name: node.id, place, input: form.text("name") });
    if (!reply.error) store.set({ menu: "" });
    return reply;
  };
  return form.view(
    send,
    h("div.boxes", {}, form.box("Ask for it in each run, as", "name", usual), button(store, "Make an input", null)),
  );
}

/** The button beside a value. @param {Store} store @param {BoardNode} node @param {Field} field @param {string} pointer
 * @param {any} value @param {Setter} set */
export function fillMenu(store, node, field, pointer, value, set) {
  const act = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {() => unknown} */ deed) =>
    entry(label, () => [store.set({ menu: "" }), deed()], icon(sign), label);
  const computed = pointer in (node.gaps ?? {}) || has(value, "$from");
  const composes = ["text", "long", "either"].includes(field.kind) && !has(value, "$text");
  const start = value === undefined || has(value, "$ask") ? "" : value;
  const content = () => [
    inputForm(store, node, pointer, field.name || "value"),
    h(
      "div",
      {},
      composes && act("text_fields", "Compose a text from values", () => set({ $text: [start] })),
      act("manage_search", "Look it up in a list", () => startSelecting(store, node.id, pointer)),
      computed && !has(value, "$ask") && act("keyboard", "Type it instead", () => set(undefined)),
    ),
    fillerPicker(store, node, pointer, false, set),
  ];
  return menu(store, `Fill ${field.label} from elsewhere`, content, {
    name: `Fill ${pointer.slice(1)}`,
    icon: "bolt",
    bare: true,
    look: "small faint",
  });
}

/** How a value that is not typed shows, if it is one of a workflow's.
 * @param {Store} store @param {BoardNode} node @param {string} pointer @param {any} value @param {Setter} set @param {boolean} fixed */
export function computedValue(store, node, pointer, value, set, fixed) {
  const words = node.gaps?.[pointer];
  if (
    words === undefined ||
    value === undefined ||
    (has(value, "$from") && !has(value, "select") && !has(value, "header"))
  )
    return undefined;
  if (has(value, "$text")) return composer(store, node, pointer, value.$text, set, fixed);
  const open = () =>
    fixed ||
    (has(value, "select") ? startSelecting(store, node.id, pointer) : store.set({ menu: `Fill ${pointer.slice(1)}` }));
  const input = store.parts.plan.inputs.find((own) => own.name === value.$input);
  const key = `default ${node.id} ${pointer}`;
  const save = (/** @type {string} */ text, /** @type {Manner} */ manner) =>
    store.command("set_default", { input: value.$input, text }, manner);
  return [
    h("div.linked", {}, entry("value", open, icon(signOf(value)), words[0].toUpperCase() + words.slice(1))),
    input &&
      !input.secret && [
        h(
          "label.boxes",
          {},
          h("span.quiet", {}, "Usually"),
          h("input.grow", {
            ...saving(store, key, input.default, save),
            disabled: fixed,
            placeholder: "Nothing: each run asks",
          }),
        ),
        fault(store, key),
      ],
  ];
}

/** There is a box before, between and after the chips. @param {Store} store @param {BoardNode} node @param {string} pointer
 * @param {any[]} parts @param {Setter} set @param {boolean} fixed */
function composer(store, node, pointer, parts, set, fixed) {
  /** @type {{text: string, chip?: any, words?: string}[]} */
  const runs = [{ text: "" }];
  for (const [at, part] of parts.entries()) {
    const last = runs[runs.length - 1];
    if (typeof part === "string") last.text += part;
    else {
      Object.assign(last, { chip: part, words: node.gaps?.[`${pointer}/$text/${at}`] ?? JSON.stringify(part) });
      runs.push({ text: "" });
    }
  }
  const keyAt = (/** @type {number} */ at) => `${node.id} ${pointer} part ${at}`;
  /** With what is typed in its boxes, saved or not. @param {(run: typeof runs[0], at: number) => any} chipOf @param {Manner} manner */
  const save = (chipOf, manner = {}) =>
    set(
      {
        $text: runs
          .flatMap((run, at) => [store.drafts.get(keyAt(at))?.text ?? run.text, chipOf(run, at)])
          .filter((own) => own !== "" && own !== undefined),
      },
      manner,
    );
  const shown = runs.map((run, at) => [
    h("input.part", {
      ...saving(store, keyAt(at), run.text, (_, manner) => save((own) => own.chip, manner)),
      "aria-label": `Text ${at + 1}`,
      size: run.text.length || 1,
      disabled: fixed,
      autocomplete: "off",
    }),
    run.words &&
      h(
        "span.piece",
        { key: `chip ${at}` },
        run.words,
        !fixed &&
          button(store, `Remove ${run.words}`, () => save((own, place) => (place === at ? undefined : own.chip)), {
            icon: "close",
            bare: true,
            look: "small",
          }),
      ),
  ]);
  const adding = () => [
    quiet("It goes at the end. Type before and after it."),
    fillerPicker(store, node, pointer, true, (chip) => save((own) => own.chip ?? chip)),
  ];
  return [
    h(
      "div.composed",
      {},
      shown,
      !fixed && menu(store, "Add a value", adding, { name: `Add to ${pointer.slice(1)}`, icon: "add", look: "chip" }),
    ),
    runs.map((_, at) => fault(store, keyAt(at))),
  ];
}
