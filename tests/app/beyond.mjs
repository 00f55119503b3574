// Reports what the stage makes of each film of /beyond as it opens: every score, by every route.
import { readFileSync } from "node:fs";
import { at, readMessage } from "./stage/web/film.js";
import { scoreGrids, scores } from "./stage/web/model.js";

const reports = [];
const lines = readFileSync(process.argv[2], "utf8").split("\n");
for (let i = 0; i < lines.length; i += 2) {
  const message = readMessage(Buffer.from(`${lines[i]}\n${lines[i + 1]}`));
  const film = message.readFilm();
  const { follow } = await import(`./views/${film.follower}.js`);
  const { clock } = film;
  const live = Object.entries(message.live).filter(([name, value]) => value !== null && name !== clock?.over);
  const gaps = clock
    ? film.values[clock.over].track.map((v) => Math.abs(v - (message.live[clock.over] ?? 1e9)))
    : [0];
  const given = { ...at(film.values, gaps.indexOf(Math.min(...gaps))), ...Object.fromEntries(live) };
  const { model, line, points, panels, ...values } = { ...given, ...follow(given) };
  const moved = (panels.space ?? panels.hidden)?.points;
  reports.push({
    scored: points.map(({ x, y }) => scores(model, x, y)[0]),
    painted: points.map(({ x, y }) => scoreGrids(model, [x - 1, x, y - 2, y], 2)[0][3]),
    straight: moved?.map(({ x, y }) => scores(line, x, y)[0]),
    moved: moved?.map(({ x, y }) => [x, y]),
    units: panels.plane?.units,
    values,
  });
}
console.log(JSON.stringify(reports));
