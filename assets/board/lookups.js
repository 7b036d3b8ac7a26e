// What a view asks the server while it is on the screen. The last answer stays there until a newer one has come.

/** @import {Connection} from "./connection.js" */
/** @import {Reply} from "./types.js" */
/** @typedef {{asked: string, answered: string, waiting: boolean, reply: Reply}} Slot */

const MOST_KEPT = 100;

export class Lookups {
  /** @type {Map<string, Slot>} */
  slots = new Map();
  epoch = 0;

  /** @param {Connection} connection @param {() => void} changed */
  constructor(connection, changed) {
    this.connection = connection;
    this.changed = changed;
  }

  outdate() {
    this.epoch += 1;
  }

  /** Waits for a new answer to one that `get` has asked. @param {string} name @param {object} given */
  async renew(name, given) {
    const reply = await this.connection.send({ ask: name, with: given });
    Object.assign(this.slots.get(`${name} ${JSON.stringify(given)}`) ?? {}, { reply });
  }

  /**
   * One of application/requests.py. It is asked again when the board has changed, unless it `lasts`.
   * Where `given` is being `typed`, the answer for the earlier text serves meanwhile, and is not `current`.
   * @param {string} name @param {object} given @param {{typed?: boolean, lasts?: boolean}} manner
   * @returns {Reply & {current: boolean}}
   */
  get(name, given = {}, { typed = false, lasts = false } = {}) {
    const text = JSON.stringify(given);
    const [key, wanted] = [typed ? name : `${name} ${text}`, `${lasts ? "" : this.epoch} ${text}`];
    const slot = this.slots.get(key) ?? { asked: "", answered: "", waiting: false, reply: {} };
    this.slots.delete(key);
    this.slots.set(key, slot);
    if (this.slots.size > MOST_KEPT) this.slots.delete([...this.slots.keys()][0]);
    if (slot.asked !== wanted && !slot.waiting && this.connection.ready) {
      [slot.asked, slot.waiting] = [wanted, true];
      this.connection.send({ ask: name, with: given }).then((reply) => {
        Object.assign(slot, { reply, answered: text, waiting: false }, this.connection.ready ? {} : { asked: "" });
        this.changed();
      });
    }
    return { ...slot.reply, current: slot.answered === text };
  }
}
