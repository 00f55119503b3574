// Prints what a film says, in English, at each of several live settings. test_printed.py checks it.
// The input is as for contract.mjs, but `live` is a list.
import { readFileSync } from "node:fs";
import { at, readMessage } from "./stage/web/film.js";
import { Words } from "./web/words.js";

function printed(film, follower, words, live) {
  const over = film.clock?.over;
  const gaps = Array.from(film.values[over]?.track ?? [0], (value) => Math.abs(value - (live[over] ?? 0)));
  const frame = over ? gaps.indexOf(Math.min(...gaps)) : 0;
  const chosen = Object.entries(live).filter(([name, value]) => value !== null && name !== over);
  const values = { ...at(film.values, frame), ...Object.fromEntries(chosen) };
  Object.assign(values, follower?.follow(values));
  const panels = film.panels.map(({ name, values: own }) => {
    const all = { ...values, ...at(own, frame), ...values.panels?.[name] };
    const texts = (rows = []) =>
      rows.map((row) => ({ ...row, text: words.plain(row.text, { ...all, ...row }) }));
    const title = words.has(`${name}.title`) ? words.plain({ say: `${name}.title` }, all) : "";
    return [name, { title, bars: texts(all.bars), labels: texts(all.labels) }];
  });
  return {
    clock: values[over],
    formula: values.formula.map((part) => words.plain(part, values)),
    reading: words.plain(values.reading, values),
    panels: Object.fromEntries(panels),
  };
}

const reports = [];
const lines = readFileSync(process.argv[2], "utf8").split("\n");
for (let i = 0; i < lines.length; i += 2) {
  const message = readMessage(Buffer.from(`${lines[i]}\n${lines[i + 1]}`));
  const film = message.readFilm();
  const follower = film.follower ? await import(`./views/${film.follower}.js`) : null;
  reports.push(message.live.map((live) => printed(film, follower, new Words(message.words.en), live)));
}
console.log(JSON.stringify(reports));
