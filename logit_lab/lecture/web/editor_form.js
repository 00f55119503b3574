// @ts-check
// The chosen moment's fields. Each sets only its own key, so whatever has no field is left as it is.
/** @import { Draft, Editor } from "./editor.js" */
/** @import { Table } from "./editor_document.js" */

import { element } from "../../web/dom.js";
import { button, present } from "../../web/widgets.js";
import { withoutBlanks } from "./editor_document.js";
import { LETTERS } from "./slide.js";

/** @param {Table} moment */
const kindOf = ({ number, choices, answer }) =>
  number ? "number" : !choices ? "none" : answer ? "choices" : "opinion";

/** @param {string} kind @param {Partial<Table>} moment */
export function ofKind(kind, { choices = ["", ""], answer = "A", number = { low: 0, high: 100 } } = {}) {
  const keys = { choices: { choices, answer }, opinion: { choices }, number: { number } }[kind];
  return { choices: "", answer: "", number: "", ...keys };
}

/** The moment opens as it is after its reveal. @param {Table} moment */
function notWaiting({ settings, reveal, before, after }) {
  const framing = { panels: before?.panels, hide: settings?.hide ?? [], ...after };
  return { settings: { ...settings, ...reveal }, before: withoutBlanks(framing), reveal: "", play: "" };
}

