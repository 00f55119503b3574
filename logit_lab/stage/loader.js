// Unpacks the bundle, and links its modules with no build step. Loading each through a blob URL would
// cost a round trip to the browser's main process, so they are run as functions instead. A module may use
// one-line `import { a, b } from "./file.js"`, and `export` before a declaration of one name.
async function link(data) {
  const text = await new Response(
    new Response(data).body.pipeThrough(new DecompressionStream("gzip")),
  ).text();
  return linkText(text);
}

function linkText(text) {
  const lineEnd = text.indexOf("\n");
  const sources = JSON.parse(text.slice(0, lineEnd));
  const modules = {};
  const load = (path) => (modules[path] ??= run(path, sources[path], load));
  return { sources, load, vegaEmbed: new Function(`"use strict";${text.slice(lineEnd)}`)() };
}

function run(path, source, load) {
  const names = [...source.matchAll(/^export (?:async )?\w+ (\w+)/gm)].map((match) => match[1]);
  const body = source
    .replace(/^import (.*) from (".*");/gm, "const $1 = importModule($2);")
    .replace(/^export /gm, "");
  const module = new Function("importModule", `"use strict";${body}\nreturn { ${names} };\n//# sourceURL=logit_lab/${path}`);
  const step = (parts, part) => (part === ".." ? parts.slice(0, -1) : part === "." ? parts : [...parts, part]);
  return module((target) => load(`${path}/../${target}`.split("/").reduce(step, []).join("/")));
}
