// A board's profile, environment and rules, each of which can be saved under a name.

import { Form, labelled, numberIn, saving } from "../boxes.js";
import { answered, button, entry, menu, quiet, row, tabs } from "../controls.js";
import { h } from "../dom.js";
import { rulesView } from "./rules.js";

/** @import {Props} from "../dom.js" */
/** @import {Store} from "../store.js" */
/** @typedef {"profile" | "environment"} Section */
/** @typedef {{label: string, number?: boolean, choices?: string[], props?: Props}} Fact */

const WEATHER = ["clear", "cloudy", "rain", "snow", "thunderstorm", "blizzard", "heatwave"];
/** @type {Record<string, Section | "policy">} */
const PARTS = { Profile: "profile", Environment: "environment", Rules: "policy" };
/** @type {Record<Section, Record<string, Fact>>} */
const FACTS = {
  profile: {
    name: { label: "Name", props: { placeholder: "For bookings" } },
    age: { label: "Age", number: true },
    party: { label: "People in the party", number: true },
    diet: { label: "Diet", choices: ["vegetarian", "vegan", "gluten-free", "halal", "kosher"] },
    mobility: { label: "Mobility", choices: ["no limits", "limited", "wheelchair"] },
    budget_level: { label: "Budget level", choices: ["tight", "moderate", "generous"] },
    prefers: { label: "Preferences", props: { placeholder: "Such as: no boat trips" } },
  },
  environment: {
    today: { label: "Today", props: { type: "date" } },
    place: { label: "Where you are" },
    time_zone: { label: "Time zone" },
    weather: { label: "Weather", choices: WEATHER },
    device: { label: "Device", choices: ["phone", "laptop", "smart speaker", "car", "shared computer"] },
  },
};

/** @param {Store} store */
export function contextView(store) {
  const part = store.kept.get("context") ?? "Profile";
  const kind = PARTS[part];
  const fixed = store.may("edit") ? "Only the board's owner changes its rules." : "You can view this, not change it.";
  return h(
    "div.scrolling.page.stack",
    { tabindex: 0, role: "group", "aria-label": "Context" },
    row(
      tabs("Part of the context", Object.keys(PARTS), part, (name) => store.keep("context", name)),
      h("span.grow"),
      store.may(kind === "policy" ? "own" : "edit")
        ? menu(store, "Saved", () => presets(store, kind), { icon: "bookmark" })
        : quiet(fixed),
    ),
    h("div.stack", { key: kind }, kind === "policy" ? rulesView(store) : facts(store, kind)),
  );
}

/** @param {Store} store @param {string} kind */
function presets(store, kind) {
  const form = new Form(store, "preset");
  const saved = (/** @type {string} */ name) =>
    h(
      "div.boxes",
      { key: name },
      entry(name, () => [store.change("use_preset", { kind, name }), store.set({ menu: "" })], `Use “${name}”`),
      button(store, `Delete “${name}”`, () => store.act("delete_preset", { kind, name }), {
        icon: "delete",
        bare: true,
      }),
    );
  return [
    form.view(
      () => store.act("save_preset", { kind, name: form.text("name") }),
      h("div.boxes", {}, form.box("Save under the name", "name"), button(store, "Save", null, { look: "primary" })),
    ),
    answered(store.lookups.get("presets", { kind }), (names) =>
      names.length ? names.map(saved) : quiet("What you save can start another board."),
    ),
  ];
}

/** Text that is JSON, such as a number or a list, counts as that. @param {string} text */
function valueIn(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text.trim();
  }
}

/** @param {Store} store @param {Section} section */
function facts(store, section) {
  const { context, plan } = store.parts;
  const [own, known, form] = [context[section], FACTS[section], new Form(store, `fact ${section}`)];
  const box = (
    /** @type {string} */ key,
    /** @type {any} */ value,
    /** @type {Fact} */ fact,
    /** @type {string | null} */ day = null,
  ) => {
    const plain = Object.hasOwn(known, key) && typeof (value ?? "") === "string";
    const read = fact.number ? numberIn : plain ? (/** @type {string} */ text) => text.trim() : valueIn;
    const shown = typeof (value ?? "") === "string" ? (value ?? "") : JSON.stringify(value);
    const props = saving(store, `${section} ${key} ${day}`, shown, (text, manner) =>
      store.command("set_fact", { section, key, day, value: read(text) }, manner),
    );
    const choices = key === "time_zone" ? store.lookups.get("zones", {}, { lasts: true }).result : fact.choices;
    return labelled(
      store,
      fact.label,
      { ...props, placeholder: "Not set", ...fact.props, disabled: !store.may("edit") },
      choices,
    );
  };
  const others = Object.keys(own).filter(
    (key) => !Object.hasOwn(known, key) && (section === "profile" || key !== "days"),
  );
  const add = () =>
    store.command("set_fact", {
      section,
      key: form.text("key").trim().toLowerCase().replace(/\s+/g, "_"),
      value: valueIn(form.text("value")),
    });
  const weather = (/** @type {string[][]} */ days) =>
    days.length
      ? h(
          "div.facts",
          {},
          days.map(([day, label]) =>
            box(
              "weather",
              context.weather[day],
              { label: `Weather on ${label}`, choices: WEATHER, props: { placeholder: "As above" } },
              day,
            ),
          ),
        )
      : quiet("Once the plan has dates, each day can have weather of its own.");
  return [
    h(
      "div.facts",
      {},
      Object.entries(known).map(([key, fact]) => box(key, own[key], fact)),
      others.map((key) =>
        box(key, own[key], { label: key.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase()) || "?" }),
      ),
    ),
    section === "environment" && answered(store.lookups.get("forecast_days"), weather),
    store.may("edit") && [
      form.view(
        add,
        h(
          "div.boxes",
          {},
          form.box("Any other fact", "key", "", { placeholder: "Its name" }),
          form.box("Its value", "value"),
          button(store, "Add the fact", null),
        ),
      ),
      h(
        "div.card.boxes",
        {},
        h(
          "p.quiet.grow",
          {},
          "New candidates follow these facts by themselves. This proposes the same for the steps that you have.",
        ),
        button(store, "Apply to the plan", () => store.propose("retailor"), {
          why: store.occupied || (!plan.order.length && "The plan has no steps yet."),
        }),
      ),
    ],
  ];
}
