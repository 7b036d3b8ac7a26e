// The form for a call's arguments. Each change is one command, and a value that is refused stays in its box.

import { check, fault, idOf, NO_AMOUNT, numberIn, optionsOf, saving } from "../boxes.js";
import { button, count, entry, folded, icon, quiet, row } from "../controls.js";
import { h } from "../dom.js";
import { computedValue, fillMenu } from "./filling.js";
import { selecting } from "./selecting.js";

/** @import {Child, Props} from "../dom.js" */
/** @import {Manner, Store} from "../store.js" */
/** @import {BoardNode, Field} from "../types.js" */

const DAY = /^\d{4}-\d\d-\d\d$/;

const isObject = (/** @type {any} */ value) => value !== null && typeof value === "object" && !Array.isArray(value);
const isQuestion = (/** @type {any} */ value) => isObject(value) && "$ask" in value;
const isLink = (/** @type {any} */ value) => isObject(value) && "$from" in value;
const isCounted = (/** @type {Field} */ { whole, name, label }) =>
  whole || /price|amount|cost|budget|fee|total|salary/i.test(`${name} ${label}`);
const within = (/** @type {string} */ one, /** @type {string} */ other) => `${one}/`.startsWith(`${other}/`);
const below = (/** @type {string} */ pointer, /** @type {string | number} */ name) =>
  `${pointer}/${String(name).replaceAll("~", "~0").replaceAll("/", "~1")}`;

/** @param {Store} store @param {BoardNode} node */
export function argumentsForm(store, node) {
  const listed = members(store, node, store.tools.get(node.tool)?.fields ?? [], "", node.arguments);
  return h("div.stack", {}, listed.length ? listed : quiet("This tool takes no arguments."));
}

/** @param {Store} store @param {BoardNode} node */
export function jsonEditor(store, node) {
  const [key, text] = [`${node.id} json`, JSON.stringify(node.arguments, null, 2)];
  const props = saving(store, key, text, (text, manner) =>
    store.change("edit_json", { name: node.id, pointer: "", text, seen: manner.seen }, manner),
  );
  const fixed = node.locked.includes("") || !store.may("edit");
  const rows = Math.min(30, props.value.split("\n").length + 1);
  return h(
    "div.stack.tight",
    {},
    h("label.code", { for: idOf(key, "box") }, node.tool),
    h("textarea.code", {
      ...props,
      id: idOf(key, "box"),
      "aria-label": "Arguments as JSON",
      rows,
      spellcheck: "false",
      readonly: fixed,
    }),
    fault(store, key),
    quiet(store.tools.get(node.tool)?.description),
  );
}

/** The declared ones, and then any others that it has.
 * @param {Store} store @param {BoardNode} node @param {Field[]} fields @param {string} at @param {Record<string, any>} value */
function members(store, node, fields, at, value) {
  /** @type {Field[]} */
  const others = Object.keys(value)
    .filter((name) => !fields.some((own) => own.name === name))
    .map((name) => ({ name, label: name, kind: "json" }));
  return [...fields, ...others].map((field) =>
    new Value(
      store,
      node,
      field,
      below(at, field.name),
      Object.hasOwn(value, field.name) ? value[field.name] : undefined,
    ).view(),
  );
}

/** One value of a call, at a pointer. */
class Value {
  /** @param {Store} store @param {BoardNode} node @param {Field} field @param {string} pointer @param {any} value */
  constructor(store, node, field, pointer, value) {
    this.store = store;
    this.node = node;
    this.field = field;
    this.pointer = pointer;
    this.written = value;
    this.value = isQuestion(value) ? undefined : value;
    this.computed = isLink(value) || (pointer in (node.gaps ?? {}) && !isQuestion(value));
    this.key = `${node.id} ${pointer}`;
    this.id = idOf(this.key, "box");
    this.fixed = !store.may("edit") || node.locked.some((lock) => within(pointer, lock) || within(lock, pointer));
    this.places =
      store.parts.plan.questions.find((own) => own.places.some((place) => place.join(" ") === this.key))?.places ?? [];
    this.forAll = this.places.length > 1 && !store.kept.get(`alone ${this.key}`);
  }

  /** Without a value, it is cleared. @param {any} value @param {Manner} manner */
  set(value, manner = {}) {
    if (this.forAll && value !== undefined) return this.store.command("answer", { places: this.places, value }, manner);
    return this.edit(value, manner);
  }

  /** @param {any} value @param {Manner} manner */
  edit(value, manner = {}) {
    return this.store.command("edit", { name: this.node.id, pointer: this.pointer, value }, manner);
  }

