// Delivers every event once and in order. Streamlit drops triggers that come faster than it reruns,
// so each message holds all the events that Python has not acknowledged.

/** @import {MapEvent} from "./types.js" */

const RESEND_MS = 2000;

export class Outbox {
  sender = Math.random().toString(36).slice(2);
  /** @type {(MapEvent & {number: number})[]} */
  pending = [];
  count = 0;
  sentAt = 0;
  /** @type {(message: object) => void} */
  transport = () => {};

  /** @param {MapEvent} event */
  send(event) {
    this.count += 1;
    this.pending.push({ ...event, number: this.count });
    this.flush();
  }

  /** @param {Record<string, number>} acknowledged */
  acknowledge(acknowledged) {
    this.pending = this.pending.filter((event) => event.number > (acknowledged[this.sender] ?? 0));
  }

  resendIfLate() {
    if (this.pending.length && Date.now() - this.sentAt > RESEND_MS) this.flush();
  }

  flush() {
    this.sentAt = Date.now();
    this.transport({ sender: this.sender, events: [...this.pending], at: this.sentAt });
  }
}
