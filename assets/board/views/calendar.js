// A lane for each day: what has no hour at the top, then the clock, and the bed at the bottom.

import { PALETTE } from "../../canvas/palette.js";
import { icon } from "../controls.js";
import { h } from "../dom.js";
import { GHOSTS, nodeOf, overlaid } from "../ghosts.js";
import { clock, HOUR, isMoving, movable, moveOf, objection, previews } from "./moving.js";

/** @import {Store} from "../store.js" */
/** @import {Block, Days, Lane} from "../types.js" */

const SHORTEST = 0.7;
const LINE = 15;
/** Up to so many days, a block of one line has room for its hour. */
const WIDE_LANES = 5;
/** A calendar opens at the morning, though a journey may run into the night before it. */
const scrolled = new WeakSet();

/** @param {Store} store */
export function clashesOf(store) {
  return store.parts.plan.findings.filter((own) => ["time", "policy"].includes(own.code) && own.level !== "ask");
}

/** @param {Store} store @param {Days} days @param {Block} own @param {Lane} [lane] */
export function block(store, days, own, lane = undefined, place = "") {
  const { steps, label, hours } = own;
  const node = nodeOf(store, steps[0]);
  const ghost = previews(store) && store.parts.plan.order.length > 0 && overlaid(store).ghosts.get(steps[0]);
  const findings = [
    ...clashesOf(store),
    ...store.parts.plan.findings.filter((one) => one.code === "goal" && !one.seen),
  ];
  const troubled = previews(store) ? undefined : findings.find((one) => steps.includes(one.step ?? ""));
  const gestures = movable(store, days, own, lane);
  const lines = place ? Math.max(1, Math.floor((Math.max(own.bottom - own.top, SHORTEST) * HOUR - 6) / LINE)) : 0;
  const props = {
    key: `${steps[0]} ${own.way_back}`,
    type: "button",
    title: [label, hours, node?.price, troubled?.message].filter(Boolean).join("\n"),
    "aria-label": [label, lane?.label, hours, own.locked && "locked", ghost && GHOSTS[ghost], troubled?.message]
      .filter(Boolean)
      .join(", "),
    class: [ghost, troubled && "troubled", gestures && "movable", isMoving(store, own) && "lifted"]
      .filter(Boolean)
      .join(" "),
    style: `--tone: ${PALETTE[node?.color ?? 0]}; --lines: ${lines || 3}; ${place}`,
    "aria-pressed": steps.some((id) => store.selected.includes(id)),
    onclick: (/** @type {MouseEvent} */ event) => store.choose(steps[0], event),
    ...gestures,
  };
  return h(
    "button.block",
    props,
    h(
      "span.words",
      {},
      icon(troubled ? "warning" : own.locked ? "lock" : (node?.icon ?? "")),
      (lines > 1 || (lines > 0 && days.lanes.length <= WIDE_LANES)) &&
        hours &&
        h("span.hours", {}, hours.slice(0, 5), " "),
      label,
    ),
    gestures && place && own.kind === "activity" && h("span.handle", { title: "Drag to change its length" }),
  );
}

/** @param {Store} store @param {Days} days */
export function calendar(store, days) {
  const { lanes } = days;
  const end = (/** @type {Block} */ own) => Math.max(own.bottom, own.top + SHORTEST);
  const timed = lanes.flatMap((lane) => lane.timed);
  const first = Math.floor(Math.min(9, ...timed.map((own) => own.top)));
  const morning = Math.floor(Math.min(9, ...timed.filter((own) => own.begins).map((own) => own.top)));
  const last = Math.ceil(Math.max(22, ...timed.map(end)));
  const span = (/** @type {number} */ top, /** @type {number} */ bottom) =>
    `top: ${(top - first) * HOUR}px; height: ${(bottom - top) * HOUR}px`;
  const move = moveOf(store);
  const onClock = (/** @type {Lane} */ lane) => [
    move && closed(move.block, lane, first, last).map(([top, bottom]) => h("div.closed", { style: span(top, bottom) })),
    lane.timed.map((own) => {
      const beside = lane.timed.filter((other) => other.top < end(own) && own.top < end(other));
      const across = `left: ${(100 * beside.indexOf(own)) / beside.length}%; width: ${100 / beside.length}%`;
      return block(store, days, own, lane, `${span(own.top, end(own))}; ${across}`);
    }),
    move?.day === lane.day &&
      h(
        "div.ghost",
        {
          class: objection(days, move) && "troubled",
          style: span(move.top, Math.max(move.bottom, move.top + SHORTEST)),
        },
        `${clock(move.top)}–${clock(move.bottom)}`,
      ),
  ];
  const day = (/** @type {Lane} */ lane) =>
    h(
      "section.lane",
      { key: lane.day, "aria-label": lane.label, "data-day": lane.day },
      h("h3", {}, lane.label, lane.weather && h("span.quiet", {}, ` · ${lane.weather}`)),
      h(
        "div.stack.tight",
        {},
        lane.loose.map((own) => block(store, days, own, lane)),
      ),
      h("div.clock", { "data-first": first, "data-last": last }, onClock(lane)),
      h(
        "div.stack.tight.beds",
        {},
        lane.beds.map((own) => block(store, days, own, lane)),
      ),
    );
  const hours = Array.from({ length: Math.ceil((last - first) / 2) }, (_, at) => h("p", {}, clock(first + 2 * at)));
  const loose = lanes.some((lane) => lane.loose.length);
  const scale = h(
    "div.lane.scale.quiet.small",
    {},
    h("div"),
    h("div", {}, loose && "Any time"),
    h("div", {}, hours),
    h("div.beds", {}, "Night"),
  );
  const label =
    "The plan by day. On a step, the arrow keys move it, with Shift they change its length, and Enter saves.";
  return h(
    "div.scrolling.days",
    {
      tabindex: 0,
      role: "group",
      "aria-label": label,
      mounted: (/** @type {HTMLElement} */ box) => {
        if (scrolled.has(box)) return;
        scrolled.add(box);
        box.scrollTop = (morning - first) * HOUR;
      },
      style: `--hour: ${HOUR}px; --clock: ${(last - first) * HOUR}px`,
    },
    scale,
    lanes.map(day),
  );
}

/** The hours at which it cannot be had. @param {Block} own @param {Lane} lane @param {number} first @param {number} last */
function closed(own, lane, first, last) {
  const open = own.open?.[lane.day];
  const edges = [first, ...(open ?? []).flat().map((minute) => Math.min(last, Math.max(first, minute / 60))), last];
  return open ? edges.flatMap((top, at) => (at % 2 || top >= edges[at + 1] ? [] : [[top, edges[at + 1]]])) : [];
}
