// @ts-check
// Whatever the product keeps in a browser goes through here. The phones' page inlines it, so it is ES5.

/**
 * @template Value
 * @typedef {object} Format
 * @property {number} version
 * @property {() => Value} empty
 * @property {(found: any) => boolean} isSound
 * @property {Record<number, (older: any) => any>} [upgrades] From each earlier version to the next.
 * @property {boolean} [inTab] It lasts as long as the tab, and no other tab sees it.
 * @property {boolean} [isWork] The browser is asked not to erase it.
 */

/** @typedef {"" | "newer" | "damaged" | "blocked"} Trouble Why a change will not outlive the page. */

var hasAskedToPersist = false;

/** One text. Where the browser refuses it, it lasts as long as the page. @param {string} key @param {boolean} [inTab] */
export function storedText(key, inTab) {
  /** @type {string | null | undefined} */
  var unstored;

  function read() {
    try {
      return unstored === undefined ? (inTab ? sessionStorage : localStorage).getItem(key) : unstored;
    } catch (_) {
      return null;
    }
  }

  /** Returns whether it will outlive the page. @param {string | null} text Null removes it. */
  function write(text) {
    try {
      var storage = inTab ? sessionStorage : localStorage;
      if (text === null) storage.removeItem(key);
      else storage.setItem(key, text);
      unstored = undefined;
    } catch (_) {
      unstored = text;
    }
    return unstored === undefined;
  }

  return { read: read, write: write };
}

/**
 * The value in a stored text or a file, in today's version.
 * @template {object} Value @param {string} text @param {Format<Value>} format
 * @returns {Value | "newer" | "damaged"}
 */
export function parsed(text, format) {
  try {
    return upToDate(JSON.parse(text), format);
  } catch (_) {
    return "damaged";
  }
}

/**
 * @template {object} Value @param {any} found @param {Omit<Format<Value>, "empty">} format
 * @returns {Value | "newer" | "damaged"}
 */
export function upToDate(found, format) {
  try {
    if (found.version > format.version) return "newer";
    for (var version = found.version; version !== format.version; version++)
      found = (format.upgrades || {})[version](found);
    return format.isSound(found) ? found : "damaged";
  } catch (_) {
    return "damaged";
  }
}

/**
 * One value with a version. What cannot be read is never written over, except by `clear`.
 * @template {object} Value @param {string} key @param {Format<Value>} format
 */
export function stored(key, format) {
  var text = storedText(key, format.inTab);
  /** @type {Value | undefined} */
  var standIn;
  var store = { key: key, trouble: /** @type {Trouble} */ (""), read: read, write: write, clear: clear };

  /** Call it before every change, since another tab may have made one. @returns {Value} */
  function read() {
    var kept = text.read();
    var found = kept === null ? format.empty() : parsed(kept, format);
    if (typeof found === "string") {
      store.trouble = found;
      return standIn || format.empty();
    }
    if (store.trouble !== "blocked") store.trouble = "";
    return found;
  }

  /** Returns whether it will outlive the page. @param {Value} value */
  function write(value) {
    read();
    /** @type {any} */ (value).version = format.version;
    if (store.trouble === "newer" || store.trouble === "damaged") standIn = value;
    else store.trouble = text.write(JSON.stringify(value)) ? "" : "blocked";
    if (format.isWork) askToPersist();
    return !store.trouble;
  }

  function clear() {
    standIn = undefined;
    store.trouble = text.write(null) ? "" : "blocked";
  }

  return store;
}

/** Safari erases a site's storage after a week without a visit, and any browser may when the disk is full. */
export function askToPersist() {
  if (!hasAskedToPersist && navigator.storage && navigator.storage.persist) navigator.storage.persist();
  hasAskedToPersist = true;
}
