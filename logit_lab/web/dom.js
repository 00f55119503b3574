/** Make an element. Children that are strings become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  return fillIn(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return fillIn(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fillIn(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const range = (length) => Array.from({ length }, (_, i) => i);
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const indexOfLeast = (numbers) =>
  numbers.reduce((best, number, i) => (number < numbers[best] ? i : best), 0);
