// Saves the picture as it is on screen, shading and handles included, as SVG or PNG.
import { element, shape } from "../../web/dom.js";
import { textWidth } from "../../stage/web/lettering.js";
import { download } from "../../web/widgets.js";

const PNG_WIDTH = 2400;
const FONT = "Source Sans";
const FONT_WAIT_MS = 5000;

export function mount({ data: { name, labels }, parentElement }) {
  if (parentElement.querySelector(".picture-buttons")) return;
  const button = (format, make) =>
    element("button", { onclick: async () => download(await make(), `${name}.${format}`) }, labels[format]);
  parentElement.append(element("div", { class: "picture-buttons" }, button("png", asPng), button("svg", asSvg)));
}

async function asSvg() {
  const picture = await copyOf(window.logitLab.stage);
  picture.prepend(shape("style", {}, await embeddedFont()));
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

/** A picture file cannot reach the page's font, and a wider one would not fit where the words were put. */
async function embeddedFont() {
  try {
    const face = [...document.styleSheets]
      .flatMap((sheet) => [...sheet.cssRules])
      .filter((rule) => rule instanceof CSSFontFaceRule)
      .find(({ style }) => style.fontFamily.includes(FONT) && style.fontStyle !== "italic");
    const [source, path] = face.cssText.match(/url\("?([^")]+)"?\)/);
    const address = new URL(path, face.parentStyleSheet.href ?? document.baseURI);
    const response = await fetch(address, { cache: "force-cache", signal: AbortSignal.timeout(FONT_WAIT_MS) });
    const reader = new FileReader();
    reader.readAsDataURL(await response.blob());
    await new Promise((done) => (reader.onloadend = done));
    return face.cssText.replace(source, `url("${reader.result}")`);
  } catch {
    return ""; // The picture is still worth having in another font.
  }
}

async function asPng() {
  const image = new Image();
  image.src = URL.createObjectURL(await asSvg());
  await image.decode();
  const canvas = element("canvas", {
    width: PNG_WIDTH,
    height: Math.round((PNG_WIDTH * image.height) / image.width),
  });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((done) => canvas.toBlob(done));
}

/** The stage's picture as one SVG element, once it is complete. */
export async function copyOf(stage) {
  await stage.drawn();
  return compose(stage);
}

function compose({ grid, panels, colours, font }) {
  const origin = grid.getBoundingClientRect();
  const place = (node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    return { x: left - origin.left, y: top - origin.top, width, height };
  };
  const copy = (svg) =>
    shape("svg", { ...place(svg), viewBox: svg.getAttribute("viewBox") }, ...svg.cloneNode(true).childNodes);
  const text = (node) =>
    linesOf(node, font).map((line) => {
      const { x, y, height } = place(line.range);
      const style = { fill: colours.ink, "font-size": font, "font-weight": getComputedStyle(node).fontWeight };
      return shape("text", { x, y: y + height / 2 + 0.35 * font, ...style }, line.text);
    });
  const inSight = (parent, selector) =>
    [...parent.querySelectorAll(selector)].filter((node) => node.getClientRects().length);
  const parts = panels.flatMap(({ backdrop, canvas, stillLines, picture, heading, surface }) => [
    ...(canvas.width && backdrop.offsetWidth
      ? [shape("image", { ...place(backdrop), href: shading(canvas, backdrop), preserveAspectRatio: "none" })]
      : []),
    ...(stillLines.node.width ? [shape("image", { ...place(stillLines.node), href: stillLines.node.toDataURL() })] : []),
    copy(picture.querySelector("svg")),
    ...inSight(heading, "svg").map(copy),
    ...inSight(heading, "b, .key > span").flatMap(text),
    ...inSight(surface, ".handle").map(place).map(({ x, y, width }) =>
      shape("circle", {
        cx: x + width / 2,
        cy: y + width / 2,
        r: 0.6 * font,
        fill: "none",
        stroke: colours.accent,
        "stroke-width": 3,
      }),
    ),
  ]);
  const height = Math.ceil(Math.max(...panels.map(({ node }) => place(node).y + place(node).height)));
  const size = { width: Math.ceil(origin.width), height };
  const background = shape("rect", { ...size, fill: colours.paper });
  return shape(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${height}`, "font-family": `${FONT}, sans-serif` },
    background,
    ...parts,
  );
}

/** A heading's words as the page has them: wrapped into lines, or cut short. */
function linesOf(node, font) {
  const cut = node.scrollWidth > node.clientWidth;
  const edge = cut ? node.getBoundingClientRect().right - textWidth("…", font) : Infinity;
  const lines = [];
  for (const { segment, index } of new Intl.Segmenter().segment(node.textContent)) {
    const range = new Range();
    range.setStart(node.firstChild, index);
    range.setEnd(node.firstChild, index + segment.length);
    const { top, right } = range.getBoundingClientRect();
    if (right > edge) break;
    if (!lines.length || (segment.trim() && top > lines.at(-1).top + font / 2)) lines.push({ range, top, text: "" });
    lines.at(-1).text += segment;
  }
  if (cut && lines.length) lines.at(-1).text += "…";
  return lines;
}

/** The canvas, enlarged and cropped as the page shows it. */
function shading(canvas, backdrop) {
  const [plot, shown] = [backdrop, canvas].map((node) => node.getBoundingClientRect());
  const enlarged = element("canvas", { width: Math.round(plot.width), height: Math.round(plot.height) });
  const context = enlarged.getContext("2d");
  context.imageSmoothingEnabled = canvas.style.imageRendering !== "pixelated";
  context.drawImage(canvas, shown.left - plot.left, shown.top - plot.top, shown.width, shown.height);
  return enlarged.toDataURL();
}
