// Buttons, tabs, menus and the other small parts that the views are made of.

import { PALETTE } from "../canvas/palette.js";
import { h } from "./dom.js";
import { fold, holds } from "./filter.js";

/** @import {Child, Props} from "./dom.js" */
/** @import {Store} from "./store.js" */
/** @import {BoardNode, Reply} from "./types.js" */
/** @typedef {{icon?: string, look?: string, why?: string | false, hint?: string, bare?: boolean, more?: Props}} Options */

const MOST_OFFERED = 30;
/** @type {Record<string, string>} */
const SIGNS = { error: "error", warning: "warning", info: "info", good: "verified" };

/** The style sheet draws it, so its name is no part of the page's text. @param {string} name */
export function icon(name, look = "") {
  return h("span.icon", { class: look, "data-icon": name, "aria-hidden": true });
}

/** @param {BoardNode} node */
export function emblem(node) {
  return h("span.emblem", { class: node.status, style: `--tone: ${PALETTE[node.color]}` }, icon(node.icon));
}

/**
 * With `why`, it cannot be used, and says so when it is tried. A `bare` one shows only its icon.
 * Without `act`, it sends its form.
 * @param {Store} store @param {string} label @param {((event: MouseEvent) => unknown) | null} act @param {Options} options
 */
export function button(store, label, act, { icon: sign, look, why, hint, bare, more } = {}) {
  const props = {
    key: label,
    type: act ? "button" : "submit",
    class: [look, bare && "bare"].filter(Boolean).join(" "),
    title: why || hint || (bare ? label : undefined),
    "aria-label": bare ? label : undefined,
    "aria-disabled": why ? true : undefined,
    onclick: (/** @type {MouseEvent} */ event) => {
      if (!why) return void act?.(event);
      event.preventDefault();
      store.set({ notice: why });
    },
  };
  return h("button.button", { ...props, ...more }, sign && icon(sign), !bare && h("span", {}, label));
}

/** A line of a list that leads somewhere. @param {string} key @param {(event: MouseEvent) => unknown} act @param {Child[]} children */
export function entry(key, act, ...children) {
  return h(
    "button.entry",
    { key, type: "button", onclick: (/** @type {MouseEvent} */ event) => void act(event) },
    children,
  );
}

/** @param {Store} store @param {string} id @param {Child[]} more */
export function nodeEntry(store, id, ...more) {
  const node = store.nodes.get(id);
  return node && entry(id, (event) => store.choose(id, event), emblem(node), h("span.grow", {}, node.title), more);
}

/** @param {string} level @param {Child[]} children */
export function note(level, ...children) {
  return h("div.note", { class: level }, icon(SIGNS[level]), h("div.stack.tight.grow", {}, children));
}

/** @param {Child[]} children */
export function quiet(...children) {
  return h("p.quiet", {}, children);
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div.row", {}, children);
}

/** @param {string} sign @param {string} text @param {Child[]} actions */
export function empty(sign, text, ...actions) {
  return h("div.empty", {}, icon(sign), h("p", {}, text), row(actions));
}

/** What a look-up gave, or why it gave nothing. @param {Reply} reply @param {(result: any) => Child} view */
export function answered(reply, view) {
  if (reply.error) return note("error", reply.error);
  return "result" in reply ? view(reply.result) : h("p.quiet.late", {}, "One moment…");
}

/** @param {number} number @param {string} noun */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} at */
export function moment(at) {
  return new Date(at).toLocaleString(undefined, { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
}

/** The arrow keys go from one to the next.
 * @param {string} label @param {string[]} names @param {string} chosen @param {(name: string) => void} choose
 * @param {Record<string, number>} counts */
export function tabs(label, names, chosen, choose, counts = {}) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowRight: 1, ArrowLeft: names.length - 1 }[event.key];
    if (!step) return;
    const all = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
    const next = (all.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step) % names.length;
    all[next].focus();
    choose(names[next]);
  };
  const stop = names.includes(chosen) ? chosen : names[0];
  const tab = (/** @type {string} */ name) =>
    h(
      "button",
      {
        key: name,
        type: "button",
        role: "tab",
        tabindex: name === stop ? 0 : -1,
        "aria-selected": name === chosen,
        onclick: () => choose(name),
      },
      name,
      counts[name] && h("span.count", { "aria-hidden": true }, counts[name]),
    );
  return h("div.tabs", { role: "tablist", "aria-label": label, onkeydown }, names.map(tab));
}

