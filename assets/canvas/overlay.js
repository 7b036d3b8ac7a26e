// The HTML over the canvas: its buttons, the hover card and the hint. All text goes in as text.

/** @import {Box, MapNode, Point} from "./types.js" */
/** @import {Scene} from "./scene.js" */

const HELP = "Drag node to node to link · click empty space for more";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent @param {Tag} tag @param {string} className
 */
export function child(parent, tag, className, text = "") {
  const element = document.createElement(tag);
  element.className = className;
  element.textContent = text;
  parent.append(element);
  return element;
}

export class Overlay {
  /** @param {HTMLElement} root @param {Scene} scene @param {(action: string) => void} act */
  constructor(root, scene, act) {
    this.scene = scene;
    this.tools = child(root, "div", "zooming");
    /** @param {Element} parent @param {string} sign @param {string} name @param {string} action */
    const button = (parent, sign, name, action) => {
      const made = child(
        parent,
        "button",
        `button ${action} ${parent === root ? "primary" : "bare"}`,
        parent === root ? name : "",
      );
      made.prepend(Object.assign(document.createElement("span"), { className: "icon" }));
      made.firstElementChild?.setAttribute("data-icon", sign);
      made.title = name;
      made.setAttribute("aria-label", name);
      made.addEventListener("click", () => act(action));
      return made;
    };
    button(this.tools, "remove", "Zoom out", "out");
    button(this.tools, "add", "Zoom in", "in");
    button(this.tools, "fit_screen", "Fit", "fit");
    this.lasso = button(this.tools, "lasso_select", "Lasso", "lasso");
    this.more = button(root, "lightbulb", "Suggest more here", "explore");
    this.help = child(root, "div", "tips quiet small", HELP);
    this.hint = child(root, "div", "hint");
    this.hint.setAttribute("role", "status");
    this.card = child(root, "div", "card hovering");
    this.card.setAttribute("role", "tooltip");
    /** @type {MapNode | undefined} */
    this.carded = undefined;
    /** @type {Element[]} What else lies over the map. */
    this.above = [];
  }

  /** @returns {Box[]} */
  reserved() {
    const frame = /** @type {Element} */ (this.tools.parentElement).getBoundingClientRect();
    return [this.tools, this.help, this.hint, ...this.above]
      .map((part) => part.getBoundingClientRect())
      .filter((box) => box.width)
      .map((box) => ({ x: box.x - frame.x, y: box.y - frame.y, w: box.width, h: box.height }));
  }

  /** @param {string} hint */
  say(hint) {
    if (this.hint.textContent !== hint) this.hint.textContent = hint;
    this.hint.hidden = !hint;
  }

  /** @param {boolean} lassoing */
  update(lassoing) {
    const { hovered, spot, view, thread } = this.scene;
    this.lasso.setAttribute("aria-pressed", String(lassoing));
    this.more.hidden = !spot;
    if (spot) this.beside(this.more, view.toScreen(spot.foot ?? spot.at), 10);
    this.card.hidden = !hovered || Boolean(thread);
    if (!hovered || thread) return;
    if (hovered !== this.carded) this.fillCard(hovered);
    this.beside(this.card, view.toScreen(hovered), 18);
  }

  /** @param {MapNode} node */
  fillCard(node) {
    this.carded = node;
    this.card.replaceChildren();
    child(this.card, "strong", "", node.title);
    if (node.forbidden) child(this.card, "p", "forbidden", node.forbidden);
    if (node.need && node.need !== node.title) child(this.card, "p", "", `For: ${node.need}`);
    if (node.why && node.why !== node.need) child(this.card, "p", "", node.why.slice(0, 240));
    const list = child(this.card, "dl", "");
    for (const [name, value, mark] of node.fields.slice(0, 10)) {
      child(list, "dt", "", name);
      const shown = child(list, "dd", "", value);
      if (mark) child(shown, "em", "", mark);
    }
  }

  /** Puts an element next to a point, on whichever side keeps it inside the map.
   * @param {HTMLElement} element @param {Point} at @param {number} gap */
  beside(element, at, gap) {
    const { width, height } = this.scene.view;
    const [w, h] = [element.offsetWidth, element.offsetHeight];
    element.style.left = `${Math.max(4, at.x + gap + w < width ? at.x + gap : at.x - gap - w)}px`;
    element.style.top = `${Math.max(4, Math.min(at.y + gap / 2, height - h - 4))}px`;
  }
}
