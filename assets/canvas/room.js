// The room on the screen that is still free for labels, as a grid of small squares.

/** @import {Box, Point} from "./types.js" */

const SQUARE = 3;

export class Room {
  /** @param {Box} bounds */
  constructor(bounds) {
    this.bounds = bounds;
    this.across = Math.ceil(bounds.w / SQUARE);
    this.down = Math.ceil(bounds.h / SQUARE);
    this.taken = new Uint8Array(this.across * this.down);
  }

  /** The first and the last column and row that it touches. @param {Box} box */
  squares({ x, y, w, h }) {
    const [left, top] = [x - this.bounds.x, y - this.bounds.y];
    return [left, left + w, top, top + h].map((edge) => Math.floor(edge / SQUARE));
  }

  /** @param {Box} box */
  isFree(box) {
    const [left, right, top, bottom] = this.squares(box);
    if (left < 0 || top < 0 || right >= this.across || bottom >= this.down) return false;
    for (let row = top; row <= bottom; row++) {
      for (let at = row * this.across + left; at <= row * this.across + right; at++) if (this.taken[at]) return false;
    }
    return true;
  }

  /** @param {Box} box */
  take(box) {
    const [left, right, top, bottom] = this.squares(box);
    if (right < 0 || left >= this.across) return;
    for (let row = Math.max(0, top); row <= Math.min(bottom, this.down - 1); row++) {
      this.taken.fill(1, row * this.across + Math.max(0, left), row * this.across + Math.min(right + 1, this.across));
    }
  }

  /** @param {Point[]} points Of a line, close together. */
  takeAlong(points) {
    points.forEach((to, at) => {
      const from = points[Math.max(0, at - 1)];
      this.take({
        x: Math.min(from.x, to.x) - 1,
        y: Math.min(from.y, to.y) - 1,
        w: Math.abs(from.x - to.x) + 2,
        h: Math.abs(from.y - to.y) + 2,
      });
    });
  }
}
