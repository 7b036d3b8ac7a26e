// Each step's state in the latest run, and what the run waits for.

import { Form } from "../boxes.js";
import { answered, button, empty, entry, icon, menu, quiet, rating, row } from "../controls.js";
import { h } from "../dom.js";
import { confirmation, doubt, leftOver } from "./confirming.js";

/** @import {Store} from "../store.js" */
/** @import {Input, Result} from "../types.js" */

/** @type {Record<string, string[]>} An icon, and its look. */
export const STATES = {
  ok: ["check_circle", "good"],
  failed: ["error", "error"],
  blocked: ["block", "warning"],
  skipped: ["skip_next", ""],
  running: ["pending", "info"],
  changed: ["edit", "warning"],
  back: ["undo", ""],
};

/** @param {string} status */
export function stateIcon(status) {
  const [sign, look] = STATES[status] ?? ["radio_button_unchecked", ""];
  return h("span", { role: "img", "aria-label": status || "not run", title: status }, icon(sign, look));
}

/** By step, for those in the plan. One that was edited since has the status "changed". @param {Store} store */
export function resultsOf(store) {
  return new Map(
    store.parts.run?.results.map((own) => [own.id, own.stale ? { ...own, status: "changed", waits_for: null } : own]),
  );
}

/** What the form holds, starting from the last run's. A run that goes on has its own, but for the secret ones.
 * @param {Store} store @param {boolean} anew */
function inputsOf(store, anew) {
  const form = new Form(store, "inputs");
  const asked = store.parts.plan.inputs.filter(
    (own) => anew || own.secret || !(own.name in (store.parts.run?.inputs ?? {})),
  );
  return Object.fromEntries(asked.map((own) => [own.name, form.props(own.name, startOf(store, own)).value]));
}

const startOf = (/** @type {Store} */ store, /** @type {Input} */ input) =>
  store.parts.run?.inputs[input.name] ?? input.default;

/** @param {Store} store @param {{anew?: boolean, confirmed?: string[], skip?: string[]}} given */
export const run = (store, given = {}) =>
  store.change("run", { ...given, inputs: inputsOf(store, Boolean(given.anew)) });

/** @param {Store} store */
export function runPanel(store) {
  const { order, findings, inputs } = store.parts.plan;
  if (!order.length) return empty("play_circle", "The plan is empty, so there is nothing to run.");
  const results = resultsOf(store);
  const [all, doubts] = [[...results.values()], store.parts.run?.doubts ?? []];
  const isDone = (/** @type {Result} */ own) => !own.stale && (own.status === "ok" || own.idle);
  const unfinished = all.length > 0 && (all.length < order.length || !all.every(isDone));
  const why =
    store.occupied ||
    (findings.some((own) => own.level === "error") && "Clear the plan's errors first. They are listed under Plan.");
  const anew = {
    why:
      why ||
      (doubts.some((own) => !own.vouched) && "First say what became of the write below, so that it is not sent twice."),
    hint: all.length ? "Every step is carried out again, those that change something too." : undefined,
    ...((!all.length || (inputs.length > 0 && !unfinished)) && { icon: "play_arrow", look: "primary" }),
  };
  const start = button(
    store,
    !all.length ? "Run the plan" : inputs.length && !unfinished ? "Run again" : "New run",
    () => run(store, { anew: true }),
    anew,
  );
  const mending = "Tries the read-only steps, and proposes other arguments or tools for those that fail.";
  const asking = !store.occupied && [
    hosts(store, all),
    doubts.map((own) => doubt(store, own)),
    all.filter((own) => own.waits_for === "confirmation").map((own) => confirmation(store, own)),
    all
      .filter((own) => own.progress && !own.waits_for && ["failed", "blocked"].includes(own.status))
      .map((own) => leftOver(store, own)),
  ];
  const form =
    inputs.length > 0 &&
    h(
      "div.card.stack",
      {},
      h("h3", {}, unfinished ? "Inputs for a new run" : "Inputs"),
      inputs.map((own) => inputBox(store, own)),
    );
  return [
    !unfinished && form,
    row(
      unfinished &&
        button(store, "Resume", () => run(store), {
          look: all.some((own) => own.waits_for) ? "" : "primary",
          why,
          hint: "What is done is not done again.",
        }),
      start,
      button(store, "Repair", () => store.propose("repair"), { why: store.occupied, hint: mending }),
      menu(store, "Dry run", () => dryRun(store, !unfinished), { look: "plain", why }),
    ),
    !all.length &&
      quiet("No host is reached until you allow it, and a step that changes something waits for your confirmation."),
    asking,
    h(
      "div",
      {},
      order.map((id) => step(store, id, results.get(id))),
    ),
    store.parts.run && row(button(store, "Show the results", () => store.set({ view: "Results" }), { icon: "table" })),
    unfinished && form,
    all.length > 0 && !store.busy && rating(store, "run", store.parts.run?.id ?? ""),
  ];
}

/** @param {Store} store @param {Input} input */
function inputBox(store, input) {
  const choices = input.kind === "choice" && input.choices?.map(([value, label]) => [String(value), label]);
  const more = choices
    ? { options: [["", "Not set"], ...choices] }
    : {
        type: input.secret ? "password" : input.kind === "date" ? "date" : "text",
        placeholder: input.item || input.kind === "choices" ? "With commas between them" : input.default,
      };
  return [
    new Form(store, "inputs").box(input.label, input.name, startOf(store, input), more),
    input.about && h("p.quiet.small", {}, input.about),
  ];
}

/** @param {Store} store @param {string} id @param {Result | undefined} result */
function step(store, id, result) {
  const { status = "", message, waits_for, idle, stale, progress } = result ?? {};
  const said = stale
    ? "It, or a step before it, was changed after this run."
    : (idle || status !== "skipped") && (!waits_for || progress) && message;
  const bar =
    status === "running" &&
    progress &&
    h("progress", { value: progress[0], max: progress[1], "aria-label": "Items done" });
  return entry(
    id,
    (event) => store.choose(id, event),
    stateIcon(status),
    h("div.grow", {}, store.title(id), said && quiet(said), bar),
  );
}

/** @param {Store} store @param {boolean} anew */
function dryRun(store, anew) {
  const line = (/** @type {string[]} */ [id, message]) =>
    h("div", {}, h("h3", {}, store.title(id)), quiet(message || "Nothing holds it up."));
  return answered(store.lookups.get("dry_run", { anew, inputs: inputsOf(store, anew) }), (steps) => steps.map(line));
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
