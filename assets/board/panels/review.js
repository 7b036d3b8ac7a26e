// A program's wish for a review, and the plan's approved versions.

import { Form } from "../boxes.js";
import { button, count, folded, icon, menu, moment, note, quiet, row } from "../controls.js";
import { h } from "../dom.js";
import { saveAs } from "../files.js";
import { SIGNS } from "./refine.js";

/** @import {Store} from "../store.js" */
/** @import {Review} from "../types.js" */

const MOST_LISTED = 100;

/** @param {Store} store */
export function request(store) {
  const { status, program, note: remark, comment } = store.parts.review;
  const { goal, name } = store.parts.head;
  if (status !== "waiting" && status !== "sent_back") return undefined;
  const form = new Form(store, "send back");
  const send = async () => {
    const reply = await store.act("send_back", { comment: form.text("comment") });
    if (!reply.error) store.set({ menu: "" });
    return reply;
  };
  const asking = () =>
    form.view(
      send,
      form.box("What should it change?", "comment", comment ?? "", { tag: "textarea", rows: 4 }),
      quiet("It gets this with the plan as you have left it, and your comments on steps."),
      row(button(store, "Send it back", null, { look: "primary" })),
    );
  const waiting = status === "waiting";
  return h(
    "div.card.stack.tight",
    { role: "group", "aria-label": "Review" },
    row(
      h("h3.grow", {}, waiting ? "Waiting for your review" : "Sent back"),
      store.may("edit") && menu(store, waiting ? "Send back…" : "Change the comment…", asking),
    ),
    quiet(`${waiting ? "From" : "To"} ${program}.`, waiting && " It gets the plan as you approve it."),
    waiting && goal !== name && goal && h("p.said", { tabindex: 0 }, h("strong", {}, "Goal: "), goal),
    (waiting ? remark : comment) && h("p.said", { tabindex: 0 }, waiting ? remark : comment),
    waiting &&
      Boolean(store.parts.proposal?.changes.length) &&
      note(
        "warning",
        button(store, "Its changes are not in the plan yet", () => store.reveal("Refine"), { look: "link" }),
      ),
  );
}

/** @param {Store} store */
export function sinceApproval(store) {
  const { versions, changes } = store.parts.review;
  if (!versions.length || store.parts.plan.approval) return undefined;
  const line = (/** @type {Review["changes"][0]} */ { kind, step, words }) =>
    h(
      "li",
      { key: words },
      icon(SIGNS[kind][0], SIGNS[kind][1]),
      step ? button(store, words, () => store.select([step]), { look: "link" }) : h("span.grow", {}, words),
    );
  const label = `${changes.length ? count(changes.length, "change") : "No change to the calls"} since the last approval`;
  const listing = () => [
    h("ul.lines.changes", {}, changes.slice(0, MOST_LISTED).map(line)),
    changes.length > MOST_LISTED && quiet(`And ${count(changes.length - MOST_LISTED, "other")}.`),
    quiet(
      `${versions[0].by} approved it on ${moment(versions[0].at)}. Programs that ask for the approved plan still get that version.`,
    ),
  ];
  return h("div.card", {}, folded(store, "since approval", label, listing, true));
}

/** @param {Store} store */
export function approvedVersions(store) {
  const { versions } = store.parts.review;
  const line = (/** @type {Review["versions"][0]} */ { revision, by, at }) =>
    h(
      "li",
      { key: revision },
      h("span.grow", {}, `${moment(at)} · ${by}`),
      button(
        store,
        `Download the version approved at revision ${revision}`,
        async () => saveAs((await store.act("export_approved", { revision })).result),
        { icon: "download", bare: true, look: "small" },
      ),
    );
  const listing = () => h("ul.lines", {}, versions.slice(0, MOST_LISTED).map(line));
  return versions.length > 0 && folded(store, "versions", `Approved versions (${versions.length})`, listing);
}
