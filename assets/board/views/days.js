// The plan as a lane for each day: what has no hour at the top, then the clock, and the bed at the bottom.

import { PALETTE } from "../../canvas/palette.js";
import { answered, empty, icon, quiet, row } from "../controls.js";
import { h } from "../dom.js";

/** @import {Store} from "../store.js" */
/** @typedef {{steps: string[], label: string, hours: string, top: number, bottom: number}} Block */
/** @typedef {{label: string, weather: string, loose: Block[], timed: Block[], beds: Block[]}} Lane */

const HOUR = 30;
const SHORTEST = 1.5;

/** @param {Store} store */
export function daysView(store) {
  return answered(store.lookups.get("days"), (/** @type {{lanes: Lane[], undated: Block[]}} */ { lanes, undated }) => [
    lanes.length
      ? calendar(store, lanes)
      : empty(
          "calendar_month",
          "No step has a day yet. Add steps to the plan, and give them a day under “When, price”.",
        ),
    undated.length > 0 &&
      h("div.undated", {}, quiet("Not on any day yet"), row(undated.map((own) => block(store, own)))),
  ]);
}

/** @param {Store} store @param {Block} own */
function block(store, { steps, label, hours }, place = "") {
  const node = store.nodes.get(steps[0]);
  const troubled = store.parts.plan.findings.find(
    (own) => steps.includes(own.step ?? "") && ["time", "policy"].includes(own.code) && own.level !== "ask",
  );
  const props = {
    key: `${steps[0]} ${label}`,
    type: "button",
    title: [label, hours, troubled?.message].filter(Boolean).join("\n"),
    class: troubled && "troubled",
    style: `--tone: ${PALETTE[node?.color ?? 0]}; ${place}`,
    "aria-pressed": steps.some((id) => store.selected.includes(id)),
    onclick: (/** @type {MouseEvent} */ event) => store.choose(steps[0], event),
  };
  return h(
    "button.block",
    props,
    icon(troubled ? "warning" : (node?.icon ?? "")),
    h("span", {}, hours && h("strong", {}, `${hours} `), label),
  );
}

/** @param {Store} store @param {Lane[]} lanes */
function calendar(store, lanes) {
  const end = (/** @type {Block} */ own) => Math.max(own.bottom, own.top + SHORTEST);
  const timed = lanes.flatMap((lane) => lane.timed);
  const [first, last] = [
    Math.floor(Math.min(9, ...timed.map((own) => own.top))),
    Math.ceil(Math.max(18, ...timed.map(end))),
  ];
  const clock = (/** @type {Lane} */ lane) =>
    lane.timed.map((own) => {
      const beside = lane.timed.filter((other) => other.top < end(own) && own.top < end(other));
      const across = `left: ${(100 * beside.indexOf(own)) / beside.length}%; width: ${100 / beside.length}%`;
      return block(
        store,
        own,
        `top: ${(own.top - first) * HOUR}px; height: ${(end(own) - own.top) * HOUR}px; ${across}`,
      );
    });
  const hours = Array.from(
    { length: Math.ceil((last - first) / 2) },
    (_, at) => `${String((first + 2 * at) % 24).padStart(2, "0")}:00`,
  );
  const day = (/** @type {Lane} */ lane) =>
    h(
      "section.lane",
      { "aria-label": lane.label },
      h("h3", {}, lane.label, lane.weather && h("span.quiet", {}, ` · ${lane.weather}`)),
      h(
        "div.stack.tight",
        {},
        lane.loose.map((own) => block(store, own)),
      ),
      h("div.clock", {}, clock(lane)),
      h(
        "div.stack.tight",
        {},
        lane.beds.map((own) => block(store, own)),
      ),
    );
  const scale = h(
    "div.lane.scale.quiet.small",
    {},
    h("div"),
    h("div", {}, "Any time"),
    h("div", {}, timed.length > 0 && hours.map((hour) => h("p", {}, hour))),
    h("div", {}, "Night"),
  );
  const style = `--hour: ${HOUR}px; --clock: ${timed.length ? (last - first) * HOUR : 0}px`;
  return h(
    "div.scrolling.days",
    { tabindex: 0, role: "group", "aria-label": "The plan by day", style },
    scale,
    lanes.map(day),
  );
}
