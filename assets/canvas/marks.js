// Draws a node. Its status is told by its shape: a full disc is a step, a ring a candidate, a cross rejected.

import { ALARM, GOOD, PALETTE, WARNING } from "./palette.js";
import { ICONS, Pen } from "./pen.js";

/** @import {MapNode, Point} from "./types.js" */
/** @import {Theme} from "./paint.js" */

const SMALLEST_WITH_ICON = 6.5;
const SMALLEST_WITH_BADGES = 8;
/** @type {Record<string, string[]>} */
const STATES = {
  ok: ["check", GOOD],
  failed: ["close", ALARM],
  blocked: ["pause", WARNING],
  skipped: ["remove", PALETTE[7]],
  running: ["more_horiz", PALETTE[0]],
};
/** @type {Record<string, string[]>} */
const GHOSTS = { joins: ["add", GOOD], leaves: ["remove", ALARM], changes: ["edit", PALETTE[0]] };

/** The part that many nodes share, to be drawn once. @param {MapNode} node @param {number} radius @param {Theme} theme */
export function body(node, radius, theme) {
  const [pen, color, at] = [
    new Pen().begin(2 * radius + 4, 2 * radius + 4),
    PALETTE[node.color],
    { x: radius + 2, y: radius + 2 },
  ];
  if (node.status === "rejected") {
    for (const side of [-radius / 2.5, radius / 2.5]) {
      pen.line(
        [-1, 1].map((way) => ({ x: at.x + (way * radius) / 2.5, y: at.y + way * side })),
        theme.ink,
        1.6,
        0.5,
      );
    }
    return pen;
  }
  const full = node.status === "planned";
  pen.disc(at, radius, theme.card);
  pen.disc(at, radius, color, full ? 1 : radius < SMALLEST_WITH_ICON ? 0.25 : 0.08);
  if (!full) pen.ring(at, radius - 0.6, color, 1.3);
  if (radius >= SMALLEST_WITH_ICON)
    pen.text(
      node.icon,
      { x: at.x, y: at.y + 0.1 * radius },
      `${Math.round(1.25 * radius)}px ${ICONS}`,
      full ? "#fff" : color,
    );
  return pen;
}

/** @param {Pen} pen @param {MapNode} node @param {Point} at @param {number} radius @param {Theme} theme */
export function badges(pen, node, at, radius, theme) {
  const [alpha, reach] = [node.dim ? 0.18 : 1, 0.85 * radius];
  const badge = (/** @type {number} */ dx, /** @type {number} */ dy, /** @type {string[]} */ [sign, color]) => {
    const place = { x: at.x + dx * reach, y: at.y + dy * reach };
    pen.disc(place, 6, color, alpha);
    pen.text(sign, { x: place.x, y: place.y + 0.8 }, `9px ${ICONS}`, "#fff", alpha);
  };
  if (node.ghost) pen.ring(at, radius + 2.5, GHOSTS[node.ghost][1], 1.6, alpha, [3, 3.5]);
  if (node.forbidden)
    pen.line(
      [-reach, reach].map((along) => ({ x: at.x + along, y: at.y - along })),
      ALARM,
      2.5,
      alpha,
    );
  if (radius < SMALLEST_WITH_BADGES) return;
  if (node.number) {
    const place = { x: at.x - reach, y: at.y - reach };
    pen.disc(place, node.number > 99 ? 9 : 7, theme.ink, alpha);
    pen.text(String(node.number), { x: place.x, y: place.y + 0.5 }, `700 9.5px ${theme.font}`, theme.card, alpha);
  }
  if (node.ghost) badge(1, -1, GHOSTS[node.ghost]);
  else if (node.faulty) badge(1, -1, ["priority_high", ALARM]);
  if (node.locked.length) badge(-1, 1, ["lock", PALETTE[7]]);
  if (STATES[node.state]) badge(1, 1, STATES[node.state]);
}
