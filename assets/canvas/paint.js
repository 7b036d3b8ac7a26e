// Draws the scene. Land, links, nodes and labels go into a layer, which panning and selecting only copy.

import { chooseLabels, FONTS, LINE, leader } from "./labels.js";
import { badges, body } from "./marks.js";
import { ALARM, GOOD, PALETTE } from "./palette.js";
import { Pen } from "./pen.js";

/** @import {Box, MapLink, MapNode} from "./types.js" */
/** @import {Label} from "./labels.js" */
/** @import {Scene} from "./scene.js" */
/** @typedef {{ground: string, card: string, ink: string, accent: string, font: string}} Theme */

const MOST_WIDTHS = 20000;
const MOST_SPRITES = 3000;
/** While the map is panned, the layer reaches this far past the view. */
const MARGIN = 320;
const ARRIVAL_MS = 700;

export class Painter {
  /** @type {Map<string, number>} */
  widths = new Map();
  /** @type {Map<string, Pen>} */
  sprites = new Map();
  layer = new Pen();
  /** @type {{data: object, key: string, x: number, y: number, margin: number} | undefined} What the layer shows. */
  layered;
  /** @type {Theme} */
  theme = { ground: "", card: "", ink: "", accent: "", font: "" };

  /** @param {HTMLCanvasElement} canvas @param {Scene} scene */
  constructor(canvas, scene) {
    this.pen = new Pen(canvas);
    this.scene = scene;
  }

  /** Whether it has changed. */
  readTheme() {
    const style = getComputedStyle(this.pen.canvas);
    const read = (/** @type {string} */ name) => style.getPropertyValue(`--st-${name}`).trim();
    if (read("text-color") === this.theme.ink) return false;
    const [ground, card, ink, accent] = [
      "secondary-background-color",
      "background-color",
      "text-color",
      "primary-color",
    ].map(read);
    this.theme = { ground, card, ink, accent, font: style.fontFamily };
    this.forget();
    return true;
  }

  forget() {
    this.widths.clear();
    this.sprites.clear();
    this.layered = undefined;
  }

  /** Whether the labels are those for this very view. */
  get settled() {
    return !this.layered?.margin;
  }

  settle() {
    this.layered = undefined;
  }

  /** @param {() => Box[]} reserved */
  paint(reserved) {
    const { view, data } = this.scene;
    if (!this.theme.ink) this.readTheme();
    const key = [view.scale, view.width, view.height, window.devicePixelRatio].join();
    const same = this.layered?.data === data && this.layered.key === key ? this.layered : undefined;
    const drift = same ? Math.max(Math.abs(same.x - view.x), Math.abs(same.y - view.y)) * view.scale : 0;
    const layered =
      same && drift <= same.margin ? same : { data, key, x: view.x, y: view.y, margin: same ? MARGIN : 0 };
    if (layered !== same) this.fill(layered.margin, layered.margin ? [] : reserved());
    this.layered = layered;
    const middle = view.toScreen(layered);
    this.pen.begin(view.width, view.height);
    this.pen.copy(this.layer, middle.x - view.width / 2 - layered.margin, middle.y - view.height / 2 - layered.margin);
    this.highlights();
  }

  /** @param {number} margin @param {Box[]} reserved */
  fill(margin, reserved) {
    const { scene, layer, theme } = this;
    const { view, data } = scene;
    layer.begin(view.width, view.height, margin);
    scene.terrain.draw(layer.context, view, margin);
    for (const tool of scene.lit()) {
      const at = view.toScreen(tool);
      layer.disc(at, 14, PALETTE[tool.color], 0.14);
      layer.disc(at, 8, PALETTE[tool.color], 0.24);
      layer.disc(at, 3, PALETTE[tool.color]);
    }
    const nodes = data.nodes.filter((node) => view.shows(view.toScreen(node), margin + 20));
    const tethers = nodes.flatMap(({ tether, status, x, y }) =>
      tether && status === "candidate"
        ? [
            [
              { x: tether[0], y: tether[1] },
              { x, y },
            ].map((end) => view.toScreen(end)),
          ]
        : [],
    );
    for (const ends of tethers) {
      layer.line(ends, theme.ink, 1, 0.22, [2, 4]);
      layer.disc(ends[0], 2.5, theme.ink, 0.35);
    }
    for (const link of data.links) this.link(layer, link, false);
    scene.labels = chooseLabels(scene, nodes, (text, font) => this.measure(text, font), reserved, margin);
    for (const { led, node, box } of scene.labels) {
      if (led && node) layer.line(leader(view.toScreen(node), box), theme.ink, 1, node.dim ? 0.1 : 0.4);
    }
    const weight = (/** @type {MapNode} */ node) => (node.dim ? 0 : node.number || node.ghost ? 2 : 1);
    for (const node of [0, 1, 2].flatMap((level) => nodes.filter((own) => weight(own) === level)))
      this.node(layer, node);
    for (const label of scene.labels) this.label(label);
  }

  /** @param {string} text @param {string} font */
  measure(text, font) {
    const key = `${font} ${text}`;
    if (this.widths.size > MOST_WIDTHS) this.widths.clear();
    if (!this.widths.has(key)) {
      this.layer.context.font = `${font} ${this.theme.font}`;
      this.widths.set(key, this.layer.context.measureText(text).width);
    }
    return this.widths.get(key) ?? 0;
  }

  /** @param {string} key @param {() => Pen} draw */
  sprite(key, draw) {
    if (this.sprites.size > MOST_SPRITES) this.sprites.clear();
    const whole = `${window.devicePixelRatio} ${key}`;
    const sprite = this.sprites.get(whole) ?? draw();
    this.sprites.set(whole, sprite);
    return sprite;
  }

