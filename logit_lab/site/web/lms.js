// @ts-check
// The LMS around the page, as SCORM 1.2 defines it. Nothing here throws, whatever the LMS does.

/** @typedef {"LMSInitialize" | "LMSFinish" | "LMSCommit" | "LMSGetValue" | "LMSSetValue" | "LMSGetLastError"} Method */
/** @typedef {Record<string, string>} Values By their names after "cmi.". */

export class Lms {
  api = apiAbove(window) ?? apiAbove(top?.opener);
  hasRefused = false;

  constructor() {
    // It says no to a reloaded page whose first visit is still open, so what it then gives is the test.
    this.call("LMSInitialize", "");
  }

  /** Nothing if it cannot be read, which is not the same as empty. @param {string} name */
  get(name) {
    const value = this.call("LMSGetValue", `cmi.${name}`);
    return this.call("LMSGetLastError") === "0" ? value : undefined;
  }

  /** Whether the LMS has stored them. @param {Values} values @param {Values} optional An LMS need not keep these. */
  save(values, optional) {
    // Moodle sends only what has changed since its last try, even a failed one, and then reports success.
    if (this.hasRefused) this.commit(altered(values), altered(optional));
    this.hasRefused = !this.commit(values, optional);
    return !this.hasRefused;
  }

  finish() {
    this.call("LMSFinish", "");
    this.api = undefined;
  }

  /** @param {Values} values @param {Values} optional */
  commit(values, optional) {
    /** @param {[string, string]} entry */
    const set = ([name, value]) => this.call("LMSSetValue", `cmi.${name}`, value) === "true";
    Object.entries(optional).forEach(set);
    const isSet = Object.entries(values).map(set).every(Boolean);
    return this.call("LMSCommit", "") === "true" && isSet;
  }

  /** @param {Method} method @param {string[]} given */
  call(method, ...given) {
    try {
      return this.api && String(this.api[method](...given) ?? "");
    } catch {
      return undefined;
    }
  }
}

/** Values that differ from these, and would do little harm if they stayed. @param {Values} values @returns {Values} */
function altered(values) {
  /** @type {Record<string, (value: string) => string>} */
  const others = {
    raw: (score) => Math.abs(Number(score) - 0.01).toFixed(2),
    lesson_status: (status) => (status === "incomplete" ? "browsed" : "incomplete"),
    lesson_location: (unit) => `${unit}_`,
    suspend_data: (query) => `${query}&`,
    exit: () => "",
    id: (id) => `${id}_`,
    student_response: (text) => text.slice(0, 1),
    pattern: (text) => (text.length > 1 ? text.slice(0, 1) : `${text}.`),
    result: () => "neutral",
  };
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, others[name.replace(/.*\./, "")]?.(value) ?? value]),
  );
}

/** Where the standard says to look. @param {any} frame @returns {Record<Method, (...given: string[]) => unknown> | undefined} */
function apiAbove(frame) {
  try {
    if (frame.API?.LMSInitialize) return frame.API;
  } catch {
    // A frame of another origin cannot be read, but one above it may be.
  }
  return frame?.parent && frame.parent !== frame ? apiAbove(frame.parent) : undefined;
}
