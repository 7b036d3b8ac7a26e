// What is on the map, and what lies under a place on screen.

import { Terrain } from "./terrain.js";
import { Viewport } from "./viewport.js";

/** @import {Data, Land, MapLink, MapNode, Point} from "./types.js" */
/** @import {Label} from "./labels.js" */

const REACH = 5;

export class Scene {
  view = new Viewport();
  /** @type {Land} */
  land = { id: "", tools: [], regions: [], districts: [], palette: [] };
  terrain = new Terrain(this.land);
  /** @type {Data} */
  data = { board: "", land: "", nodes: [], links: [], selected: [], link: "", lit: [], hint: "", acknowledged: {} };
  /** @type {Map<string, MapNode>} */
  nodes = new Map();
  /** @type {Label[]} */
  labels = [];
  /** @type {MapNode | undefined} */
  hovered;
  /** @type {{from: MapNode, to: Point} | undefined} A link being dragged; `to` is on screen. */
  thread;
  /** @type {Point[]} On screen. */
  lasso = [];
  /** @type {{at: Point, tools: string[]} | undefined} The place where more candidates can be asked for. */
  spot;

  /** @param {Data} data */
  take(data) {
    this.data = data;
    this.nodes = new Map(data.nodes.map((node) => [node.id, node]));
    this.hovered = this.hovered && this.nodes.get(this.hovered.id);
  }

  /** @param {Land} land */
  settleOn(land) {
    if (land === this.land) return;
    [this.land, this.terrain] = [land, new Terrain(land)];
    this.view.density = this.terrain.density;
  }

  /** The tools that matter to the goal. */
  lit() {
    return this.data.lit.flatMap((name) => this.terrain.byName.get(name) ?? []);
  }

  /** @returns {Point[]} */
  everything() {
    return [...this.terrain.edges, ...this.data.nodes];
  }

  /** @param {MapNode} node */
  radius(node) {
    const full = node.number ? 11 : 7;
    return full * Math.min(1, Math.max(0.75, this.view.scale * 2));
  }

  /** @param {Point} point @returns {MapNode | undefined} */
  nodeAt(point) {
    let best;
    let nearest = REACH;
    for (const node of this.data.nodes) {
      const gap = distance(this.view.toScreen(node), point) - this.radius(node);
      if (gap < nearest) [best, nearest] = [node, gap];
    }
    return best;
  }

  /** @param {Point} point @returns {MapNode | undefined} */
  labelledAt(point) {
    const under = ({ box, node } = this.labels[0]) =>
      node && point.x >= box.x && point.x <= box.x + box.w && point.y >= box.y && point.y <= box.y + box.h;
    return this.labels.find(under)?.node;
  }

  /** The line of a link on screen, bowed so that two links between one pair of nodes lie apart.
   * @param {MapLink} link @returns {Point[]} */
  curve(link) {
    const [source, target] = [this.nodes.get(link.source), this.nodes.get(link.target)];
    if (!source || !target) return [];
    const [a, b] = [this.view.toScreen(source), this.view.toScreen(target)];
    const twins = this.data.links.filter((other) => other.source === link.source && other.target === link.target);
    const bow = 0.14 + 0.24 * twins.indexOf(link);
    const pull = { x: (a.x + b.x) / 2 + (b.y - a.y) * bow, y: (a.y + b.y) / 2 - (b.x - a.x) * bow };
    const steps = Math.min(400, Math.max(12, Math.round(distance(a, b) / 3)));
    return Array.from({ length: steps + 1 }, (_, step) => {
      const t = step / steps;
      const along = (/** @type {"x" | "y"} */ axis) =>
        (1 - t) ** 2 * a[axis] + 2 * t * (1 - t) * pull[axis] + t ** 2 * b[axis];
      return { x: along("x"), y: along("y") };
    }).filter((point) => distance(point, a) > this.radius(source) && distance(point, b) > this.radius(target) + 1);
  }

  /** @param {Point} point @returns {MapLink | undefined} */
  linkAt(point) {
    return this.data.links.find((link) => this.curve(link).some((on) => distance(on, point) < REACH + 1));
  }

  /** @template {Point} T @param {T[]} items @returns {T[]} */
  lassoed(items) {
    return items.filter((item) => {
      const { x, y } = this.view.toScreen(item);
      const crossings = this.lasso.filter((a, index) => {
        const b = this.lasso[(index + 1) % this.lasso.length];
        return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
      });
      return crossings.length % 2 === 1;
    });
  }
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
