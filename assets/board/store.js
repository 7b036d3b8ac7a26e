// All that the board knows: what the server has sent, and what only this tab has, such as its selection.
// Nothing here reacts to news by sending a change. Only a gesture calls `command` or `act`.

import { Connection } from "./connection.js";
import { Filter } from "./filter.js";
import { Lookups } from "./lookups.js";

/** @import {News} from "./connection.js" */
/** @import {BoardNode, Link, Parts, Reply, Role, Tool} from "./types.js" */
/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {number} base The revision on which the typing began,
 * @property {string} seen and what the box held then.
 * @property {string} place Which box it is, in words.
 * @property {string} error
 * @property {boolean} sent
 * @property {boolean} [waits] Whether a lock has kept it from being saved.
 */
/** @typedef {{message: string, answers: string[], insist: () => void}} Conflict */
/** @typedef {{base?: number, seen?: string, quietly?: boolean}} Manner `quietly` leaves it to the caller to show a refusal. */

const ROLES = ["view", "edit", "approve", "own"];

export class Store {
  parts = /** @type {Parts} */ ({});
  /** @type {Map<string, BoardNode>} */
  nodes = new Map();
  /** @type {Map<string, Tool>} */
  tools = new Map();
  /** Counts the news, so that what is derived from it is made once. */
  version = 0;
  /** The revision that is on the screen. */
  shown = 0;
  trouble = "";
  saving = 0;

  /** @type {string[]} */
  selected = [];
  /** @type {Link | undefined} */
  link;
  view = "Map";
  panel = "";
  /** Whether the panel is put away, so that the view has the whole width. */
  tucked = false;
  menu = "";
  filter = new Filter();
  notice = "";
  dismissedJob = "";
  awaitsProposal = false;
  /** @type {Conflict[]} */
  conflicts = [];
  /** @type {Map<string, Draft>} What is typed into a box that saves by itself, until it is saved. */
  drafts = new Map();
  /** @type {Set<string>} The keys of the boxes that are on the screen. */
  boxes = new Set();
  /** @type {Map<string, any>} Everything else that is typed, chosen or unfolded. */
  kept = new Map();

  /** @param {() => void} changed Has the page drawn again. */
  constructor(changed) {
    this.changed = changed;
    this.connection = new Connection((news) => this.take(news), changed);
    this.lookups = new Lookups(this.connection, changed);
  }

  get loaded() {
    return Boolean(this.parts.head);
  }

  get busy() {
    return Boolean(this.parts.job?.running);
  }

  /** The drafts that were refused, by their keys. */
  get refused() {
    return [...this.drafts].filter(([, draft]) => draft.error);
  }

  /** @param {Role} needed */
  may(needed) {
    return ROLES.indexOf(this.parts.head.role) >= ROLES.indexOf(needed);
  }

  /** Why the board cannot be changed; empty if it can. */
  get unchangeable() {
    return this.may("edit") ? "" : "This board is shared with you to view and comment on.";
  }

  /** Why no work can be started; empty if it can. */
  get occupied() {
    return this.unchangeable || (this.busy ? "Wait for the work in progress, or cancel it." : "");
  }

  /** @param {string} id */
  title(id) {
    return (this.nodes.get(id) ?? this.parts.proposal?.nodes.find((node) => node.id === id))?.title ?? id;
  }

  /** @param {News} news */
  take({ parts = {}, trouble = "", first }) {
    const proposed = this.parts.proposal;
    if (first) [this.nodes, this.tools] = [new Map(), new Map()];
    for (const [name, part] of Object.entries(parts)) {
      const [, kind, key] = name.match(/^(node|tool)\/(.*)$/s) ?? [];
      const held = /** @type {Map<string, any>} */ (kind === "node" ? this.nodes : this.tools);
      if (!kind) Object.assign(this.parts, { [name]: part });
      else if (part) held.set(key, part);
      else held.delete(key);
    }
    if (Object.keys(parts).some((name) => name !== "job")) this.version += 1;
    if (parts.head || parts.run || parts.job?.running === false) this.lookups.outdate();
    this.trouble = trouble;
    if (this.loaded) this.follow(Boolean(proposed), "proposal" in parts);
    this.changed();
  }

