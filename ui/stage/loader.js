// Turns the bundle of sources into real modules, so that they import each other with no build step.
export default function ({ data }) {
  if (window.logitLab) return;
  const sources = JSON.parse(new TextDecoder().decode(data));
  const urls = {};
  const urlOf = (path) =>
    (urls[path] ??= URL.createObjectURL(new Blob([link(path)], { type: "text/javascript" })));
  const link = (path) =>
    sources[path].replace(/^(import .*)"(\.[^"]+)";/gm, (_, start, target) => {
      return `${start}"${urlOf(new URL(target, `file:///${path}`).pathname.slice(1))}";`;
    });
  window.logitLab = { sources, load: (path) => import(urlOf(path)) };
  window.logitLab.load("stage/web/stage.js");
  window.dispatchEvent(new Event("logit-lab-loaded"));
}
