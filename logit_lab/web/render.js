// @ts-check
// A screen is a function from its state to fresh nodes, and `render` makes the page look like them.
// The nodes that are there stay, and with them a click under way, the focus, typed text and an open menu.
// So a handler finds its node in its event, and is given as `onclick` and the like, never as a listener.

/** @typedef {Node | string | false | undefined} Child */

const HANDLERS = Object.keys(HTMLElement.prototype).filter((name) => name.startsWith("on"));
// What a person has entered gives way only when the screen's own value, its attribute, changes.
const ENTERED = { value: "defaultValue", checked: "defaultChecked", selected: "defaultSelected" };

/** @type {WeakMap<Node, Node>} */
const standsFor = new WeakMap();
/** @type {WeakSet<Node>} */
const foreign = new WeakSet();

/** Stands for a node that something else draws, which in a fresh parent would leave the page. @param {Node} node */
export function kept(node) {
  const standIn = new Comment();
  standsFor.set(standIn, node);
  foreign.add(node);
  return standIn;
}

/** Siblings of one tag are paired in order, so give a `data-key` to those that come, go or move. @param {Node} parent @param {Child[]} children */
export function render(parent, ...children) {
  const spare = [...parent.childNodes].filter((node) => !foreign.has(node));
  const wanted = children.flatMap((child) => {
    if (!child) return [];
    const fresh = typeof child === "string" ? new Text(child) : child;
    const index = spare.findIndex((node) => identity(node) === identity(fresh));
    return standsFor.get(fresh) ?? updated(index < 0 ? fresh : spare.splice(index, 1)[0], fresh);
  });
  for (const node of [...parent.childNodes]) if (!wanted.includes(node)) node.remove();

  // A node that is moved loses the focus, so the others move around that one.
  const { activeElement = null } = /** @type {Document} */ (parent.getRootNode());
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next || (node.parentNode === parent && node.contains(activeElement)))
      next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** A button with no key is known by its words, so that a click never ends on another action. @param {any} node */
function identity(node) {
  return `${node.nodeName} ${node.dataset?.key ?? (node.nodeName === "BUTTON" ? node.textContent : "")}`;
}

/** Only differences are written, because a screen reader announces every change. @param {any} node @param {any} fresh @returns {Node} */
function updated(node, fresh) {
  if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  if (node.nodeType !== Node.ELEMENT_NODE) return node;
  const overruled = Object.entries(ENTERED).filter(([, given]) => node[given] !== fresh[given]);
  // Whether a <details> is open is the person's choice too.
  for (const name of node.getAttributeNames())
    if (!fresh.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (node.getAttribute(name) !== value && name !== "open") node.setAttribute(name, value);
  for (const name of HANDLERS) if (node[name] !== fresh[name]) node[name] = fresh[name];
  render(node, ...fresh.childNodes);
  // Even writing the same text would end the composing of a Chinese word.
  for (const [entered, given] of overruled) if (node[entered] !== node[given]) node[entered] = node[given];
  return node;
}
