// Times are taken inside the page, so that the driver's own delays are no part of them. Results are in seconds.
(() => {
  const PATIENCE_MS = 30000;
  const roots = [document];
  const watchers = new Set();
  const observer = new MutationObserver(() => watchers.forEach((check) => check()));
  const observe = (root) =>
    observer.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["data-revision"],
    });

  // The stage is in a shadow DOM, which the document's observers and selectors do not reach.
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    roots.push(root);
    if (watchers.size) observe(root);
    return root;
  };
  const find = (selector) => roots.map((root) => root.querySelector(selector)).find(Boolean);
  const nextFrame = () => new Promise(requestAnimationFrame);

  // A message posted from an animation frame arrives once that frame's layout and paint are done.
  const afterPaint = async () => {
    await nextFrame();
    const { port1, port2 } = new MessageChannel();
    await new Promise((done) => ((port1.onmessage = done), port2.postMessage(null)));
    return performance.now();
  };

  const paintedWhen = (condition) =>
    new Promise((done, fail) => {
      const timer = setTimeout(() => fail(new Error("Nothing was painted.")), PATIENCE_MS);
      const check = () => {
        if (!condition()) return;
        clearTimeout(timer);
        watchers.delete(check);
        if (!watchers.size) observer.disconnect();
        done(afterPaint());
      };
      watchers.add(check);
      roots.forEach(observe);
      check();
    });

  /** Calls `act` with the seconds elapsed, once in every animation frame, and gives the frames in which `drew()`. */
  async function rate(seconds, act, drew) {
    const start = await nextFrame();
    let [elapsed, frames] = [0, 0];
    drew();
    while (elapsed < seconds) {
      act(elapsed);
      elapsed = ((await nextFrame()) - start) / 1000;
      frames += drew();
    }
    return frames / elapsed;
  }

  /** The stage writes data-frame after every drawing, whether or not the clock has moved. */
  async function stageRate(seconds, act) {
    let drawn = false;
    const drawings = new MutationObserver(() => (drawn = true));
    drawings.observe(find("[data-testid=stage]"), { attributeFilter: ["data-frame"] });
    const drew = () => [drawn, (drawn = false)][0];
    return rate(seconds, act, drew).finally(() => drawings.disconnect());
  }

  window.stopwatch = {
    firstPaint: async (selector) => (await paintedWhen(() => find(selector))) / 1000,

    /** From the next press of a key until the element's revision, or else its text, has changed on screen. */
    arm(selector) {
      const state = () => find(selector)?.dataset.revision ?? find(selector)?.textContent;
      this.repaint = new Promise((done) => {
        const pressed = ({ timeStamp }) => {
          const before = state();
          done(
            paintedWhen(() => ![before, undefined].includes(state())).then((now) => (now - timeStamp) / 1000),
          );
        };
        addEventListener("keydown", pressed, { capture: true, once: true });
      });
    },

    idleRate: (seconds) =>
      rate(
        seconds,
        () => {},
        () => true,
      ),
    playingRate: (seconds) => stageRate(seconds, () => {}),

    /** Moves a held handle in a circle, or a dial to and fro, once a frame, as a real mouse does. */
    draggingRate(node, seconds) {
      const { left, top, width, height } = node.getBoundingClientRect();
      return stageRate(seconds, (elapsed) => {
        const [across, down] = [Math.sin(2 * Math.PI * elapsed), Math.cos(2 * Math.PI * elapsed)];
        if (node.type === "range") {
          node.value = Number(node.min) + ((node.max - node.min) * (1 + across)) / 2;
          node.dispatchEvent(new Event("input"));
        } else {
          node.dispatchEvent(
            new PointerEvent("pointermove", {
              clientX: left + width / 2 + 60 * across,
              clientY: top + height / 2 + 60 * down,
            }),
          );
        }
      });
    },
  };
})();
