// Moves a step on the calendar, or changes its length, by pointer or by keys. Only the drop sends a command.

import { onNodeKey } from "../deeds.js";

/** @import {Props} from "../dom.js" */
/** @import {Store} from "../store.js" */
/** @import {Block, Days, Lane} from "../types.js" */
/**
 * @typedef {object} Move Its hours may have fractions.
 * @property {Block} block
 * @property {string} day
 * @property {number} top
 * @property {number} bottom
 * @property {number} base The revision on which it began.
 * @property {boolean} [sent]
 */

export const HOUR = 35;

const TICK = 0.25;
const A_DRAG = 4;
const EDGE = 30;

/** @param {number} hours */
export function clock(hours) {
  const minutes = Math.round(60 * hours);
  return [Math.floor(minutes / 60) % 24, minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

/** While a proposal is being read, the calendar shows the days as they would be. @param {Store} store */
export const previews = (store) => store.panel === "Refine" && Boolean(store.parts.proposal?.changes.length);

/** @param {Store} store @returns {Move | undefined} */
export const moveOf = (store) => store.kept.get("move");

const same = (/** @type {Block} */ one, /** @type {Block} */ other) =>
  one.steps[0] === other.steps[0] && one.way_back === other.way_back;

/** @param {Store} store @param {Block} block */
export function isMoving(store, block) {
  const move = moveOf(store);
  return Boolean(move && same(move.block, block));
}

/** What stands against it there. The time between places is checked after the drop. @param {Days} days @param {Move} move */
export function objection(days, { block, day, top, bottom }) {
  const [open, start, end] = [block.open?.[day], Math.round(60 * top), Math.round(60 * bottom)];
  if (open && !open.some(([first, last]) => first <= start && end <= last)) return "it is closed then";
  if (block.departs?.length && !block.departs.includes(start))
    return `it only starts at ${block.departs.map((own) => clock(own / 60)).join(", ")}`;
  const others = days.lanes.find((lane) => lane.day === day)?.timed ?? [];
  const other = others.find((own) => own.busy && !same(own, block) && own.top < bottom && top < own.bottom);
  return other && block.busy ? `it overlaps with “${other.label}”` : "";
}

/** @param {Store} store @param {Days} days */
export function moveInWords(store, days) {
  const move = moveOf(store);
  if (!move) return "";
  const [label, against] = [days.lanes.find((lane) => lane.day === move.day)?.label, objection(days, move)];
  return `${label} ${clock(move.top)}–${clock(move.bottom)}${against && `: ${against}`}`;
}

/** @param {Store} store @param {Move} origin */
async function drop(store, origin) {
  const move = moveOf(store);
  if (!move || move.sent) return;
  const { block, day, top, bottom, base } = move;
  if (!block.hours || day !== origin.day || top !== origin.top || bottom !== origin.bottom) {
    const stretched = Math.abs(bottom - top - (origin.bottom - origin.top)) > 0.01;
    const end = stretched || !block.hours ? clock(bottom) : block.end || null;
    const [zone, end_zone] = block.zones;
    store.keep("move", { ...move, sent: true });
    const fields = { name: block.steps[0], day, start: clock(top), end, zone, end_zone, way_back: block.way_back };
    await store.command("set_times", fields, { base });
    await store.lookups.renew("days", {});
  }
  if (moveOf(store)?.block === block) store.keep("move", undefined);
}

/** A block's gestures; none if it cannot be moved. @param {Store} store @param {Days} days @param {Block} block
 * @param {Lane} [lane] @returns {Props | undefined} */
export function movable(store, days, block, lane) {
  const ids = () => days.lanes.flatMap((own) => [...own.loose, ...own.timed].map((one) => one.steps[0]));
  const lasts = block.kind === "stay" || block.kind === "period";
  if (!store.may("edit") || previews(store) || block.locked || lasts || block.begins === false || !days.lanes.length)
    return undefined;
  const top = block.top ?? 10;
  const bottom = block.bottom > top ? block.bottom : top + block.minutes / 60;
  /** @type {Move} */
  const origin = { block, day: (lane ?? days.lanes[0]).day, top, bottom, base: store.shown };
  return {
    onpointerdown: (/** @type {PointerEvent} */ event) => event.button || drag(store, origin, event),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const handled =
        onArrow(store, days, origin, event) ||
        (store.selected.includes(block.steps[0]) &&
          event.key.length === 1 &&
          event.key !== " " &&
          onNodeKey(store, event, ids));
      if (handled) event.preventDefault();
    },
    onblur: () => isMoving(store, block) && !store.kept.get("dragging") && drop(store, origin),
    mounted: (/** @type {HTMLElement} */ element) => {
      if (store.kept.get("refocus") !== block.steps[0] + block.way_back || moveOf(store)) return;
      store.kept.delete("refocus");
      element.focus();
    },
  };
}

/** @param {Store} store @param {Days} days @param {Move} origin @param {KeyboardEvent} event */
function onArrow(store, days, origin, event) {
  const { block } = origin;
  const begun = isMoving(store, block) ? moveOf(store) : undefined;
  if (begun?.sent) return true;
  if (begun && event.key === "Escape") store.keep("move", undefined);
  else if (begun && event.key === "Enter") {
    store.kept.set("refocus", block.steps[0] + block.way_back);
    drop(store, origin);
  } else if (event.key.startsWith("Arrow") && !event.altKey && !event.ctrlKey && !event.metaKey) {
    const move = begun ?? origin;
    const later = TICK * ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? 0);
    const lane =
      days.lanes.findIndex((own) => own.day === move.day) + ({ ArrowRight: 1, ArrowLeft: -1 }[event.key] ?? 0);
    const moved = event.shiftKey ? stretchedTo(move, move.bottom + later) : movedTo(move, move.top + later, 0, 24);
    store.keep("move", { ...moved, day: days.lanes[lane]?.day ?? move.day });
  } else return false;
  return true;
}