  /** @param {string} shown @param {(text: string) => any} read @returns {Props} */
  box(shown, read, atOnce = false) {
    const save = async (/** @type {string} */ text, /** @type {Manner} */ manner) => {
      const grouped = this.field.kind === "number" && /^[\d\s.,]+$/.test(text) && typeof read(text) === "string";
      if (grouped) return { error: NO_AMOUNT };
      if (text.trim()) return this.set(read(text), manner);
      // If an item went as its box was left, the others would move under the click that left it.
      return this.field.name ? this.set(undefined, manner) : { error: "It is empty. To remove it, use its ×." };
    };
    const draft = this.store.drafts.get(this.key);
    if (draft?.error && this.fixed) draft.waits = true;
    else if (draft?.waits)
      Object.assign(draft, { waits: false, error: "It is not saved yet. Press Enter to save it." });
    const props = saving(this.store, this.key, shown, save, atOnce);
    const described = props["aria-describedby"] ?? (this.field.about ? idOf(this.key, "about") : undefined);
    return { ...props, id: this.id, disabled: this.fixed, "aria-describedby": described, autocomplete: "off" };
  }

  get hint() {
    return isQuestion(this.written)
      ? String(this.written.$ask)
      : this.field.usual
        ? `Usually ${this.field.usual}`
        : "Not set";
  }

  /** @returns {Child} */
  view() {
    const { store, field, value, key } = this;
    const nests = field.kind === "group" ? isObject(value ?? {}) : field.kind === "list" && Array.isArray(value ?? []);
    if (nests && !this.computed && !selecting(store, this.node, this.pointer)) {
      const content = () =>
        field.fields ? members(store, this.node, field.fields, this.pointer, value ?? {}) : this.items();
      const group = folded(
        store,
        key,
        [h("span.grow", {}, field.label), this.source()],
        content,
        this.written !== undefined,
      );
      return h(
        "div.field.nest",
        { key },
        group,
        h("div.row.tools", {}, this.buttons(value !== undefined && !field.required)),
      );
    }
    const others = this.places.length - 1;
    return h(
      "div.field",
      { key },
      h(
        "div.row.naming",
        {},
        h("label", { for: this.id }, field.label),
        this.source(),
        h("span.grow"),
        this.buttons(field.name === ""),
      ),
      selecting(store, this.node, this.pointer) ?? this.control(),
      fault(store, key),
      others > 0 &&
        !this.fixed &&
        check(`The same answer for ${count(others, "other step")}`, this.forAll, (on) =>
          store.keep(`alone ${key}`, !on),
        ),
      field.about && h("p.quiet.small", { id: idOf(key, "about") }, field.about),
    );
  }

  /** Where the value came from. */
  source() {
    const { node, pointer, written } = this;
    const tag = (/** @type {string} */ words, look = "") => h("span.tag", { class: look }, words);
    if (isQuestion(written)) return tag("needs an answer", "warning");
    if (written === undefined || this.computed || this.field.kind === "group") return undefined;
    const [, fact] = node.facts.find(([at]) => within(pointer, at)) ?? [];
    if (node.assumed.some((at) => within(pointer, at))) return tag("assumed", "assumed");
    if (fact) return tag(fact, "fact");
    if (node.edited.some((at) => within(pointer, at))) return tag("set by hand");
    return tag(node.origin === "user" ? "as given" : "from your words");
  }

  /** @param {boolean} removable */
  buttons(removable) {
    const { store, node, pointer, field } = this;
    if (!store.may("edit")) return undefined;
    const locked = node.locked.includes(pointer);
    const lock = () => store.command("lock", { name: node.id, pointer, locked: !locked });
    const look = locked ? "small" : "small faint";
    return [
      !this.fixed && fillMenu(store, node, field, pointer, this.written, (value) => this.edit(value)),
      removable &&
        !this.fixed &&
        button(store, `Remove ${field.label}`, (event) => event.detail > 1 || this.remove(), {
          icon: "close",
          bare: true,
          look: "small",
        }),
      button(store, `Lock ${field.label}`, lock, {
        icon: locked || node.locked.includes("") ? "lock" : "lock_open",
        bare: true,
        look,
        more: { "aria-pressed": locked },
      }),
    ];
  }

  /** What is typed in the later items of a list moves up with them. */
  async remove() {
    if ((await this.set(undefined)).error) return;
    const { drafts } = this.store;
    const [list, gone] = [this.key.replace(/[^/]*$/, ""), Number(this.key.split("/").at(-1))];
    const affected = [...drafts].filter(([key]) => within(key, this.key) || (!this.field.name && key.startsWith(list)));
    for (const [key] of affected) drafts.delete(key);
    for (const [key, draft] of affected.filter(([key]) => !within(key, this.key))) {
      drafts.set(
        list + key.slice(list.length).replace(/^\d+/, (at) => String(Number(at) - Number(Number(at) > gone))),
        draft,
      );
    }
    this.store.changed();
  }