  /** @param {Pen} pen @param {MapLink} link @param {boolean} chosen */
  link(pen, link, chosen) {
    const { scene, theme } = this;
    const points = scene.curve(link);
    if (points.length < 2) return;
    const color = chosen ? theme.accent : link.ghost === "joins" ? GOOD : link.ghost ? ALARM : theme.ink;
    const faded = scene.nodes.get(link.source)?.dim && scene.nodes.get(link.target)?.dim;
    const [alpha, width] = [faded ? 0.15 : chosen ? 1 : 0.62, chosen ? 3 : 1.5];
    pen.line(points, color, width, alpha, link.ghost ? [1, 4] : link.data ? [] : [6, 5]);
    const [before, tip] = points.slice(-2);
    const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
    const barb = (/** @type {number} */ turn) => ({
      x: tip.x - 7 * Math.cos(angle + turn),
      y: tip.y - 7 * Math.sin(angle + turn),
    });
    pen.line([barb(0.5), tip, barb(-0.5)], color, width, alpha);
  }

  /** @param {Pen} pen @param {MapNode} node */
  node(pen, node) {
    const { scene, theme } = this;
    const [at, radius] = [scene.view.toScreen(node), scene.radius(node)];
    const sprite = this.sprite(`${node.status} ${node.color} ${node.icon} ${radius}`, () => body(node, radius, theme));
    pen.copy(sprite, at.x - radius - 2, at.y - radius - 2, node.dim ? 0.18 : node.ghost === "leaves" ? 0.45 : 1);
    badges(pen, node, at, radius, theme);
  }

  /** @param {Label} label */
  label({ kind, box, lines, node, lit }) {
    const { layer, theme } = this;
    const faded = node?.dim || node?.status === "rejected";
    const strong = kind === "step" || kind === "card";
    const onTop = kind !== "card" && !faded && this.scene.packed;
    const alpha = faded ? 0.3 : strong ? 1 : kind === "title" || lit || onTop ? 0.8 : 0.58;
    if (onTop) this.plate({ ...box, x: box.x - 2, w: box.w + 4 }, 0.92);
    if (kind !== "card") {
      const font = `${FONTS[kind]} ${theme.font}`;
      const leftOfIt = node && box.x + box.w < this.scene.view.toScreen(node).x;
      lines.forEach((line, row) => {
        const sprite = this.sprite(`${font} ${leftOfIt} ${box.w} ${line}`, () =>
          this.lettering(line, font, box.w, leftOfIt),
        );
        layer.copy(sprite, box.x, box.y + row * LINE, alpha);
      });
      return;
    }
    this.plate(box, faded ? 0.4 : 0.96);
    layer.stroke(PALETTE[node?.color ?? 0], 1, 0.6 * alpha);
    lines.forEach((line, row) => {
      const at = { x: box.x + 8, y: box.y + 5 + (row + 0.5) * LINE };
      layer.text(
        line,
        at,
        `${row ? FONTS.card : FONTS.step} ${theme.font}`,
        theme.ink,
        alpha * (row ? 0.75 : 1),
        "left",
      );
    });
  }

  /** @param {Box} box @param {number} alpha */
  plate(box, alpha) {
    const { context } = this.layer;
    context.beginPath();
    context.roundRect(box.x, box.y, box.w, box.h, 7);
    [context.globalAlpha, context.fillStyle] = [alpha, this.theme.card];
    context.fill();
  }

  /** A line of text with its halo. Outlining letters is slow, so it is done once.
   * @param {string} text @param {string} font @param {number} width @param {boolean} [flushRight] */
  lettering(text, font, width, flushRight) {
    const pen = new Pen().begin(Math.ceil(width), LINE);
    Object.assign(pen.context, { font, lineWidth: 3, globalAlpha: 0.6, strokeStyle: this.theme.ground });
    const x = flushRight ? width - 2 - pen.context.measureText(text).width : 2;
    pen.context.strokeText(text, x, LINE / 2);
    pen.text(text, { x, y: LINE / 2 }, font, this.theme.ink, 1, "left");
    return pen;
  }

  /** What changes from one frame to the next. */
  highlights() {
    const { pen, scene, theme } = this;
    const { thread, lasso, spot, view, hovered } = scene;
    for (const link of scene.data.links) if (link.key === scene.link) this.link(pen, link, true);
    for (const node of new Set([...scene.selected.map((id) => scene.nodes.get(id)), hovered])) {
      if (!node || !view.shows(view.toScreen(node), 20)) continue;
      const [at, radius] = [view.toScreen(node), scene.radius(node)];
      const chosen = node !== hovered || scene.selected.includes(node.id);
      pen.disc(at, radius + 5, theme.accent, 0.2);
      if (chosen) pen.ring(at, radius + 4.5, theme.accent, 2);
      this.node(pen, { ...node, dim: false });
    }
    for (const [id, since] of scene.arrivals) {
      const [node, done] = [scene.nodes.get(id), (performance.now() - since) / ARRIVAL_MS];
      if (!node || done >= 1) scene.arrivals.delete(id);
      else
        pen.ring(
          view.toScreen(node),
          scene.radius(node) + 16 * Math.sqrt(done),
          PALETTE[node.color],
          2,
          0.7 * (1 - done),
        );
    }
    if (thread) pen.line([view.toScreen(thread.from), thread.to], theme.accent, 2, 1, [6, 4]);
    if (lasso.length > 1) pen.line([...lasso, lasso[0]], theme.accent, 1.5, 1, [4, 3]);
    if (spot) pen.disc(view.toScreen(spot.at), 5, theme.accent);
  }
}
