// What a run asks: whether to send a call or a loop's items, and what became of a write whose answer was lost.

import { Form } from "../boxes.js";
import { address, answered, button, count, quiet, row } from "../controls.js";
import { h } from "../dom.js";
import { run } from "./run.js";

/** @import {Store} from "../store.js" */
/** @import {Doubt, Result} from "../types.js" */
/** @typedef {{id: string, number: number, about: string, status: string, message: string, arguments: string[]}} Item */

const LISTED = 100;

/** A double click is one answer. @param {Store} store @param {string} stamp @param {() => Promise<unknown>} answer */
const once = (store, stamp, answer) => async () => {
  if (store.kept.has(`answered ${stamp}`)) return;
  store.kept.set(`answered ${stamp}`, true);
  await answer();
  store.forget(`answered ${stamp}`);
};

const lines = (/** @type {string[]} */ given) =>
  h("div.code", {}, given.length ? given.map((line) => h("p", {}, line)) : "It takes no arguments.");

/** @param {Store} store @param {Result} result */
export function confirmation(store, result) {
  const { id, call, stamp, message } = result;
  const asked = result.progress && store.lookups.get("items", { name: id, stamp });
  return h(
    "div.card.stack",
    { key: `${id} ${stamp}` },
    h("h3", {}, store.title(id)),
    address(store, id),
    asked
      ? answered(asked, (items) => loop(store, result, items))
      : [
          quiet(message),
          lines(result.arguments),
          row(
            button(
              store,
              "Confirm and send",
              once(store, stamp, () => run(store, { confirmed: [call] })),
            ),
          ),
        ],
  );
}

/** @param {Store} store @param {Result} result @param {Item[]} items */
function loop(store, { id, call, stamp }, items) {
  const key = `left out ${store.parts.run?.id} ${id}`;
  /** @type {string[]} */
  const out = store.kept.get(key) ?? [];
  const waiting = items.filter((own) => own.status === "planned");
  const [going, stuck] = [
    waiting.filter((own) => !out.includes(own.id)),
    items.filter((own) => ["failed", "blocked"].includes(own.status)),
  ];
  const done = items.filter((own) => own.status === "ok").length;
  const line = (/** @type {Item} */ own) => {
    const onchange = () =>
      store.keep(key, out.includes(own.id) ? out.filter((one) => one !== own.id) : [...out, own.id]);
    return h(
      "label.check",
      { key: own.id },
      h("input", { type: "checkbox", checked: !out.includes(own.id), onchange }),
      h(
        "span.grow",
        {},
        `${own.number}. ${own.about}`,
        own.message && h("span.fault", {}, ` ${own.message}`),
        own.arguments.map((text) => h("span.code", {}, text)),
      ),
    );
  };
  const whole = store.kept.get(`${key} whole`) || waiting.length <= LISTED;
  const skip = waiting.filter((own) => out.includes(own.id)).map((own) => own.id);
  const send = (/** @type {{confirmed: string[], skip?: string[]}} */ said) =>
    once(store, stamp, () => run(store, said));
  return [
    h(
      "p",
      {},
      h("strong", {}, count(going.length, "call")),
      ` will be sent${done ? `; ${done} done already` : ""}. Untick any to leave it out.`,
    ),
    stuck.length > 0 &&
      h("p.fault", {}, `${count(stuck.length, "other")} did not go. Item ${stuck[0].number}: ${stuck[0].message}`),
    h(
      "div.scrolling.items",
      { role: "group", "aria-label": "The calls" },
      (whole ? waiting : waiting.slice(0, LISTED)).map(line),
      !whole && button(store, `Show all ${waiting.length}`, () => store.keep(`${key} whole`, true), { look: "plain" }),
    ),
    row(
      button(
        store,
        going.length
          ? `Send ${going.length > 1 ? `all ${going.length.toLocaleString("en")}` : "it"}`
          : "Go on without any",
        send({ confirmed: [call], skip }),
        { look: "primary" },
      ),
      going.length > 1 &&
        button(store, `Try the ${done ? "next" : "first"} alone`, send({ confirmed: [going[0].id], skip })),
    ),
  ];
}

/** For a loop that has ended with items that failed or were refused. @param {Store} store @param {Result} result */
export function leftOver(store, { id, stamp }) {
  /** @type {Item[]} */
  const items = store.lookups.get("items", { name: id, stamp }).result ?? [];
  const stuck = items.filter((own) => ["failed", "blocked"].includes(own.status));
  const leave = once(store, stamp, () => run(store, { skip: stuck.map((own) => own.id) }));
  return (
    stuck.length > 0 &&
    h(
      "div.card.stack",
      { key: `${id} ${stamp}` },
      h("h3", {}, `${store.title(id)}: ${count(stuck.length, "item")} did not go`),
      h(
        "div.scrolling.items",
        { tabindex: 0 },
        stuck
          .slice(0, LISTED)
          .map((own) => h("p", {}, `${own.number}. ${own.about} `, h("span.quiet", {}, own.message))),
      ),
      quiet("Resume tries them again."),
      row(button(store, "Go on without them", leave)),
    )
  );
}

/** @param {Store} store @param {Doubt} doubted */
export function doubt(store, { id, step, title, call, stamp, message, vouched, wanted, arguments: given }) {
  const form = new Form(store, `output ${id}`);
  const answer = (/** @type {boolean} */ done, /** @type {string[] | null} */ confirmed) =>
    once(store, stamp, async () => {
      const output = done ? Object.fromEntries(wanted.map(([pointer]) => [pointer, form.text(pointer)])) : {};
      const { error } = await store.act("settle", { name: id, stamp, done, output });
      if (!error && confirmed && store.parts.plan.order.includes(step)) await run(store, { confirmed });
    });
  return h(
    "div.card.stack",
    { key: `${id} ${stamp}` },
    h("h3", {}, title),
    quiet(message),
    lines(given),
    wanted.length > 0 && [
      quiet("Later steps need this from it. Look it up in the service:"),
      wanted.map(([pointer, label]) => form.box(label, pointer)),
    ],
    vouched
      ? row(button(store, "Go on with that", answer(true, [])))
      : row(
          button(store, "It was done", answer(true, [])),
          button(store, "It was not: send it", answer(false, [id === step ? call : id])),
          button(store, "It was not: wait", answer(false, null), { look: "plain" }),
        ),
  );
}
