// The plan as a list with its findings, and the way to approve and download it.

import { check, Form, fault, numberIn, saving } from "../boxes.js";
import { button, count, emblem, empty, entry, icon, menu, note, quiet, row } from "../controls.js";
import { h } from "../dom.js";
import { saveAs } from "../files.js";
import { FLOW_ICONS, sentence } from "./flow.js";
import { approvedVersions, request, sinceApproval } from "./review.js";

/** @import {Store} from "../store.js" */
/** @import {Finding, Question} from "../types.js" */

const MOST_FINDINGS = 30;
const EXPORTS = {
  html: "A page for the traveller (HTML)",
  unpriced: "The same page, without prices",
  itinerary: "The days, for your own systems (JSON)",
  geojson: "The places and routes (GeoJSON)",
  markdown: "An itinerary to print (Markdown)",
  ics: "A calendar (iCalendar)",
  csv: "A sheet (CSV)",
  arazzo: "A workflow (Arazzo)",
  chat: "A conversation, for fine-tuning",
  board: "The whole board",
};

const isUnseen = (/** @type {Finding} */ finding) => finding.asks && !finding.seen;
const blocks = (/** @type {Finding} */ own) => (own.level === "error" && own.code !== "approval") || isUnseen(own);

/** How many things stand in the way of an approval. One question counts once. @param {Store} store */
export function blocking(store) {
  const { findings, questions, approval } = store.parts.plan;
  return approval ? 0 : questions.length + findings.filter((own) => own.code !== "open" && blocks(own)).length;
}

/** @param {Store} store */
export function planPanel(store) {
  const { order } = store.parts.plan;
  if (order.length)
    return [
      request(store),
      sinceApproval(store),
      findings(store),
      approval(store),
      h(
        "ol.steps",
        {},
        order.map((id, at) => step(store, id, at)),
      ),
      approvedVersions(store),
    ];
  const nothing = empty(
    "route",
    "The plan is empty. Add candidates from the map, drag one onto another to link them, or use “Draft a plan”.",
    store.nodes.size > 0 &&
      button(store, "Download the whole board", () => download(store, "board"), { icon: "download" }),
  );
  return [request(store), sinceApproval(store), nothing, approvedVersions(store)];
}

/**
 * Whether a value is one that the title does not show. A number in it may be a day's. A linked key goes without saying.
 * @param {string} name @param {string} value @param {string} title
 */
function isNews(name, value, title) {
  const known = value !== "?" && !(value.startsWith("from “") && /(^id|_id|Id|ID)$/.test(name));
  return known && (/^\d+$/.test(value) || !title.toLowerCase().includes(value.toLowerCase()));
}

/** @param {Store} store @param {string} id @param {number} at */
function step(store, id, at) {
  const node = store.nodes.get(id);
  const rest = node?.offer
    ? node.offer.when
    : node?.fields
        .filter(([, value], place) => isNews(Object.keys(node.arguments)[place] ?? "", value, node.title))
        .map(([label, value]) => `${label}: ${value}`)
        .join(" · ");
  // A program writes its own titles, which need not say what is called.
  const tool = store.parts.review.program && node && !node.offer ? store.tools.get(node.tool) : undefined;
  const called = tool?.writes && !node?.title.startsWith(tool.label) && `Calls ${tool.label}`;
  const said = store.parts.comments.filter((comment) => comment.step === id).length;
  const line = entry(
    id,
    (event) => store.choose(id, event),
    h("span.number", {}, at + 1),
    node && emblem(node),
    h(
      "span.grow",
      {},
      node?.title,
      node?.price && h("span.quiet", {}, ` · ${node.price}`),
      Object.entries(node?.flow ?? {}).map(([key, words]) =>
        h("span.small.rest.flows", {}, icon(FLOW_ICONS[key]), ` ${sentence(words)}`),
      ),
      (called || rest) && h("span.quiet.small.rest", {}, [called, rest].filter(Boolean).join(" · ")),
    ),
    Boolean(node?.locked.length) && icon("lock"),
    said > 0 && h("span.quiet", { title: count(said, "comment") }, icon("comment"), said),
  );
  return h("li", { key: id }, line);
}

/** @param {Store} store @param {Finding} finding */
export function acknowledgement(store, { asks, step, message, seen }) {
  const acknowledge = (/** @type {boolean} */ seen) => store.command("acknowledge", { doubt: [step, message], seen });
  return asks && !store.parts.plan.approval && check("That is fine", seen, acknowledge, !store.may("edit"));
}

