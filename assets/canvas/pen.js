// The few strokes that the map is drawn with.

/** @import {Point} from "./types.js" */

export const ICONS = '"Material Symbols Rounded"';

export class Pen {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas = document.createElement("canvas")) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** Empties it, and gives it this size in CSS pixels, with a `margin` around that.
   * @param {number} width @param {number} height */
  begin(width, height, margin = 0) {
    const { canvas, context } = this;
    const ratio = window.devicePixelRatio;
    const [across, down] = [width, height].map((size) => Math.round((size + 2 * margin) * ratio));
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    context.resetTransform();
    context.clearRect(0, 0, across, down);
    context.setTransform(ratio, 0, 0, ratio, Math.round(margin * ratio), Math.round(margin * ratio));
    Object.assign(context, { lineJoin: "round", lineCap: "round", textBaseline: "middle", globalAlpha: 1 });
    return this;
  }

  /** On whole pixels, so that it stays sharp. @param {Pen} other @param {number} x @param {number} y */
  copy(other, x, y, alpha = 1) {
    const ratio = window.devicePixelRatio;
    const { width, height } = other.canvas;
    this.context.globalAlpha = alpha;
    this.context.drawImage(
      other.canvas,
      Math.round(x * ratio) / ratio,
      Math.round(y * ratio) / ratio,
      width / ratio,
      height / ratio,
    );
  }

  /** @param {Point} at @param {number} radius @param {string} color */
  disc({ x, y }, radius, color, alpha = 1) {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
    [context.globalAlpha, context.fillStyle] = [alpha, color];
    context.fill();
  }

  /** @param {Point} at @param {number} radius @param {string} color @param {number} width @param {number[]} dash */
  ring({ x, y }, radius, color, width, alpha = 1, dash = []) {
    this.context.beginPath();
    this.context.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
    this.stroke(color, width, alpha, dash);
  }

  /** @param {Point[]} points @param {string} color @param {number} width @param {number[]} dash */
  line(points, color, width, alpha = 1, dash = []) {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
    this.stroke(color, width, alpha, dash);
  }

  /** @param {string} color @param {number} width @param {number[]} dash */
  stroke(color, width, alpha = 1, dash = []) {
    const { context } = this;
    [context.globalAlpha, context.strokeStyle, context.lineWidth] = [alpha, color, width];
    context.setLineDash(dash);
    context.stroke();
  }

  /** @param {string} text @param {Point} at @param {string} font @param {string} color @param {CanvasTextAlign} align */
  text(text, { x, y }, font, color, alpha = 1, align = "center") {
    Object.assign(this.context, { font, textAlign: align, globalAlpha: alpha, fillStyle: color });
    this.context.fillText(text, x, y);
  }
}
