// @ts-check
// Records that are too large or too many for stored.js, in IndexedDB. They have versions in the same way.
/** @import { Format } from "./stored.js" */
import { askToPersist, upToDate } from "./stored.js";

const STORE = "records";
/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function connected() {
  connection ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("logit-lab", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const database = opening.result;
      database.onclose = database.onversionchange = () => {
        database.close();
        connection = undefined;
      };
      resolve(database);
    };
  });
  return connection;
}

/**
 * The request's result once it is committed, or null if the browser refuses.
 * @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest} ask @returns {Promise<any>}
 */
async function transact(mode, ask) {
  try {
    const transaction = (await connected()).transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    return await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => resolve(null);
    });
  } catch {
    return null;
  }
}

/**
 * Records of one kind, by key. One that cannot be read counts as absent, and is never written over.
 * One that the browser refuses lasts as long as the page.
 * @template {object} Value @param {string} kind @param {Omit<Format<Value>, "empty">} format
 */
export function records(kind, format) {
  /** @type {Map<string, Value>} */
  const unstored = new Map();

  /** @param {string} key @returns {Promise<Value | undefined>} */
  async function read(key) {
    const found = upToDate(await transact("readonly", (store) => store.get([kind, key])), format);
    return unstored.get(key) ?? (typeof found === "string" ? undefined : found);
  }

  async function keys() {
    const range = () => IDBKeyRange.bound([kind], [kind, []]);
    /** @type {[string, string][]} */
    const found = (await transact("readonly", (store) => store.getAllKeys(range()))) ?? [];
    return [...new Set([...found.map(([, key]) => key), ...unstored.keys()])];
  }

  /**
   * Returns whether it will outlive the page. A function is given what is there, and no other tab comes between.
   * @param {string} key @param {Value | ((before: Value | undefined) => Value)} change
   */
  async function write(key, change) {
    askToPersist();
    const after = (/** @type {any} */ before) =>
      typeof change === "function" ? change(unstored.get(key) ?? before) : change;
    /** @type {Value | undefined} */
    let value;
    const outcome = await transact("readwrite", (store) => {
      const before = store.get([kind, key]);
      before.onsuccess = () => {
        const found = before.result && upToDate(before.result, format);
        if (typeof found === "string") return store.transaction.abort();
        value = after(found);
        store.put({ ...value, version: format.version }, [kind, key]);
      };
      return before;
    });
    if (outcome === null) unstored.set(key, value ?? after(undefined));
    else unstored.delete(key);
    return outcome !== null;
  }

  /** @param {string} key */
  async function remove(key) {
    unstored.delete(key);
    await transact("readwrite", (store) => store.delete([kind, key]));
  }

  return { read, keys, write, remove };
}
