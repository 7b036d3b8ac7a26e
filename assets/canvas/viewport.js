// The part of the map in view. It is kept in the tab's storage, so it outlives a reload or a page switch.

/** @import {Point} from "./types.js" */

const CLOSEST = 7;
const FARTHEST = 0.02;
const GLIDE_MS = 240;

export const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {Point & {scale: number}} Look */

export class Viewport {
  x = 0;
  y = 0;
  scale = 1;
  width = 0;
  height = 0;
  key = "";
  /** A denser land can be seen from that much closer. */
  density = 1;
  /** @type {{from: Look, to: Look, since: number} | undefined} */
  gliding;

  /** @param {Point} point @returns {Point} */
  toScreen(point) {
    return {
      x: (point.x - this.x) * this.scale + this.width / 2,
      y: (point.y - this.y) * this.scale + this.height / 2,
    };
  }

  /** @param {Point} point @returns {Point} */
  toWorld(point) {
    return {
      x: (point.x - this.width / 2) / this.scale + this.x,
      y: (point.y - this.height / 2) / this.scale + this.y,
    };
  }

  /** @param {Point} point On screen. @param {number} margin */
  shows(point, margin) {
    return point.x > -margin && point.y > -margin && point.x < this.width + margin && point.y < this.height + margin;
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.gliding = undefined;
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
    this.save();
  }

  /** @param {number} factor @param {Point} anchor The place on screen that stays put. */
  zoom(factor, anchor = { x: this.width / 2, y: this.height / 2 }) {
    const held = this.toWorld(anchor);
    this.scale = this.allowed(this.scale * factor);
    const drifted = this.toScreen(held);
    this.pan(anchor.x - drifted.x, anchor.y - drifted.y);
  }

  /** Where it is, or is on its way to. @returns {Look} */
  get aim() {
    return this.gliding?.to ?? { x: this.x, y: this.y, scale: this.scale };
  }

  /** @param {Partial<Look>} change */
  glide(change) {
    const to = { ...this.aim, ...change };
    to.scale = this.allowed(to.scale);
    const since = STILL.matches ? Number.NEGATIVE_INFINITY : performance.now();
    this.gliding = { from: { x: this.x, y: this.y, scale: this.scale }, to, since };
  }

  advance() {
    if (!this.gliding) return;
    const { from, to, since } = this.gliding;
    const left = (1 - Math.min(1, (performance.now() - since) / GLIDE_MS)) ** 3;
    [this.x, this.y] = [to.x + (from.x - to.x) * left, to.y + (from.y - to.y) * left];
    this.scale = to.scale * (from.scale / to.scale) ** left;
    if (!left) this.gliding = undefined;
    this.save();
  }

  /** @param {number} scale */
  allowed(scale) {
    return Math.min(CLOSEST * this.density, Math.max(FARTHEST, scale));
  }

  /** The view that shows all the points. @param {Point[]} points @returns {Look} */
  fitting(points) {
    if (!points.length) return this.aim;
    const [left, right] = extent(points.map((point) => point.x));
    const [top, bottom] = extent(points.map((point) => point.y));
    const scale = Math.min(
      (this.width - Math.min(130, this.width / 7)) / (right - left + 90),
      (this.height - 90) / (bottom - top + 90),
    );
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.min(1.4, Math.max(FARTHEST, scale)) };
  }

  /** A view that showed the whole map goes on doing so.
   * @param {number} width @param {number} height @param {() => Point[]} everything */
  resize(width, height, everything) {
    if (width === this.width && height === this.height) return;
    const [whole, { x, y, scale }] = [this.fitting(everything()), this.aim];
    const fitted = this.width && Math.hypot(x - whole.x, y - whole.y) < 40 && Math.abs(scale / whole.scale - 1) < 0.1;
    [this.width, this.height] = [width, height];
    if (fitted) this.glide(this.fitting(everything()));
  }

  /** Returns to the view last used under this key, or else fits the points.
   * @param {string} key @param {Point[]} points */
  open(key, points) {
    this.key = key;
    const saved = sessionStorage.getItem(key);
    if (saved) [this.x, this.y, this.scale] = JSON.parse(saved);
    else Object.assign(this, this.fitting(points));
  }

  save() {
    sessionStorage.setItem(this.key, JSON.stringify([this.x, this.y, this.scale]));
  }
}

/** @param {number[]} values @returns {[number, number]} */
function extent(values) {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}
