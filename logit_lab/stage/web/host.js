// @ts-check
// All that passes between a stage and its host: the page, file or notebook that shows it.
import { Stage } from "./stage.js";
import { rgb } from "./theme.js";

/**
 * @typedef {object} Bundle The scripts, as `link` in loader.js gives them.
 * @property {Record<string, string>} sources
 * @property {(path: string) => any} load
 * @property {Function} vegaEmbed
 *
 * @typedef {object} Appearance
 * @property {"light" | "dark"} theme
 * @property {string} paper The colour behind the stage.
 * @property {boolean} narrow Stack the panels, as on a phone. The stage then finds its own height.
 * @property {string} height A CSS length.
 * @property {string} fontSize A CSS length. Marks and lines grow with it.
 * @property {string} font A CSS font family.
 *
 * @typedef {object} Message What message.py writes, and `readMessage` reads.
 * @property {string} identity Equal identities mean equal films.
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {Record<string, unknown>} live The settings that the stage applies itself.
 * @property {string} scene_id Stands for the view and its rows. A change made on one scene_id is void on another.
 * @property {number} visit When this changes, the stage starts afresh.
 * @property {string | null} answers The id of the last report that these settings take into account.
 * @property {"start" | "play" | "end"} [cue] Where the film opens, if not where the live settings say.
 * @property {Preview} [preview] Set while a slider is held, and until the film for its release has come.
 * @property {() => any} readFilm
 *
 * @typedef {object} Preview
 * @property {string} name The slider's.
 * @property {number} value That of this film.
 * @property {number} [total] Of several priors, if they do not add up to 1.
 * @property {number} wanted That of the thumb.
 * @property {"shown" | "working" | "let_go"} state Whether the thumb's film is this one, is coming, or waits for the release.
 *
 * @typedef {Record<string, string | number>} Changes New values of settings, by name.
 *
 * @typedef {{ id: string, scene_id: string, settings: Changes }} Report All the changes not yet answered.
 *
 * @typedef {object} MountedStage
 * @property {(appearance: Appearance) => void} style Call it before the first `show`, and on any change.
 * @property {(message: Message) => void} show
 * @property {() => Promise<void>} drawn Resolves when the picture is complete. Await it before copying the picture.
 * @property {() => void} pause
 * @property {() => void} stop Pauses on a whole frame, and reports that frame.
 * @property {boolean} moving Whether it is playing or being dragged.
 * @property {boolean} isReporting Whether a change has yet to be answered.
 * @property {() => Record<string, any>} shownValues The film's at this frame, and its follower's.
 * @property {() => void} toggle Play or pause.
 * @property {() => void} close
 */

export const NARROW_PX = 640;

/**
 * Put a stage into `parent`. It keeps to a shadow root of its own, and touches nothing else on the page.
 * @param {ParentNode} parent
 * @param {Bundle} bundle
 * @param {(report: Report) => void} changed Told when the visitor has changed settings in the picture.
 * @returns {MountedStage}
 */
export function mountStage(parent, bundle, changed) {
  return new Stage(parent, bundle, changed);
}

/**
 * For hosts whose page has the theme: the nearest background behind an element, and whether it is dark.
 * @param {Element | null} element
 * @returns {Pick<Appearance, "theme" | "paper">}
 */
export function themeBehind(element) {
  if (!element) return { theme: "light", paper: "#ffffff" };
  const paper = getComputedStyle(element).backgroundColor;
  if (paper.startsWith("rgb(")) return { theme: rgb(paper)[1] < 128 ? "dark" : "light", paper };
  const root = element.getRootNode();
  return themeBehind(element.parentElement ?? (root instanceof ShadowRoot ? root.host : null));
}
