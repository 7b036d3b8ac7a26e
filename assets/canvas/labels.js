// Chooses the labels for the zoom level, the most important first, leaving out any that would touch another,
// a node or a link.

import { Room } from "./room.js";

/** @import {Box, MapNode, Point} from "./types.js" */
/** @import {Scene} from "./scene.js" */

/**
 * @typedef {object} Label
 * @property {"region" | "district" | "title" | "step" | "card" | "tool"} kind
 * @property {Box} box
 * @property {string[]} lines
 * @property {MapNode} [node]
 * @property {boolean} [lit]
 * @property {boolean} [led] Whether it lies apart from its node, with a line to it.
 */

const TITLES_FROM = 0.36;
/** A phone's map names only steps and regions until it is zoomed. */
const NARROW = 500;
const TOOLS_FROM = 1.1;
const CARDS_FROM = 2.6;
const DISTRICTS_FROM = 1.9;
/** Nodes this small are a texture, which a label may lie on. */
const CROWDED = 4;
/** How much further off a step's title may go, where its neighbours leave it no room. */
const LEADS = [9, 18, 36, 54, 72];
/** How much nearer a label without a line must be to its node than to any other. */
const APART = 5;
const REGION_LEEWAY = 150;
const WIDEST = 240;
const MOST_TRIED = 300;
const MOST_BEFORE_REGIONS = 20;
const MOST_DISTRICTS = 40;
const MOST_TOOLS_TRIED = 120;

export const LINE = 16;
export const FONTS = {
  region: "700 10.5px",
  district: "600 11.5px",
  title: "400 12.5px",
  step: "600 12.5px",
  card: "400 12px",
  tool: "400 12px",
};

/**
 * @param {Scene} scene
 * @param {MapNode[]} near The nodes in and around the view.
 * @param {(text: string, font: string) => number} measure
 * @param {Box[]} reserved The places that the map's controls cover.
 * @param {number} margin How far past the view labels may lie.
 * @returns {Label[]}
 */
export function chooseLabels(scene, near, measure, reserved, margin) {
  const { view, data, land, terrain } = scene;
  /** @type {Label[]} */
  const labels = [];
  const onScreen = (/** @type {Point} */ point) => view.shows(view.toScreen(point), margin);
  const weight = (/** @type {MapNode} */ node) =>
    (node.dim ? -8 : 0) +
    (node.ghost === "joins" ? 6 : node.number || node.ghost ? 4 : 0) +
    (node.origin === "varied" ? 0 : 1) -
    (node.status === "rejected" ? 4 : 0);
  const nodes = near.toSorted((a, b) => weight(b) - weight(a));
  // However large the land, the view that fits it shows titles, and only a farther one regions alone.
  const whole = view.fitting(terrain.edges).scale;
  const titled = view.scale >= Math.min(TITLES_FROM, 0.75 * whole);
  const divided = land.districts.length > 0 && view.scale >= DISTRICTS_FROM * whole;
  const named = view.scale >= TOOLS_FROM * Math.sqrt(terrain.density);
  const room = new Room({ x: -margin, y: -margin, w: view.width + 2 * margin - 2, h: view.height + 2 * margin - 2 });
  for (const box of reserved) room.take(box);
  for (const link of titled ? data.links : []) room.takeAlong(scene.curve(link));
  const reach = (/** @type {MapNode} */ node) => scene.radius(node) + (node.number || node.ghost ? 3 : 0);
  const discs = nodes
    .filter((node) => titled && reach(node) > CROWDED)
    .map((node) => ({ node, box: around(view.toScreen(node), reach(node)) }));
  // Where candidates cover the land, the names of its regions lie on top of them.
  const { packed } = scene;
  const takeDiscs = (/** @type {boolean} */ covered) => {
    for (const { node, box } of discs) if (covered === (packed && !node.number && !node.ghost)) room.take(box);
  };
  takeDiscs(false);
  for (const tool of titled && !packed ? scene.lit() : []) room.take(around(view.toScreen(tool), 4));
  /** A label must not seem to be another node's, nor its line cut a label or a node. @param {Omit<Label, "box">} label @param {Box} box */
  const misleads = ({ node, led }, box) => {
    if (!node) return false;
    const at = view.toScreen(node);
    const own = between(around(at, reach(node)), box);
    if (!led) return discs.some((disc) => disc.node !== node && between(disc.box, box) < own + APART);
    const line = leader(at, box);
    return [...labels, ...discs.filter((disc) => disc.node !== node)].some((other) => crosses(line, other.box));
  };

  /** @param {Omit<Label, "box">} label @param {Point} at @param {number} gap @returns {boolean} */
  const place = (label, at, gap) => {
    const padding = label.kind === "card" ? 8 : 2;
    const widths = label.lines.map((line, row) =>
      measure(line, FONTS[label.kind === "card" && !row ? "step" : label.kind]),
    );
    const [w, h] = [Math.max(...widths) + 2 * padding, label.lines.length * LINE + (label.kind === "card" ? 10 : 0)];
    const centred = label.kind === "region" || label.kind === "district";
    const boxes = positions(view.toScreen(at), gap, w, h, centred);
    const leeway = label.kind === "district" ? 0 : Math.max(16, REGION_LEEWAY * view.scale);
    const close = (/** @type {Box} */ box) => !centred || Math.abs(box.y + h / 2 - view.toScreen(at).y) <= leeway + 1;
    const box = boxes.find((box) => close(box) && room.isFree(box) && !misleads(label, box));
    if (box) {
      room.take(box);
      labels.push({ ...label, box });
      if (label.led) room.takeAlong(leader(view.toScreen(at), box));
    }
    return Boolean(box);
  };

  /** @param {string} text @param {number} width @param {string} font */
  const clipped = (text, width, font) => {
    const letters = [...text];
    const full = measure(text, font);
    return full <= width
      ? text
      : `${letters
          .slice(0, (letters.length * width) / full - 1)
          .join("")
          .trimEnd()}…`;
  };

  const title = (/** @type {MapNode} */ node) => {
    const gap = reach(node) + 4;
    const kind = node.number || node.ghost ? "step" : "title";
    const fields = () => node.fields.slice(0, 8).map(([name, value]) => clipped(`${name}: ${value}`, 170, FONTS.card));
    const text = (node.forbidden && "Forbidden: ") + node.title;
    const line = clipped(text, WIDEST, FONTS[kind]);
    if (view.scale >= CARDS_FROM && place({ kind: "card", lines: [line, ...fields()], node }, node, gap)) return;
    const folded = halves(text).map((half) => clipped(half, WIDEST, FONTS[kind]));
    const forms = line === text ? [[line], folded] : [folded];
    for (const lead of [0, ...LEADS.slice(0, packed ? 0 : kind === "step" ? LEADS.length : 3)]) {
      if (forms.some((lines) => place({ kind, lines, node, led: lead > 0 }, node, gap + lead))) return;
    }
  };
  // With the whole of a packed map in view, hardly a title finds room.
  const tried = titled
    ? nodes.slice(0, packed && nodes.length > 3 * MOST_TRIED ? MOST_BEFORE_REGIONS : MOST_TRIED)
    : [];
  const first = packed ? [] : tried.filter((node) => weight(node) >= 4).slice(0, MOST_BEFORE_REGIONS);
  first.forEach(title);
  for (const region of view.scale < CARDS_FROM && !divided ? land.regions.filter(onScreen) : []) {
    place({ kind: "region", lines: [region.name.toUpperCase()] }, region, 0);
  }
  takeDiscs(true);
  if (!titled || (view.width < NARROW && view.scale < TITLES_FROM)) return labels;
  tried.slice(first.length).forEach(title);
  for (const district of divided && !named ? land.districts.filter(onScreen).slice(0, MOST_DISTRICTS) : []) {
    place({ kind: "district", lines: [district.name] }, district, 0);
  }
  const lit = new Set(data.lit);
  const corners = [
    { x: -margin, y: -margin },
    { x: view.width + margin, y: view.height + margin },
  ];
  const tools = named ? terrain.within(view.toWorld(corners[0]), view.toWorld(corners[1])) : [];
  // Where they are too many to try, the same ones are passed over in every frame, so that none flickers.
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(tools.length / MOST_TOOLS_TRIED)));
  const some = tools.filter((tool) => tool.label && Math.round(tool.x * 10) % stride === 0);
  for (const tool of new Set([...scene.lit().filter(onScreen), ...some])) {
    place({ kind: "tool", lines: [clipped(tool.label, 170, FONTS.tool)], lit: lit.has(tool.name) }, tool, 7);
  }
  return labels;
}

