// What is on the map, and what lies under a place on screen.

import { Terrain } from "./terrain.js";
import { STILL, Viewport } from "./viewport.js";

/** @import {Data, Land, MapLink, MapNode, Point} from "./types.js" */
/** @import {Label} from "./labels.js" */

const REACH = 5;
const BOWS = [0.14, -0.14, 0.34, -0.34, 0.6, -0.6, 0.9, -0.9];
const MANY = 200;
const MOST_ANIMATED = 60;

export class Scene {
  view = new Viewport();
  /** @type {Land} */
  land = { id: "", tools: [], regions: [], districts: [] };
  terrain = new Terrain(this.land);
  /** @type {Data} */
  data = { board: "", nodes: [], links: [], lit: [] };
  /** @type {string[]} */
  selected = [];
  /** The key of the selected link. */
  link = "";
  /** @type {Map<string, number>} When each node that has just come, or joined the plan, did. */
  arrivals = new Map();
  /** @type {{key: string, data: Data, lines: Map<MapLink, Point[]>} | undefined} The links on screen, for one view. */
  curves;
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
  /** @type {{at: Point, tools: string[], foot?: Point} | undefined} Where more candidates can be asked for. */
  spot;

  /** @param {Land} land @param {Data} data */
  take(land, data) {
    const fresh = data.nodes.filter((node) => this.nodes.get(node.id)?.status !== node.status);
    if (this.data.board && fresh.length <= MOST_ANIMATED && !STILL.matches) {
      for (const node of fresh) this.arrivals.set(node.id, performance.now());
    }
    this.data = data;
    this.nodes = new Map(data.nodes.map((node) => [node.id, node]));
    this.hovered = this.hovered && this.nodes.get(this.hovered.id);
    if (land === this.land) return;
    [this.land, this.terrain] = [land, new Terrain(land)];
    this.view.density = this.terrain.density;
  }

  /** @param {string[]} selected @param {string} link */
  choose(selected, link) {
    const node = selected.length === 1 && selected[0] !== this.selected[0] && this.nodes.get(selected[0]);
    [this.selected, this.link] = [selected, link];
    if (node && this.view.key) this.reveal(node);
  }

  /** @param {Point | undefined} node */
  reveal(node) {
    if (node && !this.view.shows(this.view.toScreen(node), 0)) this.view.glide({ x: node.x, y: node.y });
  }

  get packed() {
    return this.data.nodes.length > MANY;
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
    const least = node.number || node.ghost ? 0.45 : 0.3;
    const size = (node.number || node.ghost ? 12.5 : 10) * Math.min(1, Math.max(least, this.view.scale * 1.85));
    return Math.round(2 * size) / 2;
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

  /** The line of a link on screen. @param {MapLink} link @returns {Point[]} */
  curve(link) {
    const { view, data } = this;
    const key = [view.x, view.y, view.scale, view.width, view.height].join();
    if (this.curves?.key !== key || this.curves.data !== data) this.curves = { key, data, lines: new Map() };
    const line = this.curves.lines.get(link) ?? this.bowed(link);
    this.curves.lines.set(link, line);
    return line;
  }

  /** It goes round other nodes where it can, and apart from another link of the same pair.
   * @param {MapLink} link @returns {Point[]} */
  bowed(link) {
    const [source, target] = [this.nodes.get(link.source), this.nodes.get(link.target)];
    if (!source || !target) return [];
    const twins = this.data.links.filter((other) => other.source === link.source && other.target === link.target);
    const others = this.packed ? [] : this.data.nodes.filter((node) => node !== source && node !== target);
    const discs = others.map((node) => ({ ...this.view.toScreen(node), reach: this.radius(node) + 6 }));
    let [best, fewest] = [/** @type {Point[]} */ ([]), Number.POSITIVE_INFINITY];
    for (const bow of BOWS) {
      const line = this.arc(source, target, bow + 0.24 * twins.indexOf(link));
      const hidden = line.filter((point) => discs.some((disc) => distance(point, disc) < disc.reach)).length;
      if (hidden < fewest) [best, fewest] = [line, hidden];
      if (!hidden) break;
    }
    return best;
  }

  /** @param {MapNode} source @param {MapNode} target @param {number} bow @returns {Point[]} */
  arc(source, target, bow) {
    const [a, b] = [this.view.toScreen(source), this.view.toScreen(target)];
    const pull = { x: (a.x + b.x) / 2 + (b.y - a.y) * bow, y: (a.y + b.y) / 2 - (b.x - a.x) * bow };
    const steps = Math.min(200, Math.max(12, Math.round(distance(a, b) / 5)));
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
