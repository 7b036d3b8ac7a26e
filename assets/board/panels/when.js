// The forms for a step's day, hours and price.

import { CURRENCIES, Form, numberIn } from "../boxes.js";
import { answered, button, quiet } from "../controls.js";
import { h } from "../dom.js";

/** @import {Store} from "../store.js" */
/** @import {BoardNode} from "../types.js" */
/** @typedef {{amount: number, currency: string, source?: string}} Price */

/** @param {Store} store @param {BoardNode} node */
export function whenAndPrice(store, node) {
  const why = store.unchangeable || (node.locked.includes("") && "The step is locked. Unlock it first.");
  return answered(store.lookups.get("when", { name: node.id }), (when) => [
    times(store, node, when, why),
    priceForm(store, when.payer, when.price, why),
    when.price?.source === "model" && quiet("This price is the model's estimate. Set it to make it yours."),
    when.others.map((/** @type {string} */ other) => quiet(other)),
  ]);
}

/** @param {Store} store @param {BoardNode} node @param {Record<string, string>} when @param {string | false} why */
function times(store, node, when, why) {
  const [form, zones] = [
    new Form(store, `when ${node.id}`),
    store.lookups.get("zones", {}, { lasts: true }).result ?? [],
  ];
  const given = (/** @type {string[]} */ names, /** @type {any} */ none) =>
    Object.fromEntries(names.map((name) => [name, form.text(name) || none]));
  return form.view(
    () =>
      store.command("set_times", {
        name: node.id,
        ...given(["day", "start", "end"], null),
        ...given(["zone", "end_zone", "place"], ""),
      }),
    form.box("Day", "day", when.day, { type: "date" }),
    h(
      "div.boxes",
      {},
      form.box("Starts", "start", when.start, { type: "time" }),
      form.box("Ends", "end", when.end, { type: "time" }),
    ),
    h(
      "div.boxes",
      {},
      form.box("Time zone", "zone", when.zone, {}, zones),
      when.end_zone && form.box("On arrival", "end_zone", when.end_zone, {}, zones),
    ),
    h(
      "div.boxes",
      {},
      form.box("Address", "place", when.place, { placeholder: "To check the time to get there" }),
      button(store, "Move", null, { why }),
    ),
  );
}

/** @param {Store} store @param {Form} form @param {Price | null} price */
export function priceBoxes(store, form, price = null) {
  return [
    form.box("Price in all", "amount", price?.amount, { inputmode: "decimal", placeholder: "Unknown" }),
    form.box(
      "Currency",
      "currency",
      price?.currency ?? store.parts.context.budget?.currency ?? "EUR",
      { narrow: true },
      CURRENCIES,
    ),
  ];
}

/** Null if none is given, and undefined if it is no number. @param {Form} form */
export function priceIn(form) {
  const amount = numberIn(form.text("amount"));
  if (typeof amount === "string") return undefined;
  return amount === null ? null : { amount, currency: form.text("currency").trim().toUpperCase(), source: "user" };
}

export const NO_PRICE = "The price must be a number, such as 120 or 64.50.";

/** @param {Store} store @param {string} name @param {Price | null} stored @param {string | false} why */
function priceForm(store, name, stored, why) {
  const form = new Form(store, `price ${name}`);
  const send = async (price = priceIn(form)) =>
    price === undefined ? store.refuse(NO_PRICE) : store.command("set_price", { name, price });
  return form.view(
    send,
    h("div.boxes", {}, priceBoxes(store, form, stored), button(store, "Set price", null, { why })),
  );
}
