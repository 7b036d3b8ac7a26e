// Chooses the labels for the zoom level, the most important first, leaving out any that would overlap.

/** @import {Box, MapNode, Point} from "./types.js" */
/** @import {Scene} from "./scene.js" */

/**
 * @typedef {object} Label
 * @property {"region" | "district" | "title" | "card" | "tool"} kind
 * @property {Box} box
 * @property {string[]} lines
 * @property {MapNode} [node]
 * @property {boolean} [lit]
 */

const TITLES_FROM = 0.36;
const TOOLS_FROM = 1.1;
const CARDS_FROM = 2.6;
const DISTRICTS_FROM = 1.9;
const MOST_TRIED = 300;
const MOST_DISTRICTS = 40;
const MOST_TOOLS_TRIED = 120;

export const LINE = 16;
export const FONTS = {
  region: "700 12px",
  district: "600 11.5px",
  title: "500 12.5px",
  card: "400 12px",
  tool: "400 12px",
};

/**
 * @param {Scene} scene
 * @param {(text: string, font: string) => number} measure
 * @param {Box[]} reserved The places that the map's controls cover.
 * @returns {Label[]}
 */
export function chooseLabels(scene, measure, reserved) {
  const { view, data, land, terrain } = scene;
  /** @type {Label[]} */
  const labels = [];
  const onScreen = (/** @type {Point} */ point) => view.shows(view.toScreen(point), 0);
  const weight = (/** @type {MapNode} */ node) =>
    (node.dim ? -8 : 0) + (node.number ? 4 : 0) + (node.varied ? 0 : 1) - (node.status === "rejected" ? 4 : 0);
  const nodes = data.nodes.filter(onScreen).sort((a, b) => weight(b) - weight(a));
  // However large the land, the view that fits it shows titles, and only a farther one regions alone.
  const whole = view.fitting(terrain.edges).scale;
  const titled = view.scale >= Math.min(TITLES_FROM, 0.75 * whole);
  const divided = land.districts.length > 0 && view.scale >= DISTRICTS_FROM * whole;
  const named = view.scale >= TOOLS_FROM * Math.sqrt(terrain.density);
  const taken = [...reserved];
  if (titled) taken.push(...nodes.map((node) => around(view.toScreen(node), scene.radius(node) + 1)));

  /** @param {Omit<Label, "box">} label @param {Point} at @param {number} gap @returns {boolean} */
  const place = (label, at, gap) => {
    const padding = label.kind === "card" ? 8 : 2;
    const widths = label.lines.map((line, row) =>
      measure(line, FONTS[label.kind === "card" && !row ? "title" : label.kind]),
    );
    const [w, h] = [Math.max(...widths) + 2 * padding, label.lines.length * LINE + (label.kind === "card" ? 10 : 0)];
    const centred = label.kind === "region" || label.kind === "district";
    const boxes = positions(view.toScreen(at), gap, w, h, centred);
    const box = (label.kind === "district" ? boxes.slice(0, 3) : boxes).find(
      (box) =>
        box.x >= 2 &&
        box.y >= 2 &&
        box.x + w <= view.width - 2 &&
        box.y + h <= view.height - 2 &&
        !taken.some((other) => overlap(box, other)),
    );
    if (box) {
      taken.push(box);
      labels.push({ ...label, box });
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

  if (view.scale < CARDS_FROM && !divided) {
    for (const region of land.regions.filter(onScreen)) {
      place({ kind: "region", lines: [region.name.toUpperCase()] }, region, 0);
    }
  }
  if (!titled) return labels;
  for (const node of nodes.slice(0, MOST_TRIED)) {
    const gap = scene.radius(node) + 4;
    const fields = node.fields.slice(0, 8).map(([name, value]) => clipped(`${name}: ${value}`, 170, FONTS.card));
    const titles = [240, 125].map((width) =>
      clipped((node.forbidden && "Forbidden: ") + node.title, width, FONTS.title),
    );
    const carded = view.scale >= CARDS_FROM && place({ kind: "card", lines: [titles[0], ...fields], node }, node, gap);
    if (!carded) titles.some((title) => place({ kind: "title", lines: [title], node }, node, gap));
  }
  for (const district of divided && !named ? land.districts.filter(onScreen).slice(0, MOST_DISTRICTS) : []) {
    place({ kind: "district", lines: [district.name] }, district, 0);
  }
  const lit = new Set(data.lit);
  const near = named
    ? terrain.within(view.toWorld({ x: 0, y: 0 }), view.toWorld({ x: view.width, y: view.height }))
    : [];
  // Where they are too many to try, the same ones are passed over in every frame, so that none flickers.
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(near.length / MOST_TOOLS_TRIED)));
  const tried = near.filter((tool) => Math.round(tool.x * 10) % stride === 0);
  for (const tool of new Set([...scene.lit().filter(onScreen), ...tried])) {
    place({ kind: "tool", lines: [clipped(tool.label, 170, FONTS.tool)], lit: lit.has(tool.name) }, tool, 7);
  }
  return labels;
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

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  return a.x < b.x + b.w + 1 && b.x < a.x + a.w + 1 && a.y < b.y + b.h + 1 && b.y < a.y + a.h + 1;
}
