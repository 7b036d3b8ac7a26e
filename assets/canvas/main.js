// Mounts the map. Streamlit calls these functions again on every change of data, so each sets up only once.

import { assembled } from "./assembly.js";
import { Gestures } from "./gestures.js";
import { Outbox } from "./outbox.js";
import { child, Overlay } from "./overlay.js";
import { Painter } from "./paint.js";
import { Scene } from "./scene.js";

/** @import {Base, Land, Update} from "./types.js" */
/** @typedef {{parentElement: ShadowRoot, data: Update, setStateValue: (name: string, value: unknown) => void}} Mount */

const NARROW = 400;
const ABOUT =
  "Map of candidates. Arrow keys pan, plus and minus zoom, F fits, N and P select the next and previous node, " +
  "A adds it to the plan. The table view lists the same nodes.";

/** @type {Map<string, Land>} */
const lands = new Map();
/** @type {Base | undefined} */
let base;
/** @type {MapView | undefined} */
let current;

class MapView {
  scene = new Scene();
  outbox = new Outbox();
  frame = 0;
  /** @type {Update | undefined} The latest, until the base that it builds on has come. */
  waiting;

  /** @param {ShadowRoot} parent */
  constructor(parent) {
    this.root = child(parent, "div", "map");
    const canvas = child(this.root, "canvas", "");
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.setAttribute("aria-label", ABOUT);
    this.painter = new Painter(canvas, this.scene);
    this.gestures = new Gestures(
      canvas,
      this.scene,
      (event) => this.outbox.send(event),
      () => this.redraw(),
    );
    this.overlay = new Overlay(this.root, this.scene, (action) => this.gestures.act(action));
    // Nothing on a canvas is in the DOM, so browser tests read the scene from here.
    Object.assign(this.root, { scene: this.scene, outbox: this.outbox, view: this });
    new ResizeObserver(() => this.redraw()).observe(this.root);
    const remeasure = () => {
      this.painter.widths.clear();
      this.painter.sprites.clear();
      this.redraw();
    };
    document.fonts.ready.then(remeasure);
    document.fonts.onloadingdone = remeasure;
    const watch = setInterval(() => {
      if (!this.root.isConnected) return clearInterval(watch);
      this.outbox.resendIfLate();
      if (this.painter.readTheme().ink !== this.painter.theme.ink) this.redraw();
    }, 400);
  }

  /** @param {Mount} mount */
  update({ data, setStateValue }) {
    this.outbox.transport = (message) => setStateValue("outbox", message);
    this.waiting = data;
    this.takeUpdate();
  }

  takeUpdate() {
    const update = this.waiting;
    if (!update || update.base !== base?.id) return;
    this.waiting = undefined;
    this.outbox.acknowledge(update.acknowledged);
    const choosing = this.outbox.pending.some((event) => event.type === "select");
    this.scene.take({ ...assembled(base, update), selected: choosing ? this.scene.data.selected : update.selected });
    this.redraw();
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.draw();
    });
  }

  draw() {
    const { scene, root } = this;
    const land = lands.get(scene.data.land);
    if (!land || !root.clientWidth) return;
    scene.settleOn(land);
    [scene.view.width, scene.view.height] = [root.clientWidth, root.clientHeight];
    const key = `plancanvas.view.${scene.data.board}.${land.id}${scene.data.narrow ? ".narrow" : ""}`;
    if (scene.data.narrow && root.clientWidth > NARROW) return; // It is about to be resized.
    if (scene.view.key !== key) scene.view.open(key, scene.everything());
    this.overlay.update(this.gestures.lassoing);
    this.painter.paint(this.overlay.reserved());
  }
}

/** @param {Mount} mount */
export function showMap(mount) {
  if (current?.root.parentNode !== mount.parentElement) current = new MapView(mount.parentElement);
  current.update(mount);
}

/** @param {{data: Base}} mount */
export function takeBase({ data }) {
  base = data;
  current?.takeUpdate();
}

/** The land comes through a component of its own, so that it is not sent again with every click.
 * @param {{data: Land}} mount */
export function takeLand({ data }) {
  if (!lands.has(data.id)) lands.set(data.id, data);
  current?.redraw();
}
