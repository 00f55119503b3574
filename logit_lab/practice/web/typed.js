// @ts-check
// A number as a student types it: 0.43, 0,43, 3/7, 43%, 0.428 571 or p ≈ 0.43.

const LONGEST = 40;

// Other keyboards have their own marks, and a phone turns a hyphen into a dash.
/** @type {[RegExp, string][]} */
const MARKS = [
  [/[\p{Pd}−⁒˗➖]/gu, "-"],
  [/[。·٫]/g, "."],
  [/[⁄∕÷]/g, "/"],
  [/[≈≃≅∼~]/g, "="],
  [/٪/g, "%"],
  [/、/g, ","],
  // Invisible, and comes along with pasted text.
  [/\p{Cf}/gu, ""],
  [/\s+/g, " "],
  [/^[$ ]+|[$ ]+$/g, ""],
  [/ ?[x×*] ?10 ?(?:\^|\*\*) ?[({]?([-+]?\d+)[)}]?/g, "e$1"],
];
// Whatever is said to equal the number: "p =", "f(x) ≈" or the working, but not "p >=".
const LEAD = /(?:[^<>!]*= ?|[^\d:]+: ?)?(?:(?:about|approx\.?|大?约为?|khoảng|xấp xỉ) ?)?/.source;
// A space may set off a group of digits, or be a phone's doing after the point. "1 2" stays two numbers.
const WHOLE = /(?:\d{1,3}(?: \d{3})+|\d+)/.source;
const PLACES = /(?: ?(?:\d{3} |\d{5} )*\d+)/.source;
const DECIMAL = `(?:[-+] ?)?(?:${WHOLE}(?:[.,]${PLACES}?)?|[.,]${PLACES})(?:e[-+]?\\d+)?`;
const FORM = new RegExp(
  `^${LEAD}\\(?(${DECIMAL}) ?(?:/ ?\\(?(${DECIMAL})|(%|percent|phần trăm)|[x×]|times|倍|lần)?\\)?\\.*$`,
);

/** Null if it is not one. A comma is always the decimal mark: no answer runs to thousands. @param {string} text */
export function typedNumber(text) {
  const form = text.length <= LONGEST && FORM.exec(plain(text));
  if (!form) return null;
  const [top, bottom] = [form[1], form[2] ?? "1"].map((part) =>
    Number(part.replace(",", ".").replace(/ /g, "")),
  );
  const value = top / (form[3] ? 100 : bottom);
  return Number.isFinite(value) ? value : null;
}

/** @param {string} text */
function plain(text) {
  // Made plain, 2² would be 22, and 1½ would be 11/2.
  const letters = text.replace(/\P{No}+/gu, (part) => part.normalize("NFKC")).toLowerCase();
  const latin = letters.replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
  return MARKS.reduce((sofar, [mark, replacement]) => sofar.replace(mark, replacement), latin);
}
