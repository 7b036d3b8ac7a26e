// What the plan costs, by day and by category, against its budget; and what the planning itself costs.

import { CURRENCIES, labelled, NO_AMOUNT, numberIn, saving } from "../boxes.js";
import { answered, button, empty, quiet } from "../controls.js";
import { h } from "../dom.js";

/** @import {Manner, Store} from "../store.js" */
/** @typedef {{name: string, words: string, known: number, estimated: number}} Bar */

/** @param {Store} store */
export function costsView(store) {
  const content = answered(store.lookups.get("costs"), (costs) => [
    h(
      "div.boxes",
      {},
      h("div.grow", {}, h("h2", {}, `Total: ${costs.total}`), quiet(costs.standing)),
      button(store, "Estimate unknown prices", () => store.propose("estimate"), {
        why: store.occupied || (!costs.unknown && "No price is unknown."),
      }),
    ),
    h(
      "div.boxes.wrapping",
      {},
      budget(store),
      costs.foreign.map((/** @type {string} */ from) => rate(store, from)),
    ),
    costs.by_day.length > 0 && h("div.pair", {}, bars("By day", costs.by_day), bars("By category", costs.by_category)),
    costs.lines.length
      ? lines(store, costs.lines)
      : empty("payments", "No step of the plan costs anything yet. Give a step its price under “When, price”."),
    h("div.card.stack", {}, h("h3", {}, "The planning itself"), quiet(costs.planning), limits(store, costs.usual_cap)),
  ]);
  return h("div.scrolling.page.stack", { tabindex: 0, role: "group", "aria-label": "Costs" }, content);
}

/** @param {Store} store */
function budget(store) {
  const stored = store.parts.context.budget;
  const currency = stored?.currency ?? store.kept.get("currency") ?? "EUR";
  const save = async (/** @type {any} */ amount, /** @type {string} */ text, /** @type {Manner} */ manner) => {
    store.keep("currency", text.trim().toUpperCase() || "EUR");
    const budget = amount === null ? null : { amount, currency: store.kept.get("currency") };
    return store.command("set_context", { sections: { budget } }, manner);
  };
  const disabled = !store.may("edit");
  const amount = saving(store, "budget", String(stored?.amount ?? ""), async (text, manner) => {
    const given = numberIn(text, true);
    return typeof given === "string" ? { error: NO_AMOUNT } : save(given, currency, manner);
  });
  const unit = saving(store, "currency", currency, (text, manner) =>
    save(store.parts.context.budget?.amount ?? null, text, manner),
  );
  return [
    labelled(store, "Budget", { ...amount, inputmode: "decimal", placeholder: "None", disabled }),
    labelled(store, "In", { ...unit, narrow: true, disabled }, CURRENCIES),
  ];
}

/** @param {Store} store @param {string} from */
function rate(store, from) {
  const { rates, budget } = store.parts.context;
  const to = budget?.currency;
  const has = (/** @type {any} */ one, /** @type {any} */ other) =>
    rates.some((own) => own.from === one && own.to === other);
  const [unit, worth] = has(to, from) && !has(from, to) ? [to, from] : [from, to];
  const isIt = (/** @type {typeof rates[0]} */ own) => own.from === unit && own.to === worth;
  const props = saving(store, `rate ${from}`, String(rates.find(isIt)?.rate ?? ""), (text, manner) => {
    const given = text.trim() ? [{ from: unit, to: worth, rate: numberIn(text) }] : [];
    return store.command(
      "set_context",
      { sections: { rates: [...rates.filter((own) => !isIt(own)), ...given] } },
      manner,
    );
  });
  return labelled(store, `1 ${unit} in ${worth}`, {
    ...props,
    inputmode: "decimal",
    placeholder: "No rate: not counted",
    disabled: !store.may("edit"),
  });
}

/** @param {string} title @param {Bar[]} all */
function bars(title, all) {
  const most = Math.max(...all.map((bar) => bar.known + bar.estimated));
  const part = (/** @type {string} */ look, /** @type {number} */ amount) =>
    h("span", { class: look, style: `width: ${(100 * amount) / most}%` });
  const bar = (/** @type {Bar} */ { name, words, known, estimated }) => [
    h("dt", {}, name),
    h("dd.bar", { "aria-hidden": true }, part("known", known), part("estimated", estimated)),
    h("dd.quiet", {}, words),
  ];
  return h("div.card.stack", {}, h("h3", {}, title), h("dl.bars", {}, all.map(bar)));
}

/** @param {Store} store @param {string[][]} all */
function lines(store, all) {
  const line = (/** @type {string[]} */ [id, label, ...rest]) => {
    const open = () => [store.keep("inspector", "When, price"), store.select([id])];
    return h(
      "tr",
      { key: id },
      h("td", {}, button(store, label, open, { look: "link" })),
      rest.map((text) => h("td", {}, text)),
    );
  };
  return h(
    "table.sheet",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ["Step", "Day", "Category", "Price"].map((name) => h("th", {}, name)),
      ),
    ),
    h("tbody", {}, all.map(line)),
  );
}

/** @param {Store} store @param {number | null} usual */
function limits(store, usual) {
  const { thrift, cap } = store.parts.context;
  const set = (/** @type {object} */ changes, /** @type {Manner} */ manner) =>
    store.command("set_options", { changes }, manner);
  const slider = saving(
    store,
    "thrift",
    String(Math.round(100 * thrift)),
    (text, manner) => set({ thrift: Number(text) / 100 }, manner),
    true,
  );
  const box = saving(store, "cap", String(cap ?? ""), (text, manner) =>
    set({ token_cap: numberIn(text, true) }, manner),
  );
  return [
    h(
      "div.boxes",
      {},
      labelled(store, `Thrift with calls: ${slider.value}%`, {
        ...slider,
        type: "range",
        min: 0,
        max: 100,
        step: 5,
        disabled: !store.may("edit"),
      }),
      labelled(store, "Cap on tokens", {
        ...box,
        inputmode: "numeric",
        placeholder: usual?.toLocaleString("en") ?? "None",
        disabled: !store.may("own"),
      }),
    ),
    quiet(
      "With more thrift, drafts drop the calls that add little. The model stops once the board has spent its cap, which only the owner sets.",
    ),
  ];
}
