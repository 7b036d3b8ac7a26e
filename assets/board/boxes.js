// Boxes to type and choose in. One kind saves by itself when it is left; the other waits for its form's button.

import { h } from "./dom.js";

/** @import {Child, Props} from "./dom.js" */
/** @import {Manner, Store} from "./store.js" */
/** @import {Reply} from "./types.js" */
/** @typedef {(text: string, manner: Manner) => Promise<Reply>} Save */

export const CURRENCIES = "EUR USD GBP CHF JPY CAD AUD SEK NOK DKK PLN CZK CNY INR".split(" ");
export const NO_AMOUNT = "Write an amount in digits, with no mark between the thousands, such as 1500 or 64.50.";

/**
 * The props of a box that shows what is stored. What is typed stays, whatever news arrives, until it has been saved
 * against the revision on which the typing began. One that saves `atOnce` does not wait to be left.
 * @param {Store} store @param {string} key @param {string} stored @param {Save} save @returns {Props}
 */
export function saving(store, key, stored, save, atOnce = false) {
  const { drafts } = store;
  store.boxes.add(key);
  const commit = async (/** @type {any} */ event) => {
    const draft = drafts.get(key);
    if (!draft || (draft.sent && !(draft.error && event.type === "keydown"))) return;
    Object.assign(draft, { sent: true, error: "" });
    const { type, validity } = event.target;
    const short = type === "date" && draft.text.startsWith("0") && { error: "The year needs four digits." };
    const unfinished = short || (validity.badInput && { error: `That is not a whole ${type}.` });
    const unchanged = draft.text === stored && !store.saving && {};
    /** @type {Reply} */
    const reply =
      unfinished || unchanged || (await save(draft.text, { base: draft.base, seen: draft.seen, quietly: true }));
    if (drafts.get(key) !== draft) return;
    if (reply.error && !reply.stale) draft.error = reply.error;
    else drafts.delete(key);
    store.changed();
  };
  return {
    key,
    value: drafts.get(key)?.text ?? stored,
    "aria-invalid": drafts.get(key)?.error ? true : undefined,
    "aria-describedby": drafts.get(key)?.error ? idOf(key, "fault") : undefined,
    oninput: (/** @type {any} */ event) => {
      const { target } = event;
      const { base = store.shown, seen = stored, error = "" } = drafts.get(key) ?? {};
      const label = target.getAttribute("aria-label") ?? target.labels[0]?.textContent;
      const place = target.closest(".inspected") ? `${label} of “${store.title(store.selected[0])}”` : label;
      drafts.set(key, { text: target.value, base, seen, place, error, sent: false });
      store.changed();
    },
    // A calendar's choice is whole. A date that is typed passes through the years 2, 20 and 202.
    onchange: (/** @type {any} */ event) => {
      if (atOnce || (event.target.type === "date" && !event.target.typed)) commit(event);
    },
    onpointerdown: (/** @type {any} */ event) => {
      event.target.typed = false;
    },
    onblur: commit,
    onkeydown: (/** @type {any} */ event) => {
      event.target.typed = true;
      const sends = event.target.tagName === "INPUT" || event.ctrlKey || event.metaKey;
      if (event.key === "Enter" && sends && !event.isComposing) commit(event);
      if (event.key !== "Escape" || !drafts.has(key)) return;
      event.preventDefault();
      drafts.delete(key);
      store.changed();
    },
  };
}

/** Why what is in a box has not been saved. @param {Store} store @param {string} key */
export function fault(store, key) {
  const error = store.drafts.get(key)?.error;
  return error && h("p.fault", { id: idOf(key, "fault"), role: "alert" }, error);
}

/** @param {string} key @param {string} part */
export function idOf(key, part) {
  return `pc-${part}-${key.replace(/\W/g, (sign) => `-${sign.charCodeAt(0)}-`)}`;
}

/** A box with its label and its fault. @param {Store} store @param {string} label @param {Props} props
 * @param {string[]} [suggestions] */
export function labelled(store, label, props, suggestions) {
  const { options, tag = options ? "select" : "input", narrow, ...own } = props;
  const [id, list] = [idOf(props.key, "box"), suggestions && idOf(props.key, "list")];
  return h(
    "div.labelled",
    { key: props.key, class: narrow && "narrow" },
    h("label", { for: id }, label),
    h(
      tag,
      { ...(own.type === "date" && { min: "1000-01-01" }), ...own, id, list, autocomplete: "off" },
      options && optionsOf(options),
    ),
    suggestions && h("datalist", { id: list }, optionsOf(suggestions.map((own) => [own, own]))),
    fault(store, props.key),
  );
}

/** @param {string[][]} options Each a value and its label. */
export function optionsOf(options) {
  return options.map(([value, label]) => h("option", { key: value, value }, label));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} act */
export function check(label, checked, act, disabled = false) {
  const onchange = (/** @type {any} */ event) => void act(event.target.checked);
  return h("label.check", { key: label }, h("input", { type: "checkbox", checked, disabled, onchange }), label);
}

/**
 * A number as people type it: with a comma for its point, too. Text that is none, or could be two, is given back.
 * "1,500" always could. "1.500" could where it is `counted`, in money or in whole things.
 * @param {string} text @returns {number | string | null}
 */
export function numberIn(text, counted = false) {
  const [typed, plain] = [text.trim(), text.trim().replace(",", ".")];
  const grouped = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/.test(typed) && (counted || plain !== typed);
  const isNumber = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) && Number.isFinite(Number(plain));
  return isNumber && !grouped ? Number(plain) : typed || null;
}

/** The boxes of a form that is sent with a button. One that nobody has touched follows what is stored. */
export class Form {
  /** @type {Map<string, string>} */
  stored = new Map();

  /** @param {Store} store @param {string} name */
  constructor(store, name) {
    this.store = store;
    this.prefix = `form ${name} `;
  }

  /** @param {string} name @returns {string} */
  text(name) {
    return this.store.kept.get(this.prefix + name) ?? this.stored.get(name) ?? "";
  }

  /** @param {string} name @param {string | number | null} stored @returns {Props} */
  props(name, stored = "") {
    this.stored.set(name, String(stored ?? ""));
    const oninput = (/** @type {any} */ event) => this.store.keep(this.prefix + name, event.target.value);
    return { key: this.prefix + name, value: this.text(name), oninput };
  }

  /** @param {string} label @param {string} name @param {string | number | null} stored @param {Props} more
   * @param {string[]} [suggestions] */
  box(label, name, stored = "", more = {}, suggestions = undefined) {
    return labelled(this.store, label, { ...this.props(name, stored), ...more }, suggestions);
  }

  /** What is typed stays unless `send` succeeds. @param {() => Promise<Reply>} send @param {Child[]} children */
  view(send, ...children) {
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const key = `sending ${this.prefix}`;
      if (this.store.kept.has(key)) return;
      this.store.kept.set(key, true);
      const reply = await send();
      this.store.kept.delete(key);
      if (!reply.error) this.store.forget(this.prefix);
    };
    return h("form.stack", { key: this.prefix, onsubmit }, children);
  }
}
