// The line above the board: its name and state, the views, and what concerns the whole of it.

import { check, Form, labelled, saving } from "./boxes.js";
import { answered, button, count, icon, menu, quiet, row, tabs } from "./controls.js";
import { h } from "./dom.js";
import { HELP, help, VIEWS } from "./keys.js";

/** @import {Store} from "./store.js" */

const ROLES = [
  ["view", "Can view"],
  ["edit", "Can edit"],
  ["approve", "Can edit and approve"],
];

/** @param {Store} store */
export function heading(store) {
  const { head, plan } = store.parts;
  const travel = (/** @type {"undo" | "redo"} */ way, /** @type {string} */ label) =>
    button(store, label, () => store.change(way), {
      icon: way,
      bare: true,
      hint: head[way] ? `${label}: ${head[way].toLowerCase()}` : `There is nothing to ${way}.`,
      // Only the server refuses: a change may have been sent since this was drawn.
      more: { "aria-disabled": (!head[way] && !store.saving) || undefined },
    });
  const history = { icon: "history", bare: true, more: { "aria-pressed": store.view === "History" } };
  const draft = {
    icon: "auto_awesome",
    look: plan.order.length || store.parts.proposal ? "" : "primary",
    why: store.occupied,
  };
  return h(
    "div.heading",
    {},
    h(
      "div.naming",
      {},
      menu(store, head.name, () => about(store), { name: "About this board", look: "name" }),
      state(store),
    ),
    tabs("View", store.parts.run ? [...VIEWS, "Results"] : VIEWS, store.view, (view) => store.set({ view })),
    row(
      store.may("edit") && [travel("undo", "Undo"), travel("redo", "Redo")],
      button(store, "History", () => store.set({ view: store.view === "History" ? "Map" : "History" }), history),
      menu(store, HELP, () => help(store), { icon: "keyboard", bare: true }),
      button(store, store.tucked ? "Show the panel" : "Hide the panel", () => store.set({ tucked: !store.tucked }), {
        icon: store.tucked ? "right_panel_open" : "right_panel_close",
        bare: true,
      }),
      store.may("own") && menu(store, "What if", () => whatIf(store), { icon: "alt_route", look: "plain" }),
      store.may("own") && head.signature && menu(store, "Share", () => share(store), { icon: "group", look: "plain" }),
      store.may("edit") && button(store, "Draft a plan", () => store.propose("draft"), draft),
    ),
  );
}

/** @param {Store} store */
function state(store) {
  const { head, plan, job } = store.parts;
  if (job?.running) {
    return h(
      "div.state",
      {},
      h("span.spinner", {
        role: "progressbar",
        "aria-label": "Progress",
        "aria-valuenow": job.done ? Math.round(100 * job.done) : undefined,
      }),
      h(
        "span.line",
        { role: "status" },
        `${job.activity}…`,
        job.done ? ` ${Math.min(100, Math.round(100 * job.done))}%` : "",
      ),
      store.may("edit") && button(store, "Cancel", () => store.act("cancel"), { look: "link" }),
    );
  }
  let spare = 0;
  for (const node of store.nodes.values()) spare += Number(node.status === "candidate");
  const lent = !store.may("own") && `shared by ${head.owner}${store.may("edit") ? "" : ", to view"}`;
  const refused = store.refused.length > 0 && `${count(store.refused.length, "value")} not saved`;
  const saved = store.trouble ? "offline" : store.connection.unconfirmed.size ? "saving…" : refused || "saved";
  const parts = [count(spare, "candidate"), count(plan.order.length, "step"), saved, lent];
  return h("div.state", {}, h("span.line", {}, parts.filter(Boolean).join(" · ")));
}

/** @param {Store} store */
function about(store) {
  const { head } = store.parts;
  const goal = quiet(head.goal || "This board has no goal.");
  if (!store.may("own")) return goal;
  const catalogs = (/** @type {[string, string, boolean][]} */ all) =>
    all.map(([id, label, used]) => {
      const shelf_ids = all.filter(([other, , has]) => (other === id ? !has : has)).map(([other]) => other);
      return check(label, used, () => store.act("use_catalogs", { shelf_ids }), store.busy);
    });
  return [
    goal,
    labelled(
      store,
      "Board name",
      saving(store, "name", head.name, (name) => store.act("rename", { name }, true)),
    ),
    h("fieldset", {}, h("legend", {}, "Catalogs"), answered(store.lookups.get("catalogs"), catalogs)),
    row(
      button(store, "Redraw the map", () => [store.act("refit"), store.set({ menu: "" })], {
        why: store.occupied,
        hint: "Fits UMAP again, over this board's candidates too. Points move; Undo puts them back.",
      }),
    ),
  ];
}

/** @param {Store} store */
function whatIf(store) {
  const branch = async () => {
    const { result } = await store.act("branch");
    if (result) location.assign(new URL(`board?id=${result}`, document.baseURI));
  };
  const link = (/** @type {string[]} */ [id, name]) =>
    h("a.entry", { href: `compare?a=${id}&b=${store.parts.head.id}` }, icon("compare_arrows"), `Compare with ${name}`);
  return [
    quiet("Try other weather, rules or a smaller budget on a branch, then compare the two and keep one."),
    row(button(store, "Branch this board", branch, { look: "primary" })),
    answered(store.lookups.get("branches"), (branches) => branches.map(link)),
  ];
}

/** @param {Store} store */
function share(store) {
  const form = new Form(store, "share");
  const guest = (/** @type {string[]} */ [address, role]) =>
    row(
      h("span.grow.line", {}, `${address} · ${ROLES.find(([own]) => own === role)?.[1].toLowerCase()}`),
      button(store, `Remove ${address}`, () => store.act("share", { address, role: null }), {
        icon: "close",
        bare: true,
      }),
    );
  return [
    form.view(
      () => store.act("share", { address: form.text("address"), role: form.text("role") }),
      form.box("E-mail address", "address"),
      h(
        "div.boxes",
        {},
        form.box("Role", "role", "view", { options: ROLES }),
        button(store, "Add", null, { look: "primary" }),
      ),
    ),
    answered(store.lookups.get("guests"), (guests) => [
      guests.map(guest),
      quiet(
        guests.length ? "They find it under Boards, and can all comment on steps." : "Only you can see this board.",
      ),
    ]),
  ];
}
