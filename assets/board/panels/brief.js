// The brief as a short card: what the goal was understood to ask, what was assumed, and a form to put it right.

import { check, Form } from "../boxes.js";
import { answered, button, empty, folded, icon, note, quiet, row } from "../controls.js";
import { h } from "../dom.js";

/** @import {Child} from "../dom.js" */
/** @import {Store} from "../store.js" */
/** @import {Brief, Trip} from "../types.js" */
/** @typedef {[Child, () => object]} Boxes With the correction that they hold. */

const NO_WAY = "none";
/** @type {Record<string, string>} */
const STANCES = { avoid: "Avoid: ", have: "Arranged: " };
/** @type {Record<string, string[]>} */
const VERDICTS = { served: ["check_circle", "good"], doubtful: ["help", "warning"], unserved: ["cancel", "error"] };

/** @param {Store} store */
export function briefPanel(store) {
  const { brief } = store.parts;
  if (!brief) return unread(store);
  const line = (/** @type {string[]} */ [sign, text, look]) => h("li", {}, icon(sign, look), text);
  const unplaced = brief.unplaced.map((words) => ["help", `Not placed: “${words}”`, "warning"]);
  return [
    h("h2", {}, "What you asked for"),
    h("ul.card.lines.brief", {}, [...brief.lines, ...unplaced].map(line)),
    brief.doubts.map((doubt) => note("warning", doubt)),
    brief.assumed.length > 0 && quiet(`Assumed: ${brief.assumed.join(" ")}`),
    store.may("edit") && folded(store, "brief", "Correct it", () => correction(store, brief)),
  ];
}

/** @param {Store} store */
function unread(store) {
  if (!store.parts.head.goal)
    return empty("flag", "This board has no goal, so there is nothing to hold its plan against.");
  if (store.busy) return empty("hourglass_top", "Reading your goal. The glowing tools on the map are the likely ones.");
  const part = (/** @type {{text: string, verdict: string, tools: string[]}} */ { text, verdict, tools }) => {
    const [sign, look] = VERDICTS[verdict];
    const found =
      verdict === "unserved"
        ? "A search finds no tool for this."
        : `${verdict === "doubtful" ? "Perhaps: " : ""}${tools.join(", ")}`;
    return h("li", {}, icon(sign, look), h("div", {}, text, quiet(found)));
  };
  return [
    empty("flag", "The goal has not been read. Use “Suggest” or “Draft a plan”."),
    h("h3", {}, "What the catalog has for each part of your goal"),
    answered(store.lookups.get("served_parts"), (parts) => h("ul.lines", {}, parts.map(part))),
  ];
}

/** @param {Store} store @param {Brief} brief */
function correction(store, brief) {
  const form = new Form(store, "brief");
  const [boxes, read] = brief.trip ? tripBoxes(store, form, brief.trip, brief) : wordBoxes(form, brief.parts);
  const [more, readMore] = termBoxes(store, form, brief);
  return form.view(
    () => store.propose("correct", { correction: { ...read(), ...readMore(), more: form.text("more") } }),
    boxes,
    more,
    form.box("Anything else?", "more", "", { placeholder: "Something that is missing above" }),
    row(button(store, "Update the plan", null, { look: "primary", why: store.occupied })),
  );
}

/** @param {Form} form @param {string[]} parts @returns {Boxes} */
function wordBoxes(form, parts) {
  const boxes = parts.map((part, at) =>
    h("input", { ...form.props(`part ${part}`, part), "aria-label": `Part ${at + 1}` }),
  );
  const read = () => ({ words: Object.fromEntries(parts.map((part) => [part, form.text(`part ${part}`)])) });
  return [[quiet("Change the words, or clear a line to drop it."), boxes], read];
}

