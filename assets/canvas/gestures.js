// Turns pointer, wheel and key input into moves of the viewport and events for Python.

import { distance } from "./scene.js";

/** @import {MapEvent, MapNode, Point} from "./types.js" */
/** @import {Scene} from "./scene.js" */

const SLOP = 4;
const STEP = 70;
const TRACKPAD_MS = 400;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [STEP, 0], ArrowRight: [-STEP, 0], ArrowUp: [0, STEP], ArrowDown: [0, -STEP] };
/** @type {Record<string, string>} */
const KEYS = {
  "+": "in",
  "=": "in",
  "-": "out",
  0: "fit",
  f: "fit",
  l: "lasso",
  n: "next",
  p: "previous",
  a: "add",
  m: "more",
  Enter: "explore",
  Escape: "clear",
};

export class Gestures {
  lassoing = false;
  /** @type {{start: Point, last: Point, node?: MapNode, lasso: boolean, moved: boolean} | undefined} */
  press;
  swipedAt = Number.NEGATIVE_INFINITY;

  /** @param {HTMLCanvasElement} canvas @param {Scene} scene @param {(event: MapEvent) => void} send @param {() => void} redraw */
  constructor(canvas, scene, send, redraw) {
    this.canvas = canvas;
    this.scene = scene;
    this.send = send;
    this.redraw = redraw;
    canvas.addEventListener("pointerdown", (event) => this.down(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event));
    canvas.addEventListener("pointercancel", () => this.release());
    canvas.addEventListener("pointerleave", () => this.hover(undefined));
    canvas.addEventListener("dblclick", (event) => scene.nodeAt(this.place(event)) && this.act("add"));
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.key(event));
  }

  /** @param {MouseEvent} event @returns {Point} */
  place(event) {
    const frame = this.canvas.getBoundingClientRect();
    return { x: event.clientX - frame.left, y: event.clientY - frame.top };
  }

  /** @param {PointerEvent} event */
  down(event) {
    if (event.button !== 0) return;
    const start = this.place(event);
    const node = this.scene.nodeAt(start);
    this.press = { start, last: start, node, lasso: this.lassoing || (event.shiftKey && !node), moved: false };
    this.canvas.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { scene, press } = this;
    const at = this.place(event);
    if (!press) {
      this.hover(scene.nodeAt(at) ?? scene.labelledAt(at));
      this.canvas.style.cursor = this.lassoing ? "crosshair" : scene.hovered || scene.linkAt(at) ? "pointer" : "grab";
      return;
    }
    press.moved ||= distance(press.start, at) > SLOP;
    if (!press.moved) return;
    if (press.lasso) scene.lasso = [...(scene.lasso.length ? scene.lasso : [press.start]), at];
    else if (press.node) [scene.thread, scene.hovered] = [{ from: press.node, to: at }, scene.nodeAt(at)];
    else scene.view.pan(at.x - press.last.x, at.y - press.last.y);
    press.last = at;
    this.redraw();
  }

  /** @param {PointerEvent} event */
  up(event) {
    const { scene, press } = this;
    if (!press) return;
    const at = this.place(event);
    const target = scene.nodeAt(at) ?? scene.labelledAt(at);
    if (!press.moved) this.click(at, event.shiftKey || event.ctrlKey || event.metaKey);
    else if (press.lasso) this.closeLasso();
    else if (press.node && target && target.id !== press.node.id) {
      this.send({ type: "link", source: press.node.id, target: target.id });
    }
    this.release();
  }

  release() {
    [this.press, this.scene.thread, this.scene.lasso] = [undefined, undefined, []];
    this.redraw();
  }

  /** @param {Point} at @param {boolean} adding */
  click(at, adding) {
    const { scene } = this;
    const { selected } = scene.data;
    const link = scene.nodeAt(at) ? undefined : scene.linkAt(at);
    const node = link ? undefined : (scene.nodeAt(at) ?? scene.labelledAt(at));
    scene.spot = node || link ? undefined : { at: scene.view.toWorld(at), tools: [] };
    if (link) this.send({ type: "pick", key: link.key });
    else if (!node) this.select([]);
    else if (!adding) this.select([node.id]);
    else this.select(selected.includes(node.id) ? selected.filter((id) => id !== node.id) : [...selected, node.id]);
  }

  closeLasso() {
    const { scene } = this;
    const mean = (/** @type {"x" | "y"} */ axis) =>
      scene.lasso.reduce((sum, at) => sum + at[axis], 0) / scene.lasso.length;
    const tools = scene.lassoed(scene.land.tools).map((tool) => tool.name);
    scene.spot = { at: scene.view.toWorld({ x: mean("x"), y: mean("y") }), tools };
    this.lassoing = false;
    this.select(scene.lassoed(scene.data.nodes).map((node) => node.id));
  }

  /** The selection shows at once, before Python confirms it. @param {string[]} ids */
  select(ids) {
    this.scene.data.selected = ids;
    this.send({ type: "select", ids });
  }

  /** @param {MapNode | undefined} node */
  hover(node) {
    if (node === this.scene.hovered) return;
    this.scene.hovered = node;
    this.redraw();
  }

  /** A wheel and a pinch zoom. Only a trackpad scrolls sideways, and then the whole swipe pans.
   * @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    if (!event.ctrlKey && (event.deltaX || event.timeStamp - this.swipedAt < TRACKPAD_MS)) {
      this.swipedAt = event.timeStamp;
      this.scene.view.pan(-event.deltaX, -event.deltaY);
    } else {
      const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
      this.scene.view.zoom(Math.exp(-Math.max(-240, Math.min(240, pixels)) / 450), this.place(event));
    }
    this.redraw();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in ARROWS || event.key in KEYS)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key in ARROWS) this.scene.view.pan(...ARROWS[event.key]);
    this.act(KEYS[event.key]);
  }

  /** @param {string} action */
  act(action) {
    const { scene } = this;
    const { view, data } = scene;
    if (action === "in" || action === "out") view.zoom(action === "in" ? 1.4 : 1 / 1.4);
    else if (action === "fit") view.fit(scene.everything());
    else if (action === "lasso") this.lassoing = !this.lassoing;
    else if (action === "next" || action === "previous") this.stepThrough(action === "next" ? 1 : -1);
    else if ((action === "add" || action === "more") && data.selected.length)
      this.send({ type: action, ids: data.selected });
    else if (action === "clear") {
      [scene.spot, this.lassoing] = [undefined, false];
      this.select([]);
    } else if (action === "explore") {
      const { at, tools } = scene.spot ?? { at: view, tools: [] };
      this.send({ type: "explore", x: at.x, y: at.y, tools });
      scene.spot = undefined;
    }
    this.redraw();
  }

  /** @param {number} direction */
  stepThrough(direction) {
    const { view, data } = this.scene;
    const nodes = data.nodes.filter((node) => !node.dim);
    const node = nodes.at((nodes.findIndex((node) => node.id === data.selected[0]) + direction) % nodes.length);
    if (!node) return;
    const at = view.toScreen(node);
    if (!view.shows(at, -30)) view.pan(view.width / 2 - at.x, view.height / 2 - at.y);
    this.select([node.id]);
  }
}
