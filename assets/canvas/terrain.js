// The catalog's tools as ground: found by place, and drawn once into tiles, so that panning only copies pixels.

import { PALETTE } from "./palette.js";

/** @import {Land, LandTool, Point} from "./types.js" */
/** @import {Viewport} from "./viewport.js" */

const ROOMY = 400;
const TILE = 256;
const MOST_TILES = 400;
/** @type {[number, string][]} A tool's colour fades outwards, so that neighbours merge into a region. */
const HALO = [
  [0, "14"],
  [0.35, "10"],
  [0.7, "05"],
  [1, "00"],
];

export class Terrain {
  /** @type {Map<string, HTMLCanvasElement | null>} Null where a tile is empty. */
  tiles = new Map();
  zoom = 0;

  /** @param {Land} land */
  constructor(land) {
    this.fromLeft = [...land.tools].sort((a, b) => a.x - b.x);
    this.byName = new Map(land.tools.map((tool) => [tool.name, tool]));
    const fromTop = [...land.tools].sort((a, b) => a.y - b.y);
    this.edges = [this.fromLeft, fromTop].flatMap((tools) => [...tools.slice(0, 1), ...tools.slice(-1)]);
    /** How much closer its tools lie than those of a small catalog. */
    this.density = land.tools.length > ROOMY ? 2 * Math.sqrt(land.tools.length / ROOMY) : 1;
  }

  /** @param {Point} from @param {Point} to @returns {LandTool[]} */
  within(from, to) {
    const tools = this.fromLeft;
    let [low, high] = [0, tools.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (tools[middle].x < from.x) low = middle + 1;
      else high = middle;
    }
    const found = [];
    for (let at = low; at < tools.length && tools[at].x <= to.x; at++) {
      if (tools[at].y >= from.y && tools[at].y <= to.y) found.push(tools[at]);
    }
    return found;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Viewport} view @param {number} margin Around the view. */
  draw(pen, view, margin) {
    const ratio = window.devicePixelRatio;
    if (this.zoom !== view.scale * ratio || this.tiles.size > MOST_TILES) this.tiles.clear();
    this.zoom = view.scale * ratio;
    const corner = view.toWorld({ x: -margin, y: -margin });
    const [left, top] = [Math.round(corner.x * this.zoom), Math.round(corner.y * this.zoom)];
    pen.save();
    pen.resetTransform();
    pen.globalAlpha = 1;
    for (let column = Math.floor(left / TILE); column * TILE < left + pen.canvas.width; column++) {
      for (let row = Math.floor(top / TILE); row * TILE < top + pen.canvas.height; row++) {
        const key = `${column} ${row}`;
        if (!this.tiles.has(key)) this.tiles.set(key, this.tile(column * TILE, row * TILE, ratio));
        const tile = this.tiles.get(key);
        if (tile) pen.drawImage(tile, column * TILE - left, row * TILE - top);
      }
    }
    pen.restore();
  }

  /** @param {number} left @param {number} top @param {number} ratio */
  tile(left, top, ratio) {
    const { zoom, density } = this;
    const halo = density > 1 ? 0 : 170 * zoom;
    const dot = ratio * Math.min(density > 1 ? 4 : 3, Math.max(1.5, (30 * zoom) / ratio / density));
    const margin = halo + dot;
    const tools = this.within(
      { x: (left - margin) / zoom, y: (top - margin) / zoom },
      { x: (left + TILE + margin) / zoom, y: (top + TILE + margin) / zoom },
    );
    if (!tools.length) return null;
    const tile = Object.assign(document.createElement("canvas"), { width: TILE, height: TILE });
    const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
    PALETTE.forEach((color, index) => {
      const points = tools.filter((tool) => tool.color === index).map(({ x, y }) => [x * zoom - left, y * zoom - top]);
      pen.globalAlpha = 1;
      for (const [x, y] of halo ? points : []) {
        pen.fillStyle = pen.createRadialGradient(x, y, 0, x, y, halo);
        for (const [at, alpha] of HALO) pen.fillStyle.addColorStop(at, color + alpha);
        pen.fillRect(x - halo, y - halo, 2 * halo, 2 * halo);
      }
      pen.fillStyle = color;
      pen.globalAlpha = 0.45;
      for (const [x, y] of points) pen.fillRect(x - dot / 2, y - dot / 2, dot, dot);
    });
    return tile;
  }
}
