// Brings the page in line with a description of it. Text only ever goes in as text.
// An element that stays keeps its focus and its scroll, and setting a box's value fires no event.

/** @typedef {Record<string, any>} Props */
/** @typedef {{tag: string, props: Props, children: (View | string)[]}} View */
/** @typedef {View | string | number | false | null | undefined | Child[]} Child */

const SVG = new Set(["svg", "path"]);
const PROPERTIES = new Set(["value", "checked"]);

/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();

/**
 * `tag` may carry classes, as "div.row". Of the props, `key` tells siblings apart, and `mounted` gets the element
 * after each drawing. One with `foreign` has children that somebody else looks after.
 * @param {string} tag @param {Props} props @param {Child[]} children @returns {View}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: flat(children) };
}

/** @param {Child[]} children @returns {(View | string)[]} */
function flat(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flat(child);
    return !child ? [] : [typeof child === "number" ? String(child) : child];
  });
}

/** If the focused element goes or is disabled, the nearest one around it that stays takes the focus.
 * @param {HTMLElement} root @param {Child[]} children */
export function render(root, ...children) {
  const around = [];
  for (let own = document.activeElement; own && root.contains(own); own = own.parentElement) around.push(own);
  /** @type {(() => void)[]} */
  const afterwards = [];
  patchChildren(root, flat(children), afterwards);
  const heir = around.find((own) => own.isConnected && !own.matches(":disabled"));
  if (heir instanceof HTMLElement && document.activeElement?.matches("body, :disabled")) {
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }
  for (const act of afterwards) act();
}

/** @param {View | string | undefined} view */
function identity(view) {
  return typeof view === "object" ? `${view.tag} ${view.props.key ?? ""}` : "";
}

/** @param {Element} parent @param {(View | string)[]} views @param {(() => void)[]} afterwards */
function patchChildren(parent, views, afterwards) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const own = identity(drawn.get(node));
    spare.get(own)?.push(node) ?? spare.set(own, [node]);
  }
  const nodes = views.map((view) => spare.get(identity(view))?.shift() ?? create(view));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, at) => {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    const view = views[at];
    if (typeof view === "object") patch(/** @type {Element} */ (node), view, afterwards);
    else if (node.nodeValue !== view) node.nodeValue = view;
  });
}

/** @param {View | string} view @returns {ChildNode} */
function create(view) {
  if (typeof view === "string") return document.createTextNode(view);
  const [name] = view.tag.split(".");
  return SVG.has(name) ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
}

/** @param {Element} element @param {View} view @param {(() => void)[]} afterwards */
function patch(element, view, afterwards) {
  const { key, mounted, foreign, class: more, ...props } = view.props;
  const [old, any] = [drawn.get(element)?.props ?? {}, /** @type {any} */ (element)];
  drawn.set(element, view);
  const classes = [...view.tag.split(".").slice(1), more].filter(Boolean).join(" ");
  if (classes !== (element.getAttribute("class") ?? "")) element.setAttribute("class", classes);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name.startsWith("on")) any[name] = value || null;
    else if (name === "class" || PROPERTIES.has(name) || value === old[name]) continue;
    else if (value === undefined || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  if (!foreign) patchChildren(element, view.children, afterwards);
  for (const name of PROPERTIES) if (name in props && any[name] !== props[name]) any[name] = props[name];
  if (mounted) afterwards.push(() => mounted(element));
}
