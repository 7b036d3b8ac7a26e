// Builds a selection from an earlier step's list: tests on its fields, with a live count of what matches.

import { idOf, labelled, optionsOf } from "../boxes.js";
import { answered, button, count, note, quiet, row } from "../controls.js";
import { h } from "../dom.js";
import { askAgainSoon } from "./output.js";

/** @import {Store} from "../store.js" */
/** @import {BoardNode} from "../types.js" */
/** @typedef {{field: string, sign: string, value: string | {$input: string, usual?: string}}} Test */
/** @typedef {{source: string, among: string, tests: Test[], either: boolean, take: string, field: string}} Draft */
/** @typedef {{source: string, among: string, label: string}} List */
/** @typedef {{pointer: string, label: string, signs: string[][], values: string[]}} ItemField */
/**
 * @typedef {object} Matches
 * @property {ItemField[]} fields
 * @property {number | null} total Null unless the list is live.
 * @property {number} count
 * @property {string[]} named The first few that match.
 * @property {string} note
 * @property {string} [problem]
 * @property {boolean} waiting
 * @property {boolean} partial Whether only the list's first page has been read.
 * @property {string[]} hosts
 */

/** @type {Record<string, string[][]>} */
const TAKES = {
  when: [
    ["all", "Only if any matches"],
    ["none", "Only if none matches"],
  ],
  value: [
    ["first", "From the first that matches"],
    ["all", "From all that match, as a list"],
    ["count", "How many match"],
  ],
};

const keyOf = (/** @type {string} */ id, /** @type {string} */ place) => `selecting ${id} ${place}`;

/** @param {Store} store @param {string} id @param {string} place @param {Partial<Draft>} start */
export const startSelecting = (store, id, place, start = {}) => store.keep(keyOf(id, place), start);

/** The builder, if it is open for "for_each", "when" or an argument's pointer.
 * @param {Store} store @param {BoardNode} node @param {string} place */
export function selecting(store, node, place) {
  const key = keyOf(node.id, place);
  if (!store.kept.has(key)) return undefined;
  const close = () => [store.kept.delete(key), store.changed()];
  const cancel = button(store, "Cancel", close, { look: "plain" });
  const mounted = (/** @type {any} */ card) => {
    if (card.offsetHeight > (card.tallest ?? 0)) card.scrollIntoView({ block: "nearest" });
    card.tallest = Math.max(card.offsetHeight, card.tallest ?? 0);
  };
  const content = (/** @type {{lists: List[], now: Draft | null}} */ { lists, now }) => {
    if (!lists.length && !now) return [quiet("No other step of the plan gives a list. Add one first."), row(cancel)];
    const usual = { ...lists[0], tests: [], either: false, take: place[0] === "/" ? "first" : "all", field: "" };
    /** @type {Draft} */
    const draft = { ...usual, ...now, ...store.kept.get(key) };
    const set = (/** @type {Partial<Draft>} */ change) =>
      store.keep(key, { ...draft, ...store.kept.get(key), ...change });
    return builder(store, node, place, lists, draft, set, cancel, close);
  };
  return h(
    "div.card.stack.selecting",
    { key, mounted },
    answered(store.lookups.get("lists", { name: node.id, place, first: store.kept.get(key).source }), content),
  );
}

/** @param {Store} store @param {BoardNode} node @param {string} place @param {List[]} lists @param {Draft} draft
 * @param {(change: Partial<Draft>) => void} set @param {import("../dom.js").View} cancel @param {() => unknown} close */
function builder(store, node, place, lists, draft, set, cancel, close) {
  const { source, among, tests, either, take } = draft;
  const selection = { among, tests, either, take, field: take === "count" ? "" : draft.field };
  const asked = store.lookups.get("matches", { source, selection }, { typed: true });
  /** @type {Matches | undefined} */
  const found = asked.result;
  const [fields, key, isValue] = [found?.fields ?? [], keyOf(node.id, place), place[0] === "/"];
  if (found?.waiting) askAgainSoon(store);
  const known = lists.some((own) => own.source === source && own.among === among);
  const all = known ? lists : [...lists, { source, among, label: store.title(source) }];
  const choice = (
    /** @type {string} */ label,
    /** @type {string} */ value,
    /** @type {string[][]} */ options,
    /** @type {(value: string) => void} */ act,
  ) =>
    labelled(store, label, {
      key: `${key} ${label}`,
      value,
      options,
      onchange: (/** @type {any} */ event) => act(event.target.value),
    });
  const likely =
    fields.find(
      (own) => /^\/(state|status|name)$/.test(own.pointer) && !tests.some((test) => test.field === own.pointer),
    ) ?? fields[0];
  const add = () => set({ tests: [...tests, { field: likely.pointer, sign: likely.signs[0][0], value: "" }] });
  const apply = async () =>
    (await store.change("select", { name: node.id, place, source, selection })).error || close();
  const takes = TAKES[isValue ? "value" : place];
  return [
    choice(
      "The list",
      String(all.findIndex((own) => own.source === source && own.among === among)),
      all.map((own, at) => [String(at), own.label]),
      (at) => set({ source: all[Number(at)].source, among: all[Number(at)].among, tests: [], field: "" }),
    ),
    tests.map((own, at) =>
      test(store, `${key} ${at}`, at, own, fields, (next) =>
        set({ tests: tests.toSpliced(at, 1, ...(next ? [next] : [])) }),
      ),
    ),
    row(
      button(store, tests.length ? "Another test" : "Only those where…", add, {
        icon: "filter_alt",
        why: !likely && "The items' fields are not known yet.",
      }),
      tests.length > 1 &&
        button(store, either ? "Any one is enough" : "All must hold", () => set({ either: !either }), {
          look: "plain",
          icon: "swap_horiz",
        }),
    ),
    h("div", { role: "status" }, asked.error ? note("error", asked.error) : found && tally(store, found)),
    takes && choice(isValue ? "Take" : "Run this step", take, takes, (take) => set({ take })),
    isValue &&
      take !== "count" &&
      choice(
        "Its field",
        draft.field,
        [["", "The whole item"], ...fields.filter((own) => own.pointer).map((own) => [own.pointer, own.label])],
        (field) => set({ field }),
      ),
    row(button(store, "Apply", apply, { look: "primary", why: store.unchangeable }), cancel),
  ];
}

