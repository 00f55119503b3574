// @ts-check
// A page of the slides as the phones get it. Old phones cannot show WebP.
/** @import { Page } from "../../../lecture/web/slide.js" */
import { element } from "../../../web/dom.js";

const LONGER_SIDE = 1280;
// A whole class fetches it at once, over one wireless network.
const WANTED_BYTES = 100_000;
const QUALITIES = [0.8, 0.6, 0.4, 0.2, 0.05];

/** The fields that a move to this page adds. @param {Page} page */
export async function forPhones({ url, text }) {
  const image = element("img");
  await new Promise((loaded) => Object.assign(image, { onload: loaded, onerror: loaded, src: url }));
  if (!image.width) return {};
  const scale = Math.min(1, LONGER_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = element("canvas", { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  pen.drawImage(image, 0, 0, width, height);
  let jpeg = "";
  for (const quality of QUALITIES) {
    // Not toBlob, which waits for an idle moment: for seconds, in a window that is covered.
    jpeg = canvas.toDataURL("image/jpeg", quality).split(",")[1];
    if (0.75 * jpeg.length <= WANTED_BYTES) break;
  }
  return { page: jpeg, pageText: text };
}