const onTick = (/** @type {number} */ hours) => Math.round(hours / TICK) * TICK;

/** @param {Move} move @param {number} wanted @param {number} first @param {number} last @returns {Move} */
function movedTo(move, wanted, first, last) {
  const top = wanted === move.top ? wanted : Math.min(Math.max(onTick(wanted), first), last - TICK);
  return { ...move, top, bottom: move.bottom + top - move.top };
}

/** @param {Move} move @param {number} wanted @returns {Move} */
function stretchedTo(move, wanted) {
  return move.block.kind === "activity"
    ? { ...move, bottom: Math.min(Math.max(onTick(wanted), move.top + TICK), 24) }
    : move;
}

/** @param {Store} store @param {Move} origin @param {PointerEvent} down */
function drag(store, origin, down) {
  const [target, listening] = [/** @type {HTMLElement} */ (down.target), new AbortController()];
  const calendar = /** @type {HTMLElement} */ (target.closest(".view")?.querySelector(".days"));
  const stretches = target.matches(".handle");
  const grip = origin.block.hours ? down.clientY - (target.closest(".block")?.getBoundingClientRect().top ?? 0) : 0;
  const follow = (/** @type {PointerEvent} */ { clientX: x, clientY: y }) => {
    if (!store.kept.get("dragging") && Math.hypot(x - down.clientX, y - down.clientY) < A_DRAG) return;
    store.kept.set("dragging", true);
    const frame = calendar.getBoundingClientRect();
    const beyond = (/** @type {number} */ at, /** @type {number} */ low, /** @type {number} */ high) =>
      Math.max(0, at - high + EDGE) / 2 + Math.min(0, at - low - EDGE) / 2;
    calendar.scrollBy(beyond(x, frame.left, frame.right), beyond(y, frame.top, frame.bottom));
    const clocks = [.../** @type {NodeListOf<HTMLElement>} */ (calendar.querySelectorAll(".clock"))];
    const under = clocks.findLast((own) => own.getBoundingClientRect().left <= x) ?? clocks[0];
    const [first, last] = [Number(under.dataset.first), Number(under.dataset.last)];
    const hours = (/** @type {number} */ at) => first + (at - under.getBoundingClientRect().top) / HOUR;
    const day = under.parentElement?.dataset.day ?? origin.day;
    const level = origin.block.hours && Math.abs(hours(y - grip) - origin.top) < TICK / 2;
    const moved = { ...movedTo(origin, level ? origin.top : hours(y - grip), first, last), day };
    store.keep("move", stretches ? stretchedTo(origin, hours(y)) : moved);
  };
  const end = (/** @type {boolean} */ drops) => {
    listening.abort();
    if (!store.kept.delete("dragging")) return;
    if (drops) drop(store, origin);
    else store.keep("move", undefined);
  };
  const options = { signal: listening.signal };
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", () => end(true), options);
  addEventListener("pointercancel", () => end(false), options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(false), options);
}
