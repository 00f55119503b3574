// @ts-check
// Bytes as JSON carries them, and as a zip file holds them.
import { range, sum } from "../../web/dom.js";

const CRC_OF_BYTE = Int32Array.from(range(256), (byte) =>
  range(8).reduce((crc) => (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0), byte),
);
const [ZIP_VERSION, UTF8_NAMES, STORED] = [20, 0x800, 0];

/** @param {Blob} blob @returns {Promise<string>} */
export function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {string} text In base 64. */
export function bytesOf(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** Nothing is compressed, since a PDF already is. @param {Record<string, Blob>} files By name. */
export async function zipOf(files) {
  /** @type {Blob[][]} */
  const [entries, directory] = [[], []];
  const sizeOf = (/** @type {Blob[]} */ blobs) => sum(blobs.map(({ size }) => size));
  const now = new Date();
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  for (const [path, file] of Object.entries(files)) {
    const [name, bytes] = [new Blob([path]), new Uint8Array(await file.arrayBuffer())];
    const crc = ~bytes.reduce((crc, byte) => CRC_OF_BYTE[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
    const about = [
      Uint16Array.of(ZIP_VERSION, UTF8_NAMES, STORED, (now.getHours() << 11) | (now.getMinutes() << 5), date),
      Uint32Array.of(crc, file.size, file.size),
      Uint16Array.of(name.size, 0),
    ];
    const place = [new Uint8Array(10), Uint32Array.of(sizeOf(entries))];
    directory.push(new Blob(["PK\x01\x02", Uint16Array.of(ZIP_VERSION), ...about, ...place, name]));
    entries.push(new Blob(["PK\x03\x04", ...about, name, file]));
  }
  const counts = Uint16Array.of(0, 0, entries.length, entries.length);
  const end = ["PK\x05\x06", counts, Uint32Array.of(sizeOf(directory), sizeOf(entries)), new Uint8Array(2)];
  return new Blob([...entries, ...directory, ...end], { type: "application/zip" });
}