/** On two lines, broken at the space nearest to its middle. @param {string} text */
function halves(text) {
  const off = (/** @type {number} */ at) => Math.abs(at - text.length / 2);
  const [at] = [...text.matchAll(/ /g)].map((space) => space.index).sort((a, b) => off(a) - off(b));
  return at ? [text.slice(0, at), text.slice(at + 1)] : [text];
}

/** @param {Box} one @param {Box} other */
function between(one, other) {
  const across = Math.max(0, one.x - other.x - other.w, other.x - one.x - one.w);
  return Math.max(across, one.y - other.y - other.h, other.y - one.y - one.h);
}

/** Whether a short line may touch a box. @param {Point[]} line @param {Box} box */
function crosses(line, box) {
  const [xs, ys] = [line.map(({ x }) => x), line.map(({ y }) => y)];
  const across = Math.min(...xs) < box.x + box.w && Math.max(...xs) > box.x;
  return across && Math.min(...ys) < box.y + box.h && Math.max(...ys) > box.y;
}

/** From a point to the nearest edge of a box. @param {Point} at @param {Box} box @returns {Point[]} */
export function leader(at, box) {
  const to = {
    x: Math.min(Math.max(at.x, box.x), box.x + box.w),
    y: Math.min(Math.max(at.y, box.y), box.y + box.h),
  };
  return [0, 0.25, 0.5, 0.75, 1].map((share) => ({ x: at.x + (to.x - at.x) * share, y: at.y + (to.y - at.y) * share }));
}

/** @param {Point} at @param {number} gap @param {number} w @param {number} h @param {boolean} centred @returns {Box[]} */
function positions(at, gap, w, h, centred) {
  const corners = centred
    ? [0, -16, 16, -32, 32, -48, 48, -64, 64, -80, 80].flatMap((dy) => [-w / 2, -w, 0].map((dx) => [dx, dy - h / 2]))
    : [
        [gap, -h / 2],
        [-gap - w, -h / 2],
        [-w / 2, gap],
        [-w / 2, -gap - h],
        [0, gap],
        [0, -gap - h],
        [-w, gap],
        [-w, -gap - h],
      ];
  return corners.map(([dx, dy]) => ({ x: at.x + dx, y: at.y + dy, w, h }));
}

/** @param {Point} at @param {number} radius @returns {Box} */
function around(at, radius) {
  return { x: at.x - radius, y: at.y - radius, w: 2 * radius, h: 2 * radius };
}