/** @param {Store} store */
function findings(store) {
  const { findings, questions } = store.parts.plan;
  const others = findings
    .filter((own) => own.code !== "open")
    .sort((a, b) => Number(b.level === "error") - Number(a.level === "error"));
  if (!questions.length && !others.length) return undefined;
  const finding = (/** @type {Finding} */ own) =>
    h(
      "li",
      { key: `${own.step} ${own.message}` },
      icon(own.level === "error" ? "error" : "warning", own.level === "error" ? "error" : "warning"),
      h("div.stack.tight.grow", {}, own.step && place(store, own.step), own.message, acknowledgement(store, own)),
    );
  const adaptable =
    others.some((own) => ["policy", "budget", "time"].includes(own.code) && own.level !== "ask") ||
    (Boolean(store.parts.brief?.terms) && others.some((own) => own.step && !own.seen));
  const hint = "Proposes the smallest change that clears these and keeps your locks.";
  return h(
    "div.card.stack",
    {},
    h("h3", {}, blocking(store) ? `${count(blocking(store), "thing")} to settle before approval` : "To keep in mind"),
    h(
      "ul.lines",
      {},
      questions.slice(0, MOST_FINDINGS).map((own) => question(store, own)),
      others.slice(0, MOST_FINDINGS).map(finding),
    ),
    adaptable &&
      row(
        button(store, "Adapt plan", () => store.propose("adapt"), {
          icon: "auto_fix_high",
          look: "primary",
          why: store.occupied,
          hint,
        }),
      ),
    others.some((own) => own.code === "drift" && !store.nodes.get(own.step ?? "")?.offer) &&
      row(button(store, "Accept the changed tools", () => store.command("accept_drift"), { why: store.unchangeable })),
  );
}

/** @param {Store} store @param {string} id */
function place(store, id, more = "", tab = "Details") {
  return button(store, store.title(id) + more, () => inspect(store, id, tab), { look: "link" });
}

/** @param {Store} store @param {string} id @param {string} tab */
function inspect(store, id, tab) {
  store.keep("inspector", tab);
  store.select([id]);
}

/** One that takes a text, a day or a number is answered here, for all the steps that ask it. @param {Store} store @param {Question} question */
function question(store, { text, places }) {
  const [[id, pointer]] = places;
  const field = store.tools.get(store.nodes.get(id)?.tool ?? "")?.fields.find((own) => `/${own.name}` === pointer);
  const key = `answer ${id} ${pointer}`;
  const save = (/** @type {string} */ text, /** @type {object} */ manner) =>
    store.command("answer", { places, value: field?.kind === "number" ? numberIn(text, true) : text }, manner);
  const typed = ["text", "date", "number", "either"].includes(field?.kind ?? "") && store.may("edit");
  const tab = pointer[0] === "/" ? "Details" : "Flow";
  return h(
    "li",
    { key },
    icon("help", "warning"),
    h(
      "div.stack.tight.grow",
      {},
      place(store, id, places.length > 1 ? `, and ${count(places.length - 1, "other step")}` : "", tab),
      text,
      !typed && store.may("edit") && row(button(store, "Answer it", () => inspect(store, id, tab))),
      typed && [
        h("input", {
          ...saving(store, key, "", save),
          type: field?.kind === "date" ? "date" : "text",
          "aria-label": text,
          placeholder: "Your answer",
        }),
        fault(store, key),
      ],
    ),
  );
}

/** @param {Store} store */
function approval(store) {
  const { plan, head, review } = store.parts;
  const [form, open] = [new Form(store, "approval"), blocking(store)];
  const approve = async () => {
    if (store.refused.length) return store.refuse("Something that you typed is not saved. Mend or dismiss it first.");
    store.kept.set("approver", form.text("by"));
    return store.command("approve", { by: head.signature || form.text("by") });
  };
  const name = h("input.grow", {
    ...form.props("by", store.kept.get("approver")),
    "aria-label": "Your name",
    placeholder: "Your name",
  });
  const why =
    open > 0 &&
    `First settle the ${open > 1 ? `${open} things` : "thing"} above: answer each question, clear each error, and tick each doubt.`;
  const asking = form.view(
    approve,
    h(
      "div.boxes",
      {},
      head.signature ? h("span.quiet.grow", {}, `As ${head.signature}`) : name,
      button(store, plan.approval ? "Approve again" : "Approve", null, { look: "primary", why }),
    ),
  );
  const exports = () =>
    Object.entries({ ...EXPORTS, ...(store.parts.brief?.terms && { json: "The plan (JSON)" }) }).map(([to, label]) =>
      entry(to, () => download(store, to), label),
    );
  const json = { icon: "download", look: plan.approval ? "primary grow" : "grow" };
  return [
    plan.approval &&
      h(
        "div",
        { role: "status" },
        note("good", `Approved by ${plan.approval.by} on ${plan.approval.at.slice(0, 10)}. Any edit voids this.`),
      ),
    store.may("approve")
      ? review.status !== "approved" && asking
      : !plan.approval && quiet("Not approved yet. The board is not shared with you to approve."),
    row(
      store.parts.brief?.terms
        ? button(store, "Download the traveller's page", () => download(store, "html"), json)
        : button(store, plan.approval ? "Download JSON" : "Download draft JSON", () => download(store, "json"), json),
      menu(store, "Export", () => h("div", {}, exports())),
    ),
  ];
}

/** @param {Store} store @param {string} to */
async function download(store, to) {
  const { result } = await store.act("export", to === "unpriced" ? { to: "html", prices: false } : { to });
  saveAs(result);
  if (result) store.set({ menu: "" });
}