  /** Keeps the selection and the panel true to the news. @param {boolean} proposed @param {boolean} anew */
  follow(proposed, anew) {
    const { head, plan, proposal, review } = this.parts;
    this.selected = this.selected.filter((id) => this.nodes.has(id));
    if (this.link && !plan.links.some((link) => linkKey(link) === linkKey(this.link))) this.link = undefined;
    if (!this.panel && plan.approval && plan.inputs.length && review.status !== "waiting") this.panel = "Run";
    if (!this.panel) this.panel = proposal ? "Refine" : plan.order.length ? "Plan" : head.goal ? "Brief" : "Inspect";
    const typing = document.activeElement?.matches(".panel :is(input, textarea, select)") && this.panel !== "Brief";
    if (anew && proposal && this.awaitsProposal && !typing) this.reveal("Refine");
    if (anew && (proposal || proposed)) this.awaitsProposal = false;
  }

  /** @param {Partial<Store>} state */
  set(state) {
    Object.assign(this, state);
    this.changed();
  }

  /** @param {string} panel */
  reveal(panel) {
    this.set({ panel, tucked: false });
  }

  /** @param {string} key @param {any} value */
  keep(key, value) {
    this.kept.set(key, value);
    this.changed();
  }

  /** @param {string} prefix Of the keys of a form that has been sent. */
  forget(prefix) {
    for (const key of [...this.kept.keys()]) if (key.startsWith(prefix)) this.kept.delete(key);
    this.changed();
  }

  /** @param {string[]} ids */
  select(ids) {
    const selected = [...new Set(ids)].filter((id) => this.nodes.has(id));
    const stays = !selected.length || (this.panel === "Refine" && selected.length > 1);
    const panel = ids.length && !selected.length ? "Refine" : stays ? this.panel : "Inspect"; // A ghost leads there.
    this.set({ selected, link: undefined, panel });
  }

  /** With Shift, Ctrl or Cmd, it joins or leaves the selection. @param {string} id @param {MouseEvent} event */
  choose(id, event) {
    if (event.shiftKey || event.ctrlKey || event.metaKey) this.toggle(id);
    else this.select([id]);
  }

  /** @param {string} id */
  toggle(id) {
    this.select(this.selected.includes(id) ? this.selected.filter((own) => own !== id) : [...this.selected, id]);
  }

  /** @param {Link} link */
  pick(link) {
    this.set({ selected: [], link, panel: "Inspect" });
  }

  /** One of application/commands.py. @param {string} type @param {object} fields @param {Manner} manner */
  command(type, fields = {}, manner = {}) {
    return this.change("command", { command: { type, ...fields } }, { ...manner, final: type === "approve" });
  }

  /**
   * An action that takes the revision that the person saw. If it is at odds with another's change they are asked,
   * unless the refusal is `final`.
   * @param {string} name @param {object} given @param {Manner & {final?: boolean}} manner
   */
  async change(name, given = {}, { base = this.shown, quietly = false, final = false } = {}) {
    const reply = await this.act(name, { ...given, base_revision: base }, true);
    if (reply.stale && !final) {
      const [seen, travels] = [this.parts.head.revision, name === "undo" || name === "redo"];
      const conflict = {
        message: reply.error ?? "",
        answers: travels ? [`${name === "undo" ? "Undo" : "Redo"} it anyway`, "Leave it"] : ["Use mine", "Keep theirs"],
        insist: () => this.change(name, travels ? { insists: true } : given, { base: seen }),
      };
      this.set({ conflicts: [...this.conflicts.filter((own) => own.message !== conflict.message), conflict] });
    } else if (reply.error && !quietly) this.set({ notice: reply.error });
    return reply;
  }

  /** One of application/actions.py. @param {string} name @param {object} given @returns {Promise<Reply>} */
  async act(name, given = {}, quietly = false) {
    const { job } = this.parts;
    this.set({ notice: "", saving: this.saving + 1, dismissedJob: job?.running ? "" : job?.id });
    const reply = await this.connection.send({ do: name, with: given });
    if (!("base_revision" in given)) this.lookups.outdate();
    this.set({ saving: this.saving - 1, ...(reply.error && !quietly ? { notice: reply.error } : {}) });
    return reply;
  }

  /** @param {string} error Why what was entered cannot be sent. @returns {Reply} */
  refuse(error) {
    this.set({ notice: error });
    return { error };
  }

  /** An action that ends in a proposal, which is then shown. @param {string} name @param {object} given */
  propose(name, given = {}) {
    this.awaitsProposal = true;
    return this.act(name, given);
  }
}

/** @param {Link | undefined} link */
export function linkKey(link) {
  return link ? JSON.stringify([link.source, link.target, link.argument]) : "";
}
