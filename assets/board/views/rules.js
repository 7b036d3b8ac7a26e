// Edits a board's rules as text, by form or from plain words, and lists what each rule hits.

import { Form, fault, saving } from "../boxes.js";
import { answered, button, empty, menu, note, quiet, row } from "../controls.js";
import { h } from "../dom.js";

/** @import {Store} from "../store.js" */
/** @typedef {{line: number, action: string, words: string, hits: string[], warnings: string[]}} Rule */

const KEY = "rules";
const ACTIONS = Object.entries({
  allow: "Allow without asking",
  ask: "Ask first",
  reject: "Forbid the step",
  abort: "Forbid the plan",
});
const SIGNS = Object.entries({
  "=": "is",
  "!=": "is not",
  "<": "is under",
  "<=": "is at most",
  ">": "is over",
  ">=": "is at least",
  contains: "contains",
});
/** @type {Record<string, string>} */
const LOOKS = { allow: "good", ask: "warning", reject: "error", abort: "error" };

/** @param {Store} store */
export function rulesView(store) {
  const props = saving(store, KEY, store.parts.context.policy, (text, manner) =>
    store.command("set_policy", { text }, manner),
  );
  /** @type {string[]} */
  const lines = props.value.split("\n");
  const editor = h("textarea", {
    ...props,
    "aria-label": "Rules, one a line",
    placeholder: 'when effect=write and profile.age < 18 => reject because "Adults only"',
    spellcheck: "false",
    readonly: !store.may("own"),
  });
  // An unseen copy of each line wraps as the line does, and so holds its number in the right place.
  const numbered = h(
    "div.numbered.code",
    {},
    h(
      "ol",
      { "aria-hidden": true },
      lines.map((line) => h("li", {}, h("span", {}, line || " "))),
    ),
    editor,
  );
  return [
    store.may("own") && helpers(store),
    h(
      "div.pair.rules",
      {},
      h("div.stack.tight", {}, numbered, fault(store, KEY)),
      h(
        "div.stack",
        {},
        answered(store.lookups.get("hits", { text: props.value }, { typed: true }), (found) => hits(store, found)),
      ),
    ),
  ];
}

/** @param {Store} store @param {{faults: string[][], rules: Rule[]}} found */
function hits(store, { faults, rules }) {
  const rule = (/** @type {Rule} */ { line, action, words, hits, warnings }) => {
    const named = [
      ...hits.slice(0, 3).map((id) => store.title(id)),
      ...(hits.length > 3 ? [`${hits.length - 3} more`] : []),
    ];
    return h(
      "div",
      {},
      h(
        "p",
        {},
        h("span.tag", { class: hits.length > 0 && LOOKS[action] }, action),
        ` ${words}`,
        h("span.quiet", {}, ` · line ${line}`),
      ),
      quiet(hits.length ? `Hits ${named.join("; ")}` : "Hits nothing on this board"),
      warnings.map((warning) => note("warning", warning)),
    );
  };
  return [
    faults.map(([line, fault, text]) => note("error", `Line ${line}: ${fault}`, h("p.code", {}, text))),
    faults.length > 0 && quiet("The rules are not saved until every line can be read. The earlier ones still apply."),
    !faults.length && !rules.length && empty("gavel", "No rules yet. Type one, build one, or say it in plain words."),
    rules.map(rule),
  ];
}

/** To the text in the box, so that rules that are still being written are not lost. @param {Store} store @param {string} line */
async function append(store, line) {
  const draft = store.drafts.get(KEY);
  const text = `${(draft?.text ?? store.parts.context.policy).trimEnd()}\n${line}\n`.trimStart();
  const reply = await store.command("set_policy", { text }, { base: draft?.base });
  if (!reply.error) store.drafts.delete(KEY);
  else if (draft) draft.text = text;
  store.set({ menu: "" });
  return reply;
}

/** @param {Store} store */
function helpers(store) {
  const [{ job }, form] = [store.parts, new Form(store, "rule in words")];
  if (job?.text && job.id !== store.dismissedJob) {
    const answers = row(
      button(store, "Yes, add it", () => append(store, job.text), { look: "primary" }),
      button(store, "Discard", () => store.set({ dismissedJob: job.id })),
    );
    return note("info", "The model wrote this. Check that it says what you meant.", h("p.code", {}, job.text), answers);
  }
  const words = h("input.grow", {
    ...form.props("words"),
    "aria-label": "A rule in plain words",
    placeholder: "Or say it: no first class flights",
  });
  return h(
    "div.boxes",
    {},
    menu(store, "Build a rule", () => builder(store), { icon: "add" }),
    h(
      "div.grow",
      {},
      form.view(
        () => store.act("write_rule", { words: form.text("words") }),
        h("div.boxes", {}, words, button(store, "Write the rule", null, { why: store.occupied })),
      ),
    ),
  );
}

/** @param {Store} store */
function builder(store) {
  const form = new Form(store, "rule");
  const tool = form.text("tool");
  return answered(store.lookups.get("rule_subjects", { tool }, { typed: true }), ({ tools, subjects }) => {
    /** @type {{name: string, label: string, choices: string[][]}[]} */
    const all = subjects;
    const subject = all.find((own) => own.name === form.text("subject"));
    const choices = subject?.choices.length ? [["", "Choose"], ...subject.choices] : undefined;
    const boxes = [
      form.box("For the tool", "tool", "", { options: [["", "Any tool"], ...tools] }),
      form.box("When", "subject", "", { options: [["", "Always"], ...all.map((own) => [own.name, own.label])] }),
      subject &&
        h(
          "div.boxes",
          {},
          form.box("Test", "sign", "=", { options: SIGNS }),
          form.box("Value", `value ${subject.name}`, "", { options: choices }),
        ),
      h("div.boxes", {}, form.box("Then", "action", "reject", { options: ACTIONS }), form.box("Because", "reason")),
    ];
    const value = subject ? form.text(`value ${subject.name}`) : "";
    const tests = [tool && ["tool", "=", tool], subject && [subject.name, form.text("sign"), value]].filter(Boolean);
    const whole = tests.length > 0 && (!subject || value);
    const given = { tests, action: form.text("action"), reason: form.text("reason") };
    const line = whole ? store.lookups.get("rule_line", given, { typed: true }).result : "";
    const send = async () =>
      append(store, (await store.connection.send({ ask: "rule_line", with: given })).result ?? "");
    const why = !whole && "Choose a tool, or something to test and its value.";
    return form.view(
      send,
      boxes,
      line && h("p.code", {}, line),
      row(button(store, "Add this rule", null, { look: "primary", why })),
    );
  });
}
