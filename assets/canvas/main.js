// The map: a canvas, with its gestures and the few elements that lie over it.

import { Gestures } from "./gestures.js";
import { child, Overlay } from "./overlay.js";
import { Painter } from "./paint.js";
import { Scene } from "./scene.js";

/** @import {Listener} from "./types.js" */

const SETTLE_MS = 140;
const ABOUT =
  "Map of candidates. N and P select the next and the previous node, and the question mark lists all keys. " +
  "The table view has the same nodes.";

export class MapCanvas {
  root = Object.assign(document.createElement("div"), { className: "map" });
  scene = new Scene();
  frame = 0;
  settling = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    const canvas = child(this.root, "canvas", "");
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.setAttribute("aria-label", ABOUT);
    this.painter = new Painter(canvas, this.scene);
    this.gestures = new Gestures(canvas, this.scene, listener, () => this.redraw());
    this.overlay = new Overlay(this.root, this.scene, (action) => this.gestures.act(action));
    new ResizeObserver(() => this.redraw()).observe(this.root);
    const remeasure = () => {
      this.painter.forget();
      this.redraw();
    };
    document.fonts.ready.then(remeasure);
    document.fonts.onloadingdone = remeasure;
  }

  followTheme() {
    if (this.root.isConnected && this.painter.readTheme()) this.redraw();
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  draw() {
    const { scene, root } = this;
    const { view, land } = scene;
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    if (!land.id || !root.clientWidth) return;
    view.resize(root.clientWidth, root.clientHeight, () => scene.everything());
    const key = `plancanvas.view.${scene.data.board}.${land.id}`;
    if (view.key !== key) view.open(key, scene.everything());
    view.advance();
    this.overlay.update(this.gestures.lassoing);
    this.painter.paint(() => this.overlay.reserved());
    if (view.gliding || scene.arrivals.size) this.redraw();
    clearTimeout(this.settling);
    if (!this.painter.settled) this.settling = setTimeout(() => [this.painter.settle(), this.redraw()], SETTLE_MS);
  }
}