/** @param {Store} store @param {Form} form @param {Brief} brief @returns {Boxes} */
function termBoxes(store, form, { terms, tastes }) {
  if (!terms) return [[], () => ({})];
  const kept = (/** @type {string} */ label) => store.kept.get(`${form.prefix}taste ${label}`) ?? true;
  const box = (/** @type {string} */ label) =>
    check(label, kept(label), (on) => store.keep(`${form.prefix}taste ${label}`, on));
  const boxes = [
    h(
      "div.boxes",
      {},
      form.box("Pace", "pace", terms.pace, { options: ["relaxed", "steady", "full"].map((pace) => [pace, pace]) }),
      form.box("Rooms, at least", "rooms", terms.rooms, { type: "number", min: 1, max: 500 }),
    ),
    h(
      "div.boxes",
      {},
      form.box("Not before", "not_before", terms.not_before, { type: "time" }),
      form.box("Not after", "not_after", terms.not_after, { type: "time" }),
      form.box("Home at latest", "back_by", terms.back_by, { type: "time" }),
    ),
    tastes.length > 0 && h("fieldset", {}, h("legend", {}, "Wishes and limits"), [...new Set(tastes)].map(box)),
  ];
  const typed = () => ({
    ...Object.fromEntries(["pace", "not_before", "not_after", "back_by"].map((name) => [name, form.text(name)])),
    rooms: Number(form.text("rooms")) || null,
  });
  return [boxes, () => ({ terms: { ...terms, ...typed(), tastes: terms.tastes.filter((_, at) => kept(tastes[at])) } })];
}

/** @param {Store} store @param {Form} form @param {Trip} trip @param {Brief} brief @returns {Boxes} */
function tripBoxes(store, form, trip, { ways, terms }) {
  const groups = trip.groups.length ? trip.groups : [{ place: "", people: null, by: "" }];
  const [several, stops] = [groups.length > 1, [...trip.stops, { city: "", nights: null, by: "" }]];
  const by = { options: [["", "any way"], ...ways.map((way) => [way, way])] };
  const whole = (/** @type {number} */ min, /** @type {number} */ max) => ({ type: "number", min, max, narrow: true });
  const named = (/** @type {Trip["wishes"][0]} */ wish) => (STANCES[wish.stance] ?? "") + wish.said;
  const wished = (/** @type {string} */ name) => store.kept.get(`${form.prefix}wish ${name}`) ?? true;
  const line = (/** @type {Child[]} */ ...boxes) => h("div.boxes", {}, boxes);
  const boxes = [
    groups.map((group, at) =>
      line(
        form.box("From", `from ${at}`, group.place, { placeholder: "Where you start" }),
        form.box("People", `people ${at}`, several ? group.people : trip.people, whole(1, 500)),
        several && form.box("They go by", `group by ${at}`, group.by, by),
      ),
    ),
    form.box("First day", "day", trip.first_day, { type: "date" }),
    stops.map((stop, at) =>
      line(
        form.box(at ? `Stop ${at + 1}` : "Stop", `city ${at}`, stop.city, { placeholder: "Add a stop" }),
        form.box("Nights", `nights ${at}`, stop.nights, whole(0, 366)),
        form.box("By", `by ${at}`, stop.by, by),
      ),
    ),
    line(
      form.box("Home from", "home from", trip.home_from, { placeholder: "The last stop" }),
      form.box("Home by", "home by", trip.returns ? trip.home_by : NO_WAY, {
        options: [...by.options, [NO_WAY, "no way home"]],
      }),
    ),
    !terms && form.box("Name on the bookings", "name", trip.name),
    trip.wishes.length > 0 &&
      h(
        "fieldset",
        {},
        h("legend", {}, "Wishes"),
        [...new Set(trip.wishes.map(named))].map((name) =>
          check(name, wished(name), (on) => store.keep(`${form.prefix}wish ${name}`, on)),
        ),
      ),
  ];
  const text = (/** @type {string} */ name) => form.text(name).trim();
  const number = (/** @type {string} */ name) => (text(name) ? Number(text(name)) : null);
  const read = () => {
    const starts = groups
      .map((_, at) => ({
        place: text(`from ${at}`),
        people: several ? number(`people ${at}`) : null,
        by: text(`group by ${at}`),
      }))
      .filter((group) => group.place);
    const counted = starts.length && starts.every((group) => group.people);
    const together = counted
      ? Math.min(
          500,
          starts.reduce((sum, group) => sum + (group.people ?? 0), 0),
        )
      : trip.people;
    const returns = text("home by") !== NO_WAY;
    return {
      trip: {
        ...trip,
        groups: starts,
        people: several ? together : number("people 0"),
        first_day: text("day") || null,
        stops: stops
          .map((_, at) => ({ city: text(`city ${at}`), nights: number(`nights ${at}`), by: text(`by ${at}`) }))
          .filter((stop) => stop.city),
        returns,
        home_from: text("home from"),
        home_by: returns ? text("home by") : "",
        name: text("name"),
        wishes: trip.wishes.filter((wish) => wished(named(wish))),
      },
    };
  };
  return [boxes, read];
}
