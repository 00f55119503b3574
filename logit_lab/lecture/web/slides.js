// @ts-check
// A lecturer's slides: the PDF and its pages, kept in their browser under the PDF's digest.
// A page's host gives the player `page: (index) => pageOf(slidesId, deck.moments[index].page)`,
// and passes every exported HTML file through `withPages`.
/** @import { Server } from "../../web/server.js" */
/** @import { Page } from "./slide.js" */
import { records } from "../../web/database.js";
import { base64, bytesOf, zipOf } from "./bytes.js";
import { aligned } from "./likeness.js";

/**
 * @typedef {{ image: Blob, text: string, look: Uint8Array }} KeptPage `look` is a tiny grey copy.
 * @typedef {{ name: string, pdf: Blob, pages: KeptPage[], imported: number }} Kept
 *
 * @typedef {object} Slides Pages count from 1.
 * @property {string} name
 * @property {number} count
 * @property {Blob} pdf
 * @property {(number: number) => string} url
 * @property {(number: number) => string} text
 *
 * @typedef {(number: number, count: number, url: string) => void} OnPage Told of each page as it arrives.
 * @typedef {Pick<Server, "call">} Caller
 */

const PIECE_BYTES = 4_000_000;
// Another tab may have imported slides, and not yet saved the lecture that uses them.
const SPARED_MS = 3_600_000;

/** @type {ReturnType<typeof records<Kept>>} */
const shelf = records("slides", { version: 1, isSound: ({ pages }) => Array.isArray(pages) });
/** @type {Map<string, Slides>} So that a page has one address. */
const opened = new Map();

/**
 * Opens any file, through the calls of dashboard/slides.py, and keeps the PDF that it is or holds. That then has
 * an `id`, and a `name` that is fit for a lecture's key `slides`. `isKept` is false if the browser would not store
 * it. `remarks` are faults with which the lecture still opens. Once cancelled, it gives empty `faults`.
 * @param {Caller} server @param {File} file @param {OnPage} [onPage] @param {AbortSignal} [signal]
 * @returns {Promise<{ source: string, remarks: string[], id?: string, name: string, count: number, isKept: boolean, faults?: undefined } | { faults: string[] }>}
 */
export async function unpack(server, file, onPage, signal) {
  /** @type {[KeptPage[], Uint8Array<ArrayBuffer>[]]} A zip's PDF comes back in pieces. */
  const [pages, pieces] = [[], []];
  const transfer = Math.random().toString(36).slice(2);
  let reply = await server.call("begin_file", { transfer, name: file.name, size: file.size });
  const read = (/** @type {number} */ start) => base64(file.slice(start, start + PIECE_BYTES));
  /** @type {Promise<string> | undefined} It is read while the one before it travels. */
  let next;
  for (let sent = 0; reply.working && !signal?.aborted; sent += PIECE_BYTES) {
    const piece = await (next ?? read(sent));
    next = read(sent + PIECE_BYTES);
    reply = await server.call("continue_file", { transfer, piece });
    for (const { pdf, image, text, look, count } of reply.parts ?? []) {
      if (pdf) pieces.push(bytesOf(pdf));
      if (!image) continue;
      const page = { image: new Blob([bytesOf(image)], { type: "image/webp" }), text, look: bytesOf(look) };
      const url = URL.createObjectURL(page.image);
      pages.push(page);
      onPage?.(pages.length, count, url);
      setTimeout(() => URL.revokeObjectURL(url), 60_000);
    }
  }
  if (signal?.aborted) return server.call("end_file", { transfer }).then(() => ({ faults: [] }));
  // The server has started again.
  if (reply.lost) return unpack(server, file, onPage, signal);
  if (reply.faults) return reply;
  if (!reply.id) return { ...reply, count: 0, isKept: true };
  // A copy, since a File is only a way to the disk, where the lecturer may change it.
  const pdf = new Blob(pieces.length ? pieces : [await file.arrayBuffer()], { type: "application/pdf" });
  const isKept = await shelf.write(reply.id, { name: reply.name, pdf, pages, imported: Date.now() });
  return { ...reply, count: pages.length, isKept };
}

/** @param {string | null | undefined} id @returns {Promise<Kept | undefined>} */
async function kept(id) {
  return id ? shelf.read(id) : undefined;
}

/** Nothing if this browser does not have them. @param {string | null | undefined} id @returns {Promise<Slides | undefined>} */
export async function slidesOf(id) {
  const found = id && !opened.has(id) && (await kept(id));
  if (found && !opened.has(id)) {
    const { name, pdf, pages } = found;
    const urls = pages.map(({ image }) => URL.createObjectURL(image));
    opened.set(id, {
      name,
      pdf,
      count: pages.length,
      url: (n) => urls[n - 1],
      text: (n) => pages[n - 1].text,
    });
  }
  return opened.get(id ?? "");
}

/** For `Slide.showPage`. @param {string | null | undefined} id @param {number} number @returns {Promise<Page | undefined>} */
export async function pageOf(id, number) {
  const slides = await slidesOf(id);
  return slides?.url(number) ? { url: slides.url(number), text: slides.text(number) } : undefined;
}

/** For each old page, from index 0, its number in the corrected PDF or null. @param {string} oldId @param {string} newId */
export async function matchPages(oldId, newId) {
  return aligned((await kept(oldId))?.pages ?? [], (await kept(newId))?.pages ?? []);
}

/** @param {Iterable<string | null | undefined>} ids Those that any lecture, version or bin still uses. */
export async function dropSlidesExcept(ids) {
  const used = new Set(ids);
  for (const id of await shelf.keys()) {
    const unused = used.has(id) ? undefined : await kept(id);
    if (!unused || unused.imported > Date.now() - SPARED_MS) continue;
    opened.delete(id);
    await shelf.remove(id);
  }
}

/**
 * The one file to download: a .zip with the TOML and the PDF, or the .toml alone if there are no slides.
 * @param {Caller} server @param {string} source @param {string | null} [slidesId]
 * @returns {Promise<Blob & { ending: ".zip" | ".toml" }>}
 */
export async function packLecture(server, source, slidesId) {
  const [toml, slides] = [new Blob([source]), await slidesOf(slidesId)];
  const name = slides && (await server.call("slides_name", { source })).name;
  if (!slides || !name) return Object.assign(toml, { ending: /** @type {const} */ (".toml") });
  const zip = await zipOf({ "lecture.toml": toml, [name]: slides.pdf });
  return Object.assign(zip, { ending: /** @type {const} */ (".zip") });
}

/**
 * The server has no pages, so portable.py leaves a gap for each in an HTML file. This fills them.
 * @param {string} html @param {string | null} [slidesId] @returns {Promise<Blob>}
 */
export async function withPages(html, slidesId) {
  const pages = (await kept(slidesId))?.pages ?? [];
  /** @type {string[]} */
  const parts = html.split(/"page:(\d+)"/);
  for (let gap = 1; gap < parts.length; gap += 2) {
    const page = pages[Number(parts[gap]) - 1];
    const pack = page ? { url: `data:image/webp;base64,${await base64(page.image)}`, text: page.text } : null;
    const zipped = new Blob([JSON.stringify(pack)]).stream().pipeThrough(new CompressionStream("gzip"));
    parts[gap] = `"${await base64(await new Response(zipped).blob())}"`;
  }
  return new Blob(parts);
}
