// Which nodes match the search and the filters. Words are matched here, at once; matches by meaning follow.

/** @import {Store} from "./store.js" */
/** @import {BoardNode} from "./types.js" */

/** @type {WeakMap<BoardNode, string>} */
const texts = new WeakMap();

/** Without letter case and accents. @param {string} text */
export function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {string} query @returns {(folded: string) => boolean} */
export function holds(query) {
  const words = fold(query).split(/\s+/);
  return (folded) => words.every((word) => folded.includes(word));
}

/** By its words, or by a bound such as "<90". @param {string} value @param {string} wanted */
function fits(value, wanted) {
  const [, side, equal, bound] = wanted.match(/^\s*([<>])(=?)\s*(-?[\d.]+)\s*$/) ?? [];
  const over = Number.parseFloat(value.replaceAll(",", "")) - Number(bound);
  return side ? (side === "<" ? over < 0 : over > 0) || (Boolean(equal) && over === 0) : holds(wanted)(fold(value));
}

/** @param {any} value @returns {string[]} */
function leaves(value) {
  if (value === null || typeof value !== "object") return [String(value)];
  return "$ask" in value || "$from" in value ? [] : Object.values(value).flatMap(leaves);
}

/** @param {Store} store @param {BoardNode} node */
function textOf(store, node) {
  if (!texts.has(node)) {
    const category = store.tools.get(node.tool)?.category;
    const values = node.offer
      ? node.fields.map(([label, value]) => (/^(yes|only)$/i.test(value) ? label : value))
      : leaves(node.arguments);
    texts.set(node, fold([node.title, node.tool, node.need, category, ...values].join(" ")));
  }
  return texts.get(node) ?? "";
}

export class Filter {
  query = "";
  byMeaning = true;
  /** @type {Record<"status" | "category" | "tool", string[]>} */
  chosen = { status: [], category: [], tool: [] };
  limits = { price: "", rating: "" };
  /** @type {string[][]} A column of the offers, and what it must hold. */
  cells = [];
  /** @type {{key: string, matches: Set<string> | undefined}} */
  last = { key: "", matches: undefined };

  get count() {
    return (
      Object.values(this.chosen).flat().length + Object.values(this.limits).filter(Boolean).length + this.cells.length
    );
  }

  clear() {
    Object.assign(this, {
      chosen: { status: [], category: [], tool: [] },
      limits: { price: "", rating: "" },
      cells: [],
    });
  }

  /** What is not known meets no limit. @param {BoardNode} node */
  admits({ offer, fields }) {
    const { price, rating } = this.limits;
    return (
      (!price || (offer?.price ?? Number.POSITIVE_INFINITY) <= Number(price)) &&
      (!rating || (offer?.rating ?? -1) >= Number(rating)) &&
      this.cells.every(([column, wanted]) => fields.some(([label, value]) => label === column && fits(value, wanted)))
    );
  }

  /** Undefined if nothing is filtered. @param {Store} store */
  matches(store) {
    const query = this.query.trim();
    if (!query && !this.count) return undefined;
    const asked = query && this.byMeaning ? store.lookups.get("search", { query }, { typed: true }) : undefined;
    const meant = new Set(asked?.current ? asked.result : []);
    const key = JSON.stringify([store.version, query, this.chosen, this.limits, this.cells, [...meant]]);
    if (key === this.last.key) return this.last.matches;
    const [{ status, category, tool }, spelled] = [this.chosen, holds(query)];
    const found = [...store.nodes.values()].filter(
      (node) =>
        (!status.length || status.includes(node.status)) &&
        (!tool.length || tool.includes(node.tool)) &&
        (!category.length || category.includes(store.tools.get(node.tool)?.category ?? "")) &&
        this.admits(node) &&
        (meant.has(node.id) || spelled(textOf(store, node))),
    );
    this.last = { key, matches: new Set(found.map((node) => node.id)) };
    return this.last.matches;
  }
}
