// The socket to the server. A request is sent once: if its reply is lost, the person is told, and nothing is repeated.

/** @import {Reply} from "./types.js" */
/** @typedef {{parts?: Record<string, any>, trouble?: string, first: boolean}} News */

const OFFLINE = "The connection to Plancanvas is lost. It comes back by itself.";
const NOT_SENT = "Plancanvas cannot be reached just now, so this was not done. Try again in a moment.";
const UNCERTAIN = "The connection was lost on the way. Check whether this was saved.";
const RETRY_MS = 2000;

export class Connection {
  /** @type {WebSocket | undefined} */
  socket;
  /** @type {Map<number, (reply: Reply) => void>} */
  waiting = new Map();
  /** @type {Set<number>} The actions that the server has yet to confirm. */
  unconfirmed = new Set();
  count = 0;
  ready = false;
  ticket = "";
  askForTicket = () => {};

  /** @param {(news: News) => void} tell @param {() => void} confirmed */
  constructor(tell, confirmed) {
    this.tell = tell;
    this.confirmed = confirmed;
    this.retrying = setInterval(() => this.socket || this.askForTicket(), RETRY_MS);
  }

  /** Does nothing while it is open. @param {string} route @param {string} ticket */
  open(route, ticket) {
    if (this.socket || ticket === this.ticket) return;
    this.ticket = ticket;
    const socket = new WebSocket(new URL(route, document.baseURI).href.replace(/^http/, "ws"));
    this.socket = socket;
    let trouble = "";
    socket.onopen = () => socket.send(ticket);
    socket.onmessage = (event) => {
      const { reply, saved, ...news } = JSON.parse(event.data);
      if (this.unconfirmed.delete(saved ?? reply?.id)) this.confirmed();
      trouble = news.trouble ?? trouble;
      const first = !this.ready && Boolean(news.parts?.head);
      this.ready ||= first;
      if ("trouble" in news) this.tell({ ...news, first });
      if (!reply) return;
      this.waiting.get(reply.id)?.(reply);
      this.waiting.delete(reply.id);
    };
    socket.onclose = () => {
      [this.socket, this.ready] = [undefined, false];
      for (const answer of this.waiting.values()) answer({ error: trouble || UNCERTAIN });
      this.waiting.clear();
      this.unconfirmed.clear();
      this.tell({ trouble: trouble || OFFLINE, first: false });
    };
  }

  /** @param {Record<string, unknown>} request @returns {Promise<Reply>} */
  send(request) {
    if (!this.ready) return Promise.resolve({ error: NOT_SENT });
    this.count += 1;
    if (request.do) this.unconfirmed.add(this.count);
    const whole = (/** @type {string} */ _, /** @type {any} */ value) => value?.toWellFormed?.() ?? value;
    this.socket?.send(JSON.stringify({ ...request, id: this.count }, whole));
    return new Promise((answer) => this.waiting.set(this.count, answer));
  }

  close() {
    clearInterval(this.retrying);
    this.socket?.close();
  }
}
