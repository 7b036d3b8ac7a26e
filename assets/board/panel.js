// The side of the board: what it has to tell the person, and the panel that they chose.

import { button, count, entry, icon, note, row, tabs } from "./controls.js";
import { h } from "./dom.js";
import { briefPanel } from "./panels/brief.js";
import { inspector } from "./panels/inspector.js";
import { blocking, planPanel } from "./panels/plan.js";
import { refinePanel } from "./panels/refine.js";
import { runPanel } from "./panels/run.js";

/** @import {Child} from "./dom.js" */
/** @import {Store} from "./store.js" */

/** @type {Record<string, (store: Store) => Child>} */
const PANELS = { Brief: briefPanel, Inspect: inspector, Plan: planPanel, Refine: refinePanel, Run: runPanel };

/** @param {Store} store */
export function panel(store) {
  const notices = () =>
    h("div.notices", { key: "notices", "aria-live": "polite" }, conflicts(store), problems(store), reminders(store));
  if (store.tucked) return h("aside.panel", { class: "tucked", "aria-label": "Panel" }, notices());
  const counts = { Plan: blocking(store), Refine: store.parts.proposal?.changes.length ?? 0 };
  const body = { key: store.panel, role: "tabpanel", "aria-label": store.panel, tabindex: 0 };
  const content = h("div.content.stack", body, PANELS[store.panel](store)); // First, to know which boxes show.
  return h(
    "aside.panel",
    { "aria-label": "Panel" },
    tabs("Panel", Object.keys(PANELS), store.panel, (panel) => store.set({ panel }), counts),
    content,
    notices(),
  );
}

/** @param {Store} store */
function conflicts(store) {
  return store.conflicts.map((conflict) => {
    const settle = () => store.set({ conflicts: store.conflicts.filter((own) => own !== conflict) });
    const [mine, theirs] = conflict.answers;
    const answers = row(
      button(store, mine, () => [settle(), conflict.insist()]),
      button(store, theirs, settle),
    );
    return h("div", { key: conflict.message }, note("warning", conflict.message, answers));
  });
}

/** @param {Store} store */
function problems(store) {
  const job = store.parts.job?.id === store.dismissedJob ? null : store.parts.job;
  const told = (/** @type {string} */ level, /** @type {Child} */ text, /** @type {() => unknown} */ dismiss) =>
    note(
      level,
      row(h("div.stack.tight.grow", {}, text), button(store, "Dismiss", dismiss, { icon: "close", bare: true })),
    );
  const unsaved = store.refused.filter(([key]) => !store.boxes.has(key));
  const said = [...new Set([job?.error, ...(job?.notes.slice(0, 3) ?? [])])].filter(Boolean);
  return [
    store.trouble && note("warning", store.trouble),
    store.notice && !store.menu && told("error", store.notice, () => store.set({ notice: "" })),
    unsaved.length > 0 &&
      told(
        "error",
        unsaved.map(([, { place, error }]) => h("p", {}, h("strong", {}, `Not saved: ${place}. `), error)),
        () => [unsaved.map(([key]) => store.drafts.delete(key)), store.changed()],
      ),
    said.length > 0 &&
      told(
        job?.error ? "error" : "info",
        said.map((text) => h("p", {}, text)),
        () => store.set({ dismissedJob: job?.id }),
      ),
  ];
}

/** @param {Store} store */
function reminders(store) {
  const { updates, proposal, plan, review } = store.parts;
  const offer = (/** @type {string} */ sign, /** @type {string} */ text, /** @type {() => unknown} */ act) =>
    entry(sign, act, icon(sign), h("span.grow", {}, text));
  const [open, warnings] = [
    blocking(store),
    plan.findings.filter((own) => own.level === "warning" && !own.seen).length,
  ];
  const findings = open
    ? `${count(open, "thing")} to settle before approval`
    : `${count(warnings, "warning")} about the plan`;
  const shown = store.tucked ? "" : store.panel;
  const chosen = store.selected.length === 1 ? store.title(store.selected[0]) : "what is selected";
  return [
    store.tucked &&
      (store.selected.length > 0 || Boolean(store.link)) &&
      offer("right_panel_open", `Inspect ${chosen}`, () => store.reveal("Inspect")),
    proposal &&
      shown !== "Refine" &&
      offer("difference", proposal.changes.length ? "A proposal is waiting" : "The model has a note for you", () =>
        store.reveal("Refine"),
      ),
    !proposal && open + warnings > 0 && shown !== "Plan" && offer("error", findings, () => store.reveal("Plan")),
    !proposal &&
      open + warnings === 0 &&
      review.status === "waiting" &&
      shown !== "Plan" &&
      offer("inbox", "Waiting for your review", () => store.reveal("Plan")),
    !store.busy &&
      updates.catalog &&
      offer(
        "update",
        `The catalog${[...store.nodes.values()].some((own) => own.offer) ? " or sheet" : ""} has a newer version: use it`,
        () => store.act("use_catalogs"),
      ),
    !store.busy && updates.map && offer("map", "A clearer map is ready: use it", () => store.change("use_better_map")),
  ];
}