/** A button that opens a dialog beneath it, which holds the focus until it is closed.
 * @param {Store} store @param {string} label @param {() => Child} content @param {Options & {name?: string}} options */
export function menu(store, label, content, { name = label, ...options } = {}) {
  const open = store.menu === name;
  const more = { key: name, "aria-haspopup": "dialog", "aria-expanded": open };
  const opener = button(store, label, () => store.set({ menu: name, notice: "" }), { ...options, more });
  const props = {
    "aria-label": name,
    onclose: () => store.menu === name && store.set({ menu: "" }),
    onpointerdown: (/** @type {Event} */ event) =>
      void (event.target === event.currentTarget && store.set({ menu: "" })),
    mounted: (/** @type {HTMLDialogElement} */ dialog) => (open ? place(dialog) : dialog.close()),
  };
  const inside =
    open && h("div.stack", {}, content(), store.notice && h("div", { role: "alert" }, note("error", store.notice)));
  return h("span.menu", { key: name }, opener, h("dialog", props, inside));
}

/** @param {HTMLDialogElement} dialog */
function place(dialog) {
  if (!dialog.open) dialog.showModal();
  const anchor = /** @type {Element} */ (dialog.previousElementSibling).getBoundingClientRect();
  dialog.style.left = `${Math.max(8, Math.min(anchor.left, innerWidth - dialog.offsetWidth - 8))}px`;
  dialog.style.top = `${Math.max(8, Math.min(anchor.bottom + 6, innerHeight - dialog.offsetHeight - 8))}px`;
}

/** A part that is folded away until it is wanted.
 * @param {Store} store @param {string} key @param {Child} label @param {() => Child} content */
export function folded(store, key, label, content, usually = false) {
  const open = store.kept.get(`open ${key}`) ?? usually;
  const props = { type: "button", "aria-expanded": open, onclick: () => store.keep(`open ${key}`, !open) };
  const summary = h("button.entry.summary", props, icon("chevron_right", "turning"), label);
  return h("div.folded", { key }, summary, open && h("div.stack", {}, content()));
}

/** Finds one among many by typing. Enter takes the first.
 * @param {Store} store @param {string} label
 * @param {(query: string) => {key: string, label: string, sign?: Child, act: () => unknown}[]} offers */
export function picker(store, label, offers) {
  const query = store.kept.get(`pick ${label}`) ?? "";
  const found = offers(query).slice(0, MOST_OFFERED);
  const take = (/** @type {typeof found[0]} */ offer) => {
    store.forget(`pick ${label}`);
    store.set({ menu: "" });
    offer.act();
  };
  const box = h("input", {
    type: "search",
    "aria-label": label,
    placeholder: "Type to find it",
    value: query,
    oninput: (/** @type {any} */ event) => store.keep(`pick ${label}`, event.target.value),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || !found.length) return;
      event.preventDefault();
      take(offers(store.kept.get(`pick ${label}`) ?? "")[0] ?? found[0]);
    },
  });
  const list = found.map((offer) => entry(offer.key, () => take(offer), offer.sign, h("span.grow", {}, offer.label)));
  return [box, h("div.offers", {}, list.length ? list : quiet("Nothing matches."))];
}

/** @param {Store} store @param {string} label @param {string[]} ids @param {(id: string) => unknown} act */
export function nodePicker(store, label, ids, act) {
  return picker(store, label, (query) => {
    const [nodes, matches] = [ids.flatMap((id) => store.nodes.get(id) ?? []), holds(query)];
    return nodes
      .filter((node) => matches(fold(node.title)))
      .map((node) => ({ key: node.id, label: node.title, sign: emblem(node), act: () => act(node.id) }));
  });
}

/** @param {Store} store @param {"proposal" | "run"} what @param {string} which */
export function rating(store, what, which) {
  const key = `rated ${what} ${which}`;
  const thumb = (/** @type {boolean} */ good) =>
    button(
      store,
      `A ${good ? "good" : "bad"} ${what}`,
      () => [store.keep(key, good), store.act("rate", { what, which, good })],
      {
        icon: good ? "thumb_up" : "thumb_down",
        bare: true,
        more: { "aria-pressed": store.kept.get(key) === good },
      },
    );
  return row(quiet(`Rate this ${what}`), thumb(true), thumb(false));
}

/** What a node's call goes to, as two tools may be worded alike. @param {Store} store @param {string} id */
export function address(store, id) {
  const text = store.tools.get(store.nodes.get(id)?.tool ?? "")?.address;
  return text ? h("p.quiet.code", {}, text) : undefined;
}