/** @param {Store} store @param {string} key @param {number} at @param {Test} own @param {ItemField[]} fields
 * @param {(next?: Test) => void} set Without a test, it is removed. */
function test(store, key, at, own, fields, set) {
  const field = fields.find((one) => one.pointer === own.field);
  const onField = (/** @type {any} */ event) => {
    const next = fields.find((one) => one.pointer === event.target.value);
    const sign = next?.signs.some(([sign]) => sign === own.sign) ? own.sign : (next?.signs[0][0] ?? "==");
    set({ field: event.target.value, sign, value: "" });
  };
  const typed = (/** @type {string} */ part) => (/** @type {any} */ event) =>
    set({ ...own, [part]: event.target.value });
  return h(
    "div.test",
    { key },
    h(
      "select",
      { "aria-label": `Field ${at + 1}`, value: own.field, onchange: onField },
      optionsOf(fields.map((one) => [one.pointer, one.label])),
    ),
    h(
      "select",
      { "aria-label": `Test ${at + 1}`, value: own.sign, onchange: typed("sign") },
      optionsOf(field?.signs ?? []),
    ),
    button(store, `Remove test ${at + 1}`, () => set(), { icon: "close", bare: true, look: "small" }),
    !["set", "unset"].includes(own.sign) && testedValue(store, idOf(key, "list"), at, own, field?.values ?? [], set),
  );
}

/** What is typed, or the name of an input.
 * @param {Store} store @param {string} list @param {number} at @param {Test} own @param {string[]} values @param {(next: Test) => void} set */
function testedValue(store, list, at, own, values, set) {
  const { value } = own;
  const isTyped = typeof value === "string";
  const offered = isTyped ? values : store.parts.plan.inputs.map((input) => input.name);
  const oninput = (/** @type {any} */ { target }) =>
    set({ ...own, value: isTyped ? target.value : { ...value, $input: target.value } });
  const toggle = () =>
    set({
      ...own,
      value: isTyped ? { $input: own.field.split("/").at(-1) || "value", usual: value } : (value.usual ?? ""),
    });
  const box = h("input.grow", {
    "aria-label": `${isTyped ? "Value" : "Input"} ${at + 1}`,
    value: isTyped ? value : value.$input,
    oninput,
    list,
    placeholder: isTyped ? (values[0] ? `Such as ${values[0]}` : "A value") : "Its name",
    autocomplete: "off",
  });
  return [
    h("div.boxes", {}, !isTyped && h("span.quiet", {}, "The input"), box),
    button(store, `Ask for value ${at + 1} in each run`, toggle, {
      icon: "bolt",
      bare: true,
      look: "small",
      more: { "aria-pressed": !isTyped },
    }),
    h("datalist", { id: list }, optionsOf(offered.map((one) => [one, one]))),
  ];
}

/** @param {Store} store @param {Matches} found */
function tally(store, { total, count: matching, named, problem, waiting, hosts, partial, ...found }) {
  if (problem) return note("warning", problem);
  if (waiting) return row(h("span.spinner"), quiet("Counting…"));
  const why = !store.parts.head.operator && "Only an operator can allow a host.";
  const allow =
    hosts.length > 0 && row(button(store, "Allow, and count them", () => store.act("allow_hosts", { hosts }), { why }));
  if (total === null) return h("div.stack.tight", {}, quiet(`No live count. ${found.note}`), allow);
  return note(
    matching ? "good" : "warning",
    h(
      "strong",
      {},
      `${matching.toLocaleString("en")} of ${count(total, "item")} match${matching === 1 ? "es" : ""}${partial ? ", on the first page" : ""}`,
    ),
    named.length > 0 && quiet(named.join("; "), matching > named.length && "; …"),
  );
}
