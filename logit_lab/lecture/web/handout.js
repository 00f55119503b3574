// @ts-check
// Pages to print. A live stage prints badly, so each picture is drawn once and copied.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Deck } from "./position.js" */
import { copyOf } from "../../export/web/picture_menu.js";
import { mountStage } from "../../stage/web/host.js";
import { unzipped } from "../../viewer/web/baked.js";
import { element } from "../../web/dom.js";
import { button, saying } from "../../web/widgets.js";
import { Slide } from "./slide.js";

/** @param {Bundle} bundle @param {string[]} packs */
export async function play(bundle, [contents, ...stills]) {
  /** @type {{ deck: Deck }} */
  const { deck } = await unzipped(contents);
  const say = saying(deck.words);
  const easel = element("div", { class: "easel" });
  const stage = mountStage(easel, bundle, () => {});
  const printing = button(say("print"), () => print(), { disabled: "" });
  const sheets = [
    bundle.sources["web/maths_font.css"],
    bundle.sources["web/formulas.css"],
    bundle.sources["lecture/web/slide.css"],
    bundle.sources["lecture/web/handout.css"],
  ];
  const unfinished = element("p", { class: "unfinished", role: "status" }, say("unfinished"));
  const pages = element("div", { class: "player handout" });
  pages.append(element("h1", {}, deck.title), printing, unfinished);
  document.body.append(element("style", {}, ...sheets), pages, easel);
  const font = '"Source Sans", sans-serif';
  stage.style({ theme: "light", paper: "#ffffff", narrow: false, height: "100%", fontSize: "16px", font });

  for (const [index, moment] of deck.moments.entries()) {
    const [step] = moment.steps;
    const figure = element("figure", { class: "picture" });
    if (moment.view) {
      const { film, words, live, problem } = await unzipped(stills[index]);
      const message = { identity: `${index}`, visit: index, scene_id: "", answers: null, live };
      if (film) stage.show({ ...message, language: deck.language, words, readFilm: () => film });
      figure.append(...(film ? await snapshot(stage) : [problem]));
    }
    const slide = new Slide(figure);
    slide.draw(moment, step, say);
    if (moment.page) slide.showPage(await unzipped(stills[index]), moment, say);
    pages.append(slide.node);
  }
  pages.append(element("small", {}, deck.credits.join(" ")));
  stage.close();
  easel.remove();
  await document.fonts.ready;
  unfinished.remove();
  printing.disabled = false;
}

/** The picture, and the sentence under it. @param {any} stage */
async function snapshot(stage) {
  const source = encodeURIComponent(new XMLSerializer().serializeToString(await copyOf(stage)));
  const alt = [...stage.root.querySelectorAll("[role=img]")].map((node) => node.ariaLabel).join(" ");
  const caption = [stage.caption.formula, stage.caption.reading].filter((node) => node.offsetHeight);
  return [
    element("img", { src: `data:image/svg+xml,${source}`, alt }),
    element("figcaption", {}, ...caption.map((node) => node.cloneNode(true))),
  ];
}