/** @param {Editor} editor @param {Table} moment @param {Draft} [draft] @returns {{ form: Node[], notes: Node }} */
export function fieldsOf(editor, moment, draft) {
  const { say } = editor;
  const unplaced = new Set(draft?.faults);
  /** @param {string} key */
  const faultsAt = (key) =>
    [...unplaced].flatMap((fault) =>
      fault.key === key && unplaced.delete(fault) ? [element("small", { class: "fault" }, fault.text)] : [],
    );

  /**
   * @param {string} key As a fault names it. @param {string} label @param {unknown} value
   * @param {{ rows?: number, isNumber?: boolean, isBare?: boolean, keys?: (value: any) => object }} options
   */
  const field = (key, label, value, { rows, isNumber, isBare, keys = (to) => ({ [key]: to }) } = {}) => {
    const faults = faultsAt(key);
    const { typed } = editor;
    // "-0" and "1.0" are on their way to other numbers.
    const text =
      isNumber && typed.key === key && typed.text && Number(typed.text) === value
        ? typed.text
        : `${value ?? ""}`;
    const attributes = {
      name: key,
      "aria-label": label,
      "aria-invalid": faults.length > 0,
      placeholder: isBare ? label : "",
      oninput: (/** @type {any} */ { target }) => {
        editor.typed = { key, text: target.value };
        editor.set(keys(isNumber && target.value ? Number(target.value) : target.value), key);
      },
    };
    const input = rows
      ? element("textarea", { ...attributes, rows }, text)
      : element("input", { ...attributes, type: isNumber ? "number" : "text", step: "any", value: text });
    return element("label", { "data-key": key, class: "field" }, isBare ? "" : label, input, ...faults);
  };
  /** @param {string} key @param {Parameters<typeof field>[3]} [options] */
  const own = (key, options) => field(key, say(`field.${key}`), moment[key], options);
  /** @param {string} type @param {boolean} isOn @param {() => unknown} onchange */
  const tick = (type, isOn, onchange, attributes = {}) =>
    element("input", { type, onchange, ...(isOn && { checked: "" }), ...attributes });
  /** @param {string} key @param {(Node | string)[]} parts */
  const group = (key, ...parts) => element("div", { "data-key": key, class: `group of-${key}` }, ...parts);

  const kind = kindOf(moment);
  /** @type {any[]} */
  const choices = moment.choices ?? [];
  const right = LETTERS.indexOf(moment.answer?.trim().toUpperCase() ?? "?");
  /** @param {any} choice @param {number} i */
  const choiceRow = (choice, i) => {
    const [letter, parts] = [LETTERS[i], typeof choice === "string" ? { text: choice } : choice];
    /** @param {string} part */
    const box = (part) =>
      field(`choices.${i + 1}.${part}`, say(`field.choice_${part}`, { letter }), parts[part], {
        isBare: true,
        keys: (to) => {
          const { text, reason } = Object.assign({ ...parts }, { [part]: to });
          return { choices: choices.map((old, j) => (j !== i ? old : reason ? { text, reason } : text)) };
        },
      });
    const takeOut = () => {
      // Its letter would now be another choice's.
      delete editor.setAside.get(moment.id)?.answer;
      editor.set({ choices: choices.filter((_, j) => j !== i), answer: LETTERS[right - Number(i < right)] });
    };
    const isRight = {
      name: "answer",
      "aria-label": say("is_right", { letter }),
      title: say("is_right", { letter }),
    };
    return element(
      "div",
      { class: "choice" },
      element(
        "label",
        {},
        kind === "choices" ? tick("radio", i === right, () => editor.set({ answer: letter }), isRight) : "",
        letter,
      ),
      element(
        "div",
        {},
        box("text"),
        parts.reason || (kind === "choices" && i !== right) ? box("reason") : "",
      ),
      // Without the right one, another would be marked in its place.
      button("×", takeOut, {
        "aria-label": say("take_out", { letter }),
        ...((choices.length < 3 || i === right) && { disabled: "" }),
      }),
    );
  };
  /** @param {string} part */
  const ofNumber = (part) =>
    field(`number.${part}`, say(`field.${part}`), moment.number[part], {
      isNumber: part !== "unit",
      keys: (to) => ({ number: withoutBlanks({ ...moment.number, [part]: to }) }),
    });
  /** @param {string} name */
  const kindButton = (name) =>
    button(say(`kind.${name}`), () => editor.setKind(moment, name), { "aria-pressed": name === kind });
  /** @param {Draft} draft */
  const ofView = ({ slide: { steps, play }, controls }) => {
    const waits = play || JSON.stringify(steps[0].query) !== JSON.stringify(steps.at(-1)?.query);
    /** @type {string[]} */
    const shown = moment.controls ?? [];
    /** @param {string} key */
    const toggle = (key) =>
      editor.set({ controls: shown.includes(key) ? shown.filter((one) => one !== key) : [...shown, key] });
    return group(
      "view",
      element(
        "label",
        {},
        tick("checkbox", waits, () => (waits ? editor.set(notWaiting(moment)) : editor.makeWait())),
        say("waits"),
      ),
      controls.length ? element("small", {}, say("controls")) : "",
      ...controls.map(([key, label]) =>
        element(
          "label",
          {},
          tick("checkbox", shown.includes(key), () => toggle(key)),
          label,
        ),
      ),
    );
  };

  const another = button(say("add_choice"), () => editor.set({ choices: [...choices, ""] }));
  const form = present([
    own("question", { rows: 2 }),
    !moment.draw &&
      !moment.derivation &&
      group("kind", ...["none", "choices", "opinion", "number"].map(kindButton)),
    choices.length > 0 &&
      group("choices", ...choices.map(choiceRow), choices.length < LETTERS.length ? another : ""),
    moment.number && group("number", ...["answer", "unit", "low", "high"].map(ofNumber)),
    own("takeaway", { rows: 2 }),
    moment.view && draft && ofView(draft),
    own("text", { rows: 1 }),
    moment.lines &&
      field("lines", say("field.lines"), moment.lines.join("\n"), {
        rows: 3,
        keys: (to) => ({ lines: to ? to.split("\n") : [] }),
      }),
    group(
      "about",
      own("section"),
      own("minutes", { isNumber: true }),
      editor.work.top.slides && !moment.view && !moment.draw ? own("page", { isNumber: true }) : "",
    ),
  ]);
  const notes = own("notes", { rows: 3 });
  const others = [...unplaced].map(({ text }) => element("small", { class: "fault" }, text));
  return { form: [group("faults", ...others), ...form], notes };
}
