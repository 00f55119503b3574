// @ts-check
// The few ways in which the student's page touches the document.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} parent @param {string} tag @param {string} [className] */
export function add(parent, tag, className) {
  var node = parent.appendChild(document.createElement(tag));
  if (className) node.className = className;
  return node;
}

/** @param {Element} parent @param {string} tag @param {string} text @param {string} [className] */
export function addText(parent, tag, text, className) {
  var node = add(parent, tag, className);
  node.textContent = text;
  return node;
}

/** Only for HTML that markup.py has made. @param {Element} parent @param {string} tag @param {string} html */
export function addMarked(parent, tag, html) {
  var node = add(parent, tag);
  node.innerHTML = html;
  return node;
}

/** @param {string} id */
export function emptied(id) {
  byId(id).textContent = "";
  return byId(id);
}

/** A screen reader announces every change, so an equal text is left alone. @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
