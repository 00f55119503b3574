// @ts-check
// Takes a held slider to its right end, and watches its picture, once a frame.

/** @param {HTMLInputElement} input @param {{ x: number, y: number, width: number }} track @param {number} seconds */
export async function follow(input, track, seconds) {
  const { stage } = /** @type {any} */ (globalThis).logitLab;
  const thumb = () => Number(input.getAttribute("aria-valuetext")?.replaceAll(",", ""));
  const started = performance.now() / 1000;
  /** When the thumb reached each of its values. */
  const reached = [{ at: started, value: thumb() }];
  let [at, pictures, behind, shown] = [started, 0, 0, thumb()];
  // The time after the sweep shows how late the last picture is.
  while (at < started + seconds + 0.5) {
    const clientX = track.x + Math.min(1.02, (at - started) / seconds) * track.width;
    input.dispatchEvent(
      new PointerEvent("pointermove", {
        clientX,
        clientY: track.y,
        pointerId: 1,
        pointerType: "mouse",
        bubbles: true,
      }),
    );
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    at = performance.now() / 1000;
    if (thumb() !== reached.at(-1)?.value) reached.push({ at, value: thumb() });
    // The stage writes the value's name as it draws its picture. One of several priors is followed by their sum.
    const text = stage.previewName.firstChild.textContent.split("= ").at(-1);
    const value = Number.parseFloat(text.replaceAll(",", "").replace("−", "-"));
    if (!stage.previewName.hidden && value > shown)
      [pictures, shown] = [pictures + (at < started + seconds ? 1 : 0), value];
    // The thumb's label has three digits.
    const passed = reached.find(
      (place) => place.value > Math.max(shown, Number(shown.toPrecision(3))) + 1e-9,
    );
    behind = Math.max(behind, passed ? at - passed.at : 0);
  }
  return { notches: (reached.length - 1) / seconds, pictures: pictures / seconds, behind };
}
