// Shows the selection: a link, one node with its form, or several nodes.

import { Form } from "../boxes.js";
import { address, button, emblem, empty, entry, folded, icon, moment, note, quiet, row, tabs } from "../controls.js";
import { deedButtons } from "../deeds.js";
import { h } from "../dom.js";
import { FLOW_ICONS, flowTab, sentence } from "./flow.js";
import { argumentsForm, jsonEditor } from "./form.js";
import { linkEditor, nodeLinks } from "./links.js";
import { alternatives, offerFacts } from "./offer.js";
import { outputTab } from "./output.js";
import { acknowledgement } from "./plan.js";
import { several } from "./several.js";
import { whenAndPrice } from "./when.js";

/** @import {Child} from "../dom.js" */
/** @import {Store} from "../store.js" */
/** @import {BoardNode} from "../types.js" */

/** @type {Record<string, (store: Store, node: BoardNode) => Child>} */
const TABS = { Details: details, Flow: flowTab, Output: outputTab, Links: nodeLinks, "When, price": whenAndPrice };
/** @type {typeof TABS} */
const OFFER_TABS = { Details: details, Alternatives: alternatives, "When, price": whenAndPrice };
const MOST_COMMENTS = 50;

/** @param {Store} store */
export function inspector(store) {
  const nodes = store.selected.flatMap((id) => store.nodes.get(id) ?? []);
  if (store.link) return linkEditor(store, store.link);
  if (nodes.length) return nodes.length > 1 ? several(store, nodes) : one(store, nodes[0]);
  return empty(
    "ads_click",
    "Select a candidate to see its details and add it to the plan. Shift-click two or three to compare them.",
  );
}

/** @param {Store} store @param {BoardNode} node */
function one(store, node) {
  const [tool, known] = [store.tools.get(node.tool), node.offer ? OFFER_TABS : TABS];
  const tab = store.kept.get("inspector") in known ? store.kept.get("inspector") : "Details";
  const serves = node.need && ![node.title, node.why].includes(node.need) && `For: ${node.need}`;
  const need = node.offer
    ? [node.offer.when || node.need, node.offer.when && node.price].filter(Boolean).join(" · ")
    : serves;
  const about = [node.why.replace(/(?<=[^.?!])$/, "."), tool?.writes && "It may book or change something."]
    .filter(Boolean)
    .join(" ");
  const json = Boolean(store.kept.get("json"));
  const toggle = {
    icon: "data_object",
    bare: true,
    hint: "Show the JSON beside the form",
    more: { "aria-pressed": json },
  };
  return h(
    "div.stack.inspected",
    { key: node.id },
    h(
      "div.titled",
      {},
      emblem(node),
      h(
        "div.stack.tight.grow",
        {},
        h("h2", {}, node.title),
        need && quiet(need),
        quiet(about || (node.offer || tool?.address ? "" : node.tool)),
        address(store, node.id),
      ),
      tab === "Details" && button(store, "JSON", () => store.keep("json", !json), toggle),
    ),
    row(deedButtons(store)),
    troubles(store, node),
    tabs("About this step", Object.keys(known), tab, (name) => store.keep("inspector", name)),
    h("div.stack", { key: tab }, known[tab](store, node)),
    tool && !node.offer && lookAlike(store, node),
    comments(store, node),
  );
}

/** @param {Store} store @param {BoardNode} node */
function details(store, node) {
  const json = store.kept.get("json");
  const flow = Object.entries(node.flow ?? {}).map(([key, words]) =>
    h(
      "div.linked",
      { key },
      entry(key, () => store.keep("inspector", "Flow"), icon(FLOW_ICONS[key]), sentence(words)),
    ),
  );
  return [
    flow,
    h(
      "div.details",
      { class: json && "with-json" },
      (node.offer ? offerFacts : argumentsForm)(store, node),
      json && jsonEditor(store, node),
    ),
  ];
}

/** @param {Store} store @param {BoardNode} node */
function troubles(store, node) {
  const findings = store.parts.plan.findings.filter((own) => own.step === node.id && own.code !== "open");
  const [, forbidden] = (node.status !== "planned" && store.parts.forbidden.find(([id]) => id === node.id)) || [];
  const replace = async () =>
    store.select((await store.change("find_alternative", { name: node.id })).result ?? [node.id]);
  return [
    findings.map((own) => note(own.level === "error" ? "error" : "warning", own.message, acknowledgement(store, own))),
    forbidden &&
      note("error", forbidden, row(button(store, "Show an allowed alternative", replace, { why: store.unchangeable }))),
  ];
}

/** @param {Store} store @param {BoardNode} node */
function lookAlike(store, node) {
  const other = store.lookups.get("look_alike", { tool: node.tool }, { lasts: true }).result;
  if (!other) return undefined;
  const retool = async () =>
    store.select((await store.command("retool", { name: node.id, tool: other.name })).result?.slice(-1) ?? [node.id]);
  return folded(store, "look-alike", `Easily mistaken for “${other.label}”`, () => [
    quiet(other.description),
    quiet(other.contrast),
    row(
      button(store, "Use that tool instead", retool, {
        hint: "The values and links that fit are kept.",
        why: store.unchangeable,
      }),
    ),
  ]);
}

/** @param {Store} store @param {BoardNode} node */
function comments(store, node) {
  const [own, form] = [
    store.parts.comments.filter((comment) => comment.step === node.id),
    new Form(store, `comment ${node.id}`),
  ];
  const said = own.slice(-MOST_COMMENTS).map((comment) =>
    h(
      "div.comment",
      { key: comment.id },
      row(
        h("span.quiet.grow", {}, `${comment.name || "You"} · ${moment(comment.at)}`),
        comment.removable &&
          button(store, "Delete this comment", () => store.act("withdraw", { comment: comment.id }), {
            icon: "delete",
            bare: true,
          }),
      ),
      h("p", {}, comment.text),
    ),
  );
  return folded(store, "comments", own.length ? `Comments (${own.length})` : "Comments", () => [
    said,
    form.view(
      () => store.act("comment", { name: node.id, text: form.text("text") }),
      h(
        "div.boxes",
        {},
        h("input.grow", { ...form.props("text"), "aria-label": "Your comment", placeholder: "Add a comment" }),
        button(store, "Post", null),
      ),
    ),
  ]);
}
