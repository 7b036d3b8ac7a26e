// A step's day, hours and price. Each box saves when it is left.

import { CURRENCIES, labelled, NO_AMOUNT, numberIn, saving } from "../boxes.js";
import { answered, quiet } from "../controls.js";
import { h } from "../dom.js";

/** @import {Child, Props} from "../dom.js" */
/** @import {Manner, Store} from "../store.js" */
/** @import {BoardNode, Reply} from "../types.js" */
/** @typedef {(text: (name: string) => string, manner: Manner) => Promise<Reply>} Send */

/** @param {Store} store @param {BoardNode} node @returns {Child} */
export function whenAndPrice(store, node, way_back = false) {
  const asked = { name: node.id, way_back };
  return answered(store.lookups.get("when", asked), (when) => {
    const usual = store.kept.get("currency") ?? store.parts.context.budget?.currency ?? "EUR";
    const stored = { ...when, amount: String(when.price?.amount ?? ""), currency: when.price?.currency ?? usual };
    const key = (/** @type {string} */ name) => `${node.id} when ${way_back} ${name}`;
    const disabled = !store.may("edit") || node.locked.includes("");
    /** One command takes several boxes, so a box keeps its text until the others have caught up.
     * @param {string} label @param {string} name @param {Send} send @param {Props} more @param {string[]} [listed] */
    const box = (label, name, send, more = {}, listed = undefined) => {
      const props = saving(store, key(name), stored[name], async (_, manner) => {
        const reply = await send((own) => (store.drafts.get(key(own))?.text ?? stored[own]).trim(), manner);
        await store.lookups.renew("when", asked);
        return reply;
      });
      return labelled(store, label, { ...props, ...more, disabled }, listed);
    };
    /** @type {Send} */
    const move = (text, manner) => {
      const [day, start, end] = ["day", "start", "end"].map((name) => text(name) || null);
      const fields = {
        day,
        start,
        end: start && end,
        zone: text("zone"),
        end_zone: text("end_zone"),
        place: text("place"),
        way_back,
        last_day: text("last_day") !== stored.last_day ? text("last_day") || null : null,
      };
      return store.command("set_times", { name: node.id, ...fields, ...(!stored.start && { end }) }, manner);
    };
    /** @type {Send} */
    const pay = async (text, manner) => {
      const price = priceIn(text("amount"), text("currency"));
      store.kept.set("currency", text("currency").toUpperCase() || usual);
      return price === undefined
        ? { error: NO_AMOUNT }
        : store.command("set_price", { name: when.payer, price }, manner);
    };
    const zones = store.lookups.get("zones", {}, { lasts: true }).result ?? [];
    const line = (/** @type {Child[]} */ ...boxes) => h("div.boxes.from-top", {}, boxes);
    if (way_back)
      return [
        box("Day of the way back", "day", move, { type: "date" }),
        line(box("Leaves for home", "start", move, { type: "time" }), box("Is home", "end", move, { type: "time" })),
      ];
    return [
      line(
        box("Price in all", "amount", pay, { inputmode: "decimal", placeholder: "Unknown" }),
        box("Currency", "currency", pay, { narrow: true }, CURRENCIES),
      ),
      when.price?.source === "model" && quiet("This price is the model's estimate. Change it to make it yours."),
      when.others.map((/** @type {string} */ other) => quiet(other)),
      line(
        box("Day", "day", move, { type: "date" }),
        when.last_day && box("Leaving", "last_day", move, { type: "date" }),
      ),
      line(box("Starts", "start", move, { type: "time" }), box("Ends", "end", move, { type: "time" })),
      when.start && [
        line(
          box("Time zone", "zone", move, {}, zones),
          when.end_zone && box("On arrival", "end_zone", move, {}, zones),
        ),
        box("Address", "place", move, { placeholder: "To check the time to get there" }),
      ],
      when.returns && whenAndPrice(store, node, true),
    ];
  });
}

/** Null if none is given, and undefined if it is no number. @param {string} text @param {string} currency */
export function priceIn(text, currency) {
  const amount = numberIn(text, true);
  if (typeof amount === "string") return undefined;
  return amount === null ? null : { amount, currency: currency.trim().toUpperCase(), source: "user" };
}
