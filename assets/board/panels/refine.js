// Asks the model for changes, and shows its proposal as a list to accept whole or change by change.

import { check, Form } from "../boxes.js";
import { button, count, folded, icon, note, quiet, rating, row } from "../controls.js";
import { h } from "../dom.js";
import { stateIcon } from "./run.js";

/** @import {Store} from "../store.js" */
/** @import {Proposal} from "../types.js" */

/** @type {Record<string, string[]>} */
export const SIGNS = {
  add: ["add_circle", "good"],
  remove: ["do_not_disturb_on", "error"],
  set: ["edit", "info"],
  details: ["schedule", "info"],
  order: ["arrow_forward", "info"],
};
const MOST_TRIED = 100;

/** @param {Store} store */
export function refinePanel(store) {
  const { proposal } = store.parts;
  return [proposal && proposed(store, proposal), !proposal?.changes.length && asking(store)];
}

/** @param {Store} store */
function asking(store) {
  const { order, edits } = store.parts.plan;
  const [form, chosen] = [new Form(store, "refine"), store.selected.filter((id) => order.includes(id))];
  const limited = chosen.length > 0 && Boolean(store.kept.get("only selected"));
  const refine = (/** @type {string | null} */ instruction) =>
    store.propose("refine", { instruction, scope: limited ? chosen : null });
  // The words stay until a change has come of them, so that they can be put another way.
  const send = async () => ({ error: (await refine(form.text("text"))).error ?? "kept" });
  const onkeydown = (/** @type {any} */ event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.target.form.querySelector("[type=submit]").click();
    event.target.blur();
  };
  const placeholder = store.parts.brief?.terms
    ? "Day 2 is too packed, or: the hotel is sold out"
    : store.parts.brief?.trip
      ? "One more night, and take the train instead of flying"
      : "Say it in your own words";
  const idle = !edits && "There are no new edits. Edit a step first.";
  return [
    form.view(
      send,
      form.box("What should change?", "text", "", { tag: "textarea", rows: 3, placeholder, onkeydown }),
      chosen.length > 0 &&
        check(`Change only the selection (${count(chosen.length, "step")})`, limited, (on) =>
          store.keep("only selected", on),
        ),
      row(button(store, "Propose changes", null, { look: "primary", why: store.occupied })),
    ),
    h(
      "div.card.stack",
      {},
      quiet(
        edits
          ? "Your edits can call for others, as a later arrival does for the hotel."
          : "Edit a step, and Plancanvas can propose what else should follow.",
      ),
      row(button(store, `Send my edits (${edits})`, () => refine(null), { why: store.occupied || idle })),
    ),
  ];
}

/** @param {Store} store @param {Proposal} proposal */
function proposed(store, proposal) {
  const [all, why] = [proposal.changes.map((change) => change.key), store.unchangeable];
  const accept = async (/** @type {string[]} */ keys) => {
    if ((await store.command("accept", { keys })).error || store.parts.proposal) return;
    if (store.kept.get("form refine text")?.trim() === proposal.request) store.forget("form refine ");
    if (store.panel === "Refine") store.set({ panel: "Plan" });
  };
  const decline = (/** @type {string[]} */ keys) => store.command("decline", { keys });
  const change = (/** @type {Proposal["changes"][0]} */ { key, kind, words }) =>
    h(
      "li.change",
      { key },
      icon(SIGNS[kind][0], SIGNS[kind][1]),
      h("span.grow", {}, words),
      button(store, "Accept this change", () => accept([key]), { icon: "check", bare: true, look: "small", why }),
      button(store, "Reject this change", () => decline([key]), { icon: "close", bare: true, look: "small", why }),
    );
  const tried = (/** @type {Proposal["tried"][0]} */ { depth, label, move, outcome, message }) =>
    h(
      "li",
      { style: `margin-left: ${Math.min(depth, 5)}em` },
      stateIcon(outcome),
      h("div", {}, label, quiet(`${move}. ${message}`)),
    );
  return h(
    "div.stack.proposal",
    {},
    h("h2", {}, proposal.request),
    row(
      all.length > 0 && [
        button(store, `Accept all (${all.length})`, () => accept(all), { look: "primary", why }),
        button(store, "Reject all", () => decline(all), { hint: "These changes are not proposed again.", why }),
      ],
      button(store, "Close", () => store.command("dismiss"), { look: "plain", why }),
    ),
    proposal.notes.map((text) => note("info", text)),
    all.length > 0 && h("ul.lines", {}, proposal.changes.map(change)),
    proposal.tried.length > 0 &&
      folded(
        store,
        "tried",
        `What was tried (${proposal.tried.length})`,
        () => h("ul.lines", {}, proposal.tried.slice(0, MOST_TRIED).map(tried)),
        true,
      ),
    rating(store, "proposal", proposal.request),
  );
}
