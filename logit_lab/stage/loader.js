// Unpacks what bundle.py has packed. Its modules run as functions, because loading each through a blob URL
// would cost a round trip to the browser's main process.
async function link(data) {
  const unzipped = new Response(data).body.pipeThrough(new DecompressionStream("gzip"));
  return linkText(await new Response(unzipped).text());
}

function linkText(text) {
  const lineEnd = text.indexOf("\n");
  const sources = JSON.parse(text.slice(0, lineEnd));
  const modules = {};
  const run = (path) => new Function("use", `${sources[path]}\n//# sourceURL=logit_lab/${path}`)(load);
  const load = (path) => (modules[path] ??= run(path));
  return { sources, load, vegaEmbed: new Function(`"use strict";${text.slice(lineEnd)}`)() };
}
