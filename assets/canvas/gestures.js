// Turns pointer, wheel and key input into moves of the viewport and calls of the listener.

import { distance } from "./scene.js";

/** @import {Listener, MapNode, Point} from "./types.js" */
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
  enter: "explore",
};

export class Gestures {
  lassoing = false;
  /** @type {{start: Point, last: Point, node?: MapNode, lasso: boolean, moved: boolean} | undefined} */
  press;
  swipedAt = Number.NEGATIVE_INFINITY;

  /** @param {HTMLCanvasElement} canvas @param {Scene} scene @param {Listener} listener @param {() => void} redraw */
  constructor(canvas, scene, listener, redraw) {
    this.canvas = canvas;
    this.scene = scene;
    this.listener = listener;
    this.redraw = redraw;
    canvas.addEventListener("pointerdown", (event) => this.down(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event));
    canvas.addEventListener("pointercancel", () => this.release());
    canvas.addEventListener("pointerleave", () => this.hover(undefined));
    canvas.addEventListener("dblclick", (event) => {
      const node = scene.nodeAt(this.place(event));
      if (node?.status === "candidate" && !event.shiftKey) listener.add(node.id);
    });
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
    // A finger that lands on a node means to pan. Links are made in the inspector there.
    const node = event.pointerType === "touch" ? undefined : this.scene.nodeAt(start);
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
      this.listener.link(press.node.id, target.id);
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
    const link = scene.nodeAt(at) ? undefined : scene.linkAt(at);
    const node = link ? undefined : (scene.nodeAt(at) ?? scene.labelledAt(at));
    scene.spot = node || link ? undefined : { at: scene.view.toWorld(at), tools: [] };
    if (link) this.listener.pick(link.key);
    else if (node && adding) this.listener.toggle(node.id);
    else if (!adding) this.listener.select(node ? [node.id] : []);
  }

  closeLasso() {
    const { scene } = this;
    const mean = (/** @type {"x" | "y"} */ axis) =>
      scene.lasso.reduce((sum, at) => sum + at[axis], 0) / scene.lasso.length;
    const tools = scene.lassoed(scene.land.tools).map((tool) => tool.name);
    const foot = scene.view.toWorld({ x: mean("x"), y: Math.max(...scene.lasso.map((at) => at.y)) });
    scene.spot = { at: scene.view.toWorld({ x: mean("x"), y: mean("y") }), tools, foot };
    this.lassoing = false;
    this.listener.select(scene.lassoed(scene.data.nodes.filter((node) => !node.dim)).map((node) => node.id));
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
    const { scene } = this;
    const { view } = scene;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, action, went] = [ARROWS[event.key], KEYS[event.key.toLowerCase()], this.listener.key(event)];
    if (!arrow && !action && !went) return;
    event.preventDefault();
    event.stopPropagation();
    if (arrow) view.glide({ x: view.aim.x - arrow[0] / view.scale, y: view.aim.y - arrow[1] / view.scale });
    if (typeof went === "string") scene.reveal(scene.nodes.get(went));
    if (event.key === "Escape") [scene.spot, this.lassoing] = [undefined, false];
    this.act(action);
  }

  /** @param {string} action */
  act(action) {
    const { scene } = this;
    const { view } = scene;
    if (action === "in" || action === "out") view.glide({ scale: view.aim.scale * (action === "in" ? 1.4 : 1 / 1.4) });
    else if (action === "fit") view.glide(view.fitting(scene.everything()));
    else if (action === "lasso") this.lassoing = !this.lassoing;
    else if (action === "explore") {
      const { at, tools } = scene.spot ?? { at: view, tools: [] };
      this.listener.explore(at, tools);
      scene.spot = undefined;
      this.canvas.focus();
    }
    this.redraw();
  }
}
