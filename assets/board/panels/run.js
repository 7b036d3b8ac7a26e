// Each step's state in the latest run, and what the run waits for.

import { answered, button, empty, entry, icon, menu, quiet, rating, row } from "../controls.js";
import { h } from "../dom.js";

/** @import {Store} from "../store.js" */
/** @import {Result} from "../types.js" */

/** @type {Record<string, string[]>} An icon, and its look. */
export const STATES = {
  ok: ["check_circle", "good"],
  failed: ["error", "error"],
  blocked: ["block", "warning"],
  skipped: ["skip_next", ""],
  running: ["pending", "info"],
  back: ["undo", ""],
};

/** @param {string} status */
export function stateIcon(status) {
  const [sign, look] = STATES[status] ?? ["radio_button_unchecked", ""];
  return h("span", { role: "img", "aria-label": status || "not run", title: status }, icon(sign, look));
}

/** By step, for those in the plan. @param {Store} store */
export function resultsOf(store) {
  const planned = new Set(store.parts.plan.order);
  return new Map(store.parts.run?.results.filter((own) => planned.has(own.id)).map((own) => [own.id, own]));
}

/** @param {Store} store @param {object} given */
const run = (store, given = {}) => store.change("run", given);

/** @param {Store} store */
export function runPanel(store) {
  const { order, findings } = store.parts.plan;
  if (!order.length) return empty("play_circle", "The plan is empty, so there is nothing to run.");
  const results = resultsOf(store);
  const all = [...results.values()];
  const unfinished = all.length > 0 && (all.length < order.length || all.some((own) => own.status !== "ok"));
  const why =
    store.occupied ||
    (findings.some((own) => own.level === "error") && "Clear the plan's errors first. They are listed under Plan.");
  const anew = all.length
    ? { hint: "Every step is carried out again, those that book something too." }
    : { icon: "play_arrow", look: "primary" };
  const mending = "Tries the read-only steps, and proposes other arguments or tools for those that fail.";
  const step = (/** @type {string} */ id) => {
    const { status = "", message, waits_for } = results.get(id) ?? {};
    const said = message && !waits_for && status !== "skipped" && quiet(message);
    return entry(id, (event) => store.choose(id, event), stateIcon(status), h("div.grow", {}, store.title(id), said));
  };
  return [
    row(
      unfinished &&
        button(store, "Resume", () => run(store), { look: "primary", why, hint: "What is done is not done again." }),
      button(store, all.length ? "New run" : "Run the plan", () => run(store, { anew: true }), { why, ...anew }),
      button(store, "Repair", () => store.propose("repair"), { why: store.occupied, hint: mending }),
      menu(store, "Dry run", () => dryRun(store), { look: "plain", why }),
    ),
    !all.length &&
      quiet("No host is reached until you allow it, and a step that changes something waits for your confirmation."),
    !store.occupied && [hosts(store, all), all.map((own) => question(store, own))],
    h("div", {}, order.map(step)),
    all.length > 0 && !store.busy && rating(store, "run", store.parts.run?.id ?? ""),
  ];
}

/** @param {Store} store */
function dryRun(store) {
  const line = (/** @type {string[]} */ [id, message]) =>
    h("div", {}, h("h3", {}, store.title(id)), quiet(message || "Nothing holds it up."));
  return answered(store.lookups.get("dry_run"), (steps) => steps.map(line));
}

/** @param {Store} store @param {Result[]} results */
function hosts(store, results) {
  const hosts = [...new Set(results.flatMap((own) => (own.waits_for === "host" ? own.host.split(" ") : [])))].sort();
  const allow = async () => (await store.act("allow_hosts", { hosts })).error || run(store);
  const why = !store.parts.head.operator && "Only an operator can allow a host. Ask one, then resume.";
  return (
    hosts.length > 0 &&
    h(
      "div.card.stack",
      {},
      `The plan needs to reach ${hosts.join(", ")}.`,
      row(button(store, "Allow and go on", allow, { look: "primary", why })),
    )
  );
}

/** @param {Store} store @param {Result} result */
function question(store, { id, call, stamp, waits_for, message, arguments: given }) {
  if (waits_for !== "confirmation" && waits_for !== "outcome") return undefined;
  const answers =
    waits_for === "confirmation"
      ? { "Confirm and send": { confirmed: [call] } }
      : { "It was done": { done: [id] }, "It was not: send it": { confirmed: [call], repeat: [id] } };
  const answer = async (/** @type {object} */ said) => {
    if (store.kept.has(`answered ${id} ${stamp}`)) return; // A double click is one answer.
    store.kept.set(`answered ${id} ${stamp}`, true);
    await run(store, said);
    store.forget(`answered ${id} ${stamp}`);
  };
  return h(
    "div.card.stack",
    { key: `${id} ${stamp}` },
    h("h3", {}, store.title(id)),
    quiet(message),
    h("div.code", {}, given.length ? given.map((line) => h("p", {}, line)) : "It takes no arguments."),
    row(Object.entries(answers).map(([label, said]) => button(store, label, () => answer(said)))),
  );
}
