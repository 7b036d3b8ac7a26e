// Draws the scene: land, links, nodes, then labels.

import { chooseLabels, FONTS, LINE } from "./labels.js";

/** @import {Box, MapNode, Point} from "./types.js" */
/** @import {Label} from "./labels.js" */
/** @import {Scene} from "./scene.js" */
/** @typedef {{ground: string, card: string, ink: string, accent: string, alarm: string, font: string}} Theme */

const MOST_WIDTHS = 20000;
const MOST_SPRITES = 2000;

export class Painter {
  /** @type {Map<string, number>} */
  widths = new Map();
  /** @type {Map<string, HTMLCanvasElement>} */
  sprites = new Map();

  /** @param {HTMLCanvasElement} canvas @param {Scene} scene */
  constructor(canvas, scene) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.scene = scene;
    this.theme = this.readTheme();
  }

  /** @returns {Theme} */
  readTheme() {
    const style = getComputedStyle(this.canvas);
    const read = (/** @type {string} */ name) => style.getPropertyValue(`--st-${name}`).trim();
    return {
      ground: read("secondary-background-color"),
      card: read("background-color"),
      ink: read("text-color"),
      accent: read("primary-color"),
      alarm: "#d55e00",
      font: style.fontFamily,
    };
  }

  /** @param {Box[]} reserved */
  paint(reserved) {
    const { pen, canvas, scene } = this;
    const ratio = window.devicePixelRatio;
    const [width, height] = [Math.round(scene.view.width * ratio), Math.round(scene.view.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    this.theme = this.readTheme();
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.lineJoin = "round";
    pen.textBaseline = "middle";
    const measure = (/** @type {string} */ text, /** @type {string} */ font) => {
      const key = `${font} ${text}`;
      if (this.widths.size > MOST_WIDTHS) this.widths.clear();
      if (!this.widths.has(key)) {
        pen.font = `${font} ${this.theme.font}`;
        this.widths.set(key, pen.measureText(text).width);
      }
      return this.widths.get(key) ?? 0;
    };
    scene.labels = chooseLabels(scene, measure, reserved);
    this.land();
    this.links();
    for (const node of scene.data.nodes) this.node(node);
    for (const label of scene.labels) this.label(label);
    this.gesture();
  }

  land() {
    const { view, land, terrain } = this.scene;
    terrain.draw(this.pen, view, window.devicePixelRatio);
    for (const tool of this.scene.lit()) {
      const at = view.toScreen(tool);
      for (const [radius, alpha] of [
        [14, 0.14],
        [8, 0.24],
        [3, 1],
      ])
        this.discs([at], radius, land.palette[tool.color], alpha);
    }
  }

  links() {
    const { scene, theme } = this;
    for (const node of scene.data.nodes) {
      if (!node.tether || node.status !== "candidate") continue;
      const from = scene.view.toScreen({ x: node.tether[0], y: node.tether[1] });
      this.line([from, scene.view.toScreen(node)], theme.ink, 1, 0.22, [2, 4]);
      this.discs([from], 2.5, theme.ink, 0.35);
    }
    for (const link of scene.data.links) {
      const points = scene.curve(link);
      if (points.length < 2) continue;
      const chosen = link.key === scene.data.link;
      const color = chosen ? theme.accent : theme.ink;
      const alpha = scene.nodes.get(link.source)?.dim && scene.nodes.get(link.target)?.dim ? 0.2 : 0.8;
      this.line(points, color, chosen ? 3 : 1.6, alpha, link.data ? [] : [6, 4]);
      const [before, tip] = points.slice(-2);
      const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
      const barb = (/** @type {number} */ turn) => ({
        x: tip.x - 8 * Math.cos(angle + turn),
        y: tip.y - 8 * Math.sin(angle + turn),
      });
      this.line([barb(0.5), tip, barb(-0.5)], color, chosen ? 3 : 1.8, alpha, []);
    }
  }

  /** Status is told by shape, not colour: a numbered disc is a step, a ring a candidate, a cross rejected.
   * @param {MapNode} node */
  node(node) {
    const { scene, theme, pen } = this;
    const at = scene.view.toScreen(node);
    if (!scene.view.shows(at, 20)) return;
    const [radius, color, alpha] = [scene.radius(node), scene.land.palette[node.color], node.dim ? 0.18 : 1];
    const chosen = scene.data.selected.includes(node.id);
    if (chosen || node === scene.hovered) this.discs([at], radius + 6, theme.accent, chosen ? 0.45 : 0.2);
    if (node.status === "rejected") {
      for (const side of [-4, 4]) {
        this.line(
          [
            { x: at.x - 4, y: at.y + side },
            { x: at.x + 4, y: at.y - side },
          ],
          theme.ink,
          1.6,
          alpha * 0.5,
          [],
        );
      }
      return;
    }
    this.discs([at], radius, color, alpha);
    this.discs([at], radius - (node.number ? 2.5 : 2.8), node.number ? theme.ink : theme.card, alpha);
    if (node.number && radius > 8)
      this.text(String(node.number), at.x, at.y + 0.5, "700 11px", theme.card, alpha, "center");
    if (node.state) {
      const badge = { x: at.x + 9, y: at.y + 9 };
      this.discs([badge], 6.5, node.state[1], alpha);
      this.text(node.state[0], badge.x, badge.y + 0.5, "700 9px", "#fff", alpha, "center");
    }
    if (node.forbidden) {
      const reach = radius + 2;
      const slash = [-reach, reach].map((along) => ({ x: at.x + along, y: at.y - along }));
      this.line(slash, theme.alarm, 2.5, alpha, []);
    }
    if (node.faulty && radius > 8) {
      const badge = { x: at.x + 9, y: at.y - 9 };
      this.discs([badge], 5.5, theme.alarm, alpha);
      this.text("!", badge.x, badge.y + 0.5, "700 9px", "#fff", alpha, "center");
    }
    pen.globalAlpha = 1;
  }

  /** @param {Label} label */
  label({ kind, box, lines, node, lit }) {
    const { pen, theme } = this;
    const faded = node?.dim || node?.status === "rejected";
    const alpha = faded ? 0.3 : kind === "region" || kind === "district" ? 0.75 : kind === "tool" && !lit ? 0.6 : 1;
    if (kind !== "card") {
      const ratio = window.devicePixelRatio;
      const sprite = this.sprite(lines[0], FONTS[kind], box.w, alpha);
      const snapped = (/** @type {number} */ value) => Math.round(value * ratio) / ratio;
      pen.globalAlpha = 1;
      pen.drawImage(sprite, snapped(box.x), snapped(box.y), sprite.width / ratio, sprite.height / ratio);
      return;
    }
    pen.beginPath();
    pen.roundRect(box.x, box.y, box.w, box.h, 7);
    pen.globalAlpha = faded ? 0.4 : 0.96;
    pen.fillStyle = theme.card;
    pen.fill();
    pen.strokeStyle = this.scene.land.palette[node?.color ?? 0];
    pen.lineWidth = 1;
    pen.setLineDash([]);
    pen.stroke();
    lines.forEach((line, row) => {
      const font = row ? FONTS.card : FONTS.title;
      this.text(line, box.x + 8, box.y + 5 + (row + 0.5) * LINE, font, theme.ink, alpha * (row ? 0.75 : 1), "left");
    });
  }

  /** A line of text with its halo, drawn once: outlining letters is the slowest part of a frame.
   * @param {string} text @param {string} font @param {number} width @param {number} alpha */
  sprite(text, font, width, alpha) {
    const ratio = window.devicePixelRatio;
    const key = [font, alpha, ratio, this.theme.ink, text].join(" ");
    let sprite = this.sprites.get(key);
    if (sprite) return sprite;
    if (this.sprites.size > MOST_SPRITES) this.sprites.clear();
    sprite = document.createElement("canvas");
    [sprite.width, sprite.height] = [Math.ceil(width * ratio), Math.ceil(LINE * ratio)];
    const pen = /** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d"));
    pen.scale(ratio, ratio);
    Object.assign(pen, { font: `${font} ${this.theme.font}`, textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
    [pen.globalAlpha, pen.strokeStyle] = [0.7, this.theme.ground];
    pen.strokeText(text, 2, LINE / 2);
    [pen.globalAlpha, pen.fillStyle] = [alpha, this.theme.ink];
    pen.fillText(text, 2, LINE / 2);
    this.sprites.set(key, sprite);
    return sprite;
  }

  gesture() {
    const { thread, lasso, spot, view } = this.scene;
    if (thread) this.line([view.toScreen(thread.from), thread.to], this.theme.accent, 2, 1, [6, 4]);
    if (lasso.length > 1) this.line([...lasso, lasso[0]], this.theme.accent, 1.5, 1, [4, 3]);
    if (spot) this.discs([view.toScreen(spot.at)], 5, this.theme.accent, 1);
  }

  /** @param {Point[]} points @param {number} radius @param {string} color @param {number} alpha */
  discs(points, radius, color, alpha) {
    const { pen } = this;
    pen.beginPath();
    for (const { x, y } of points) {
      pen.moveTo(x + radius, y);
      pen.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
    }
    pen.globalAlpha = alpha;
    pen.fillStyle = color;
    pen.fill();
  }

  /** @param {Point[]} points @param {string} color @param {number} width @param {number} alpha @param {number[]} dash */
  line(points, color, width, alpha, dash) {
    const { pen } = this;
    pen.beginPath();
    for (const { x, y } of points) pen.lineTo(x, y);
    pen.globalAlpha = alpha;
    pen.strokeStyle = color;
    pen.lineWidth = width;
    pen.setLineDash(dash);
    pen.stroke();
  }

  /** @param {string} text @param {number} x @param {number} y @param {string} font @param {string} color
   * @param {number} alpha @param {CanvasTextAlign} align */
  text(text, x, y, font, color, alpha, align) {
    const { pen } = this;
    pen.font = `${font} ${this.theme.font}`;
    pen.textAlign = align;
    pen.globalAlpha = alpha;
    pen.fillStyle = color;
    pen.fillText(text, x, y);
  }
}