  /** An item has no name. A new plain one is typed into the empty box at the end. @returns {Child} */
  items() {
    const { store, node, pointer } = this;
    /** @type {[Field, any[]]} */
    const [item, all] = [/** @type {Field} */ (this.field.item), this.value ?? []];
    const field = (/** @type {number} */ at) => ({ ...item, name: "", label: `${this.field.label} ${at + 1}` });
    const listed = all.map((own, at) => new Value(store, node, field(at), below(pointer, at), own).view());
    if (this.fixed) return listed;
    if (item.kind === "group")
      return [listed, row(button(store, "Add item", () => this.set([...all, {}]), { icon: "add" }))];
    const read = (/** @type {string} */ text) => [
      ...all,
      item.kind === "number" ? numberIn(text, isCounted(item)) : text,
    ];
    const props = {
      ...this.box("", read),
      "aria-label": `Add to ${this.field.label}`,
      placeholder: "Add one, then press Enter",
    };
    return [listed, h("input", props), fault(store, this.key)];
  }

  /** A value that its kind of box could not hold is shown as JSON. @returns {Child} */
  control() {
    const { store, field, value, node, pointer } = this;
    const [absent, text, placeholder] = [value === undefined, typeof value === "string", this.hint];
    const computed = computedValue(store, node, pointer, value, (own, manner) => this.edit(own, manner), this.fixed);
    if (computed) return computed;
    if (isLink(value)) {
      const link = { source: String(value.$from), target: node.id, argument: pointer, path: String(value.path ?? "") };
      return h(
        "div.linked",
        {},
        entry("link", () => store.pick(link), icon("link"), `From “${store.title(link.source)}”`),
      );
    }
    const choices = field.choices ?? [];
    const place = (/** @type {any} */ own) =>
      choices.findIndex(([choice]) => JSON.stringify(choice) === JSON.stringify(own));
    if (field.kind === "choice" && (absent || place(value) >= 0)) {
      const options = [["", absent ? placeholder : "Not set"], ...choices.map(([, label], at) => [String(at), label])];
      const props = this.box(absent ? "" : String(place(value)), (at) => choices[Number(at)][0], true);
      return h("select", { ...props, class: absent && "unset" }, optionsOf(options));
    }
    if (field.kind === "choices" && (absent || (Array.isArray(value) && value.every((own) => place(own) >= 0))))
      return this.chips(place);
    if (field.kind === "date" && (absent || (text && DAY.test(value))))
      return h("input", { ...this.box(value ?? "", String), type: "date" });
    if (["text", "long", "date"].includes(field.kind) && (absent || text)) {
      const long = field.kind === "long" || value?.includes("\n");
      return h(long ? "textarea" : "input", { ...this.box(value ?? "", String), placeholder });
    }
    if (field.kind === "either" && (absent || text || typeof value === "number")) {
      const read = (/** @type {string} */ typed) => (/^(0|-?[1-9]\d{0,14})$/.test(typed) ? Number(typed) : typed);
      return h("input", { ...this.box(String(value ?? ""), read), placeholder });
    }
    if (field.kind === "number" && (absent || typeof value === "number")) return this.number();
    const save = (/** @type {string} */ text, /** @type {Manner} */ manner) =>
      store.change("edit_json", { name: node.id, pointer, text }, manner);
    const props = saving(store, this.key, absent ? "" : JSON.stringify(value, null, 2), save);
    const rows = Math.min(12, props.value.split("\n").length);
    return h("textarea.code", {
      ...props,
      id: this.id,
      rows,
      disabled: this.fixed,
      placeholder: `${placeholder} (JSON)`,
    });
  }

  /** A slider cannot be empty, so it appears once there is a number. */
  number() {
    const { field, value } = this;
    const shown = String(value ?? "");
    const [min, max, step] = field.range ?? [];
    const slider = {
      ...this.box(shown, Number, true),
      key: "slider",
      id: undefined,
      type: "range",
      min,
      max,
      step,
      "aria-label": field.label,
    };
    const box = h("input", {
      ...this.box(shown, (text) => numberIn(text, isCounted(field))),
      inputmode: "decimal",
      placeholder: this.hint,
    });
    return h("div.number", {}, box, value >= min && value <= max && h("input", slider));
  }

  /** Quick clicks build on each other, not on what was last saved. @param {(choice: any) => number} place */
  chips(place) {
    const { store, field } = this;
    /** @type {() => any[]} */
    const chosen = () => store.kept.get(`chips ${this.key}`) ?? this.value ?? [];
    const chip = (/** @type {[any, string]} */ [choice, label], /** @type {number} */ at) => {
      const has = () => chosen().some((own) => place(own) === at);
      const toggle = async () => {
        const next = has() ? chosen().filter((own) => place(own) !== at) : [...chosen(), choice];
        store.keep(`chips ${this.key}`, next);
        await this.set(next.length ? next : undefined);
        if (chosen() === next) store.forget(`chips ${this.key}`);
      };
      const why = this.fixed && (store.unchangeable || `${field.label} is locked. Unlock it first.`);
      return button(store, label, toggle, { look: "chip", why, more: { "aria-pressed": has() } });
    };
    return h("div.row", { role: "group", "aria-label": field.label }, field.choices?.map(chip));
  }
}
