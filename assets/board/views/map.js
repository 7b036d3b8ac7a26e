// Gives the canvas the board to draw, and turns its gestures into selections and commands.

import { MapCanvas } from "../../canvas/main.js";
import { appetite, onNodeKey } from "../deeds.js";
import { h } from "../dom.js";
import { overlaid } from "../ghosts.js";
import { connect } from "../panels/links.js";
import { resultsOf } from "../panels/run.js";
import { linkKey } from "../store.js";

/** @import {Data, Point} from "../../canvas/types.js" */
/** @import {Store} from "../store.js" */

export class MapView {
  version = -1;
  /** @type {Set<string> | undefined} */
  matches;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    const explore = (/** @type {Point} */ { x, y }, /** @type {string[]} */ tools) =>
      store.occupied
        ? store.refuse(store.occupied)
        : store.act("explore", { at: [x, y], tools, adventure: appetite(store).adventure });
    const shown = () => [...store.nodes.keys()].filter((id) => this.matches?.has(id) ?? true);
    this.canvas = new MapCanvas({
      select: (ids) => store.select(ids),
      toggle: (id) => store.toggle(id),
      add: (id) => store.nodes.has(id) && store.command("add_to_plan", { names: [id] }),
      link: (source, target) => connect(store, source, target),
      pick: (key) => {
        const link = store.parts.plan.links.find((own) => linkKey(own) === key);
        link ? store.pick(link) : store.reveal("Refine");
      },
      explore,
      key: (event) => onNodeKey(store, event, shown),
    });
  }

  view() {
    const mounted = (/** @type {HTMLElement} */ host) => {
      if (this.canvas.root.parentNode !== host) host.append(this.canvas.root);
      this.update(/** @type {HTMLElement} */ (host.closest(".stage")));
    };
    return h("div.ground", { foreign: true, mounted });
  }

  /** @param {HTMLElement} stage */
  update(stage) {
    const { store, canvas } = this;
    const matches = store.filter.matches(store);
    if (this.version !== store.version || this.matches !== matches) {
      [this.version, this.matches] = [store.version, matches];
      canvas.scene.take(store.parts.land, this.data());
    }
    const hint = store.busy
      ? "The glowing tools matter to your goal. Candidates appear as they are written."
      : "No candidates yet. Use “Suggest”, click the map, or add a tool.";
    canvas.scene.choose(store.selected, linkKey(store.link));
    canvas.overlay.say(canvas.scene.data.nodes.length ? "" : hint);
    canvas.overlay.above = [...stage.querySelectorAll(".toolbar > :not(.grow)")];
    canvas.draw();
  }

  /** @returns {Data} */
  data() {
    const { store, matches } = this;
    const { head, plan, forbidden, lit } = store.parts;
    const [{ ghosts, then, links }, results, reasons] = [overlaid(store), resultsOf(store), new Map(forbidden)];
    const numbers = new Map(plan.order.map((id, at) => [id, at + 1]));
    const faulty = new Set(plan.findings.filter((own) => own.level === "error").map((own) => own.step));
    const nodes = [...store.nodes.values(), ...[...then.values()].filter((node) => !store.nodes.has(node.id))].map(
      (node) => ({
        ...node,
        number: numbers.get(node.id) ?? 0,
        ghost: ghosts.get(node.id) ?? "",
        dim: matches !== undefined && !matches.has(node.id),
        faulty: faulty.has(node.id),
        forbidden: reasons.get(node.id) ?? "",
        state: results.get(node.id)?.status ?? "",
      }),
    );
    const used = new Set(nodes.map((node) => node.tool));
    return {
      board: head.id,
      nodes,
      links: links.map((link) => ({ ...link, key: linkKey(link), data: link.argument !== null })),
      lit: lit.filter((name) => !used.has(name)),
    };
  }
}
