// On a device that cannot draw everything in every frame, the panel in hand keeps up and the rest takes turns.
const LATE_MS = 22;
// A longer gap is a hand at rest, not a slow frame.
const RESTING_MS = 100;
const LONGEST_STRIDE = 3;

export class Pace {
  constructor(stage) {
    Object.assign(this, { stage, frames: 0, late: 0 });
  }

  /** Which of the stage's parts to draw in the animation frame at this time. */
  due(parts, now) {
    const { panels, moving, measured, held } = this.stage;
    const gap = now - this.before;
    this.before = now;
    this.late = moving ? this.late + (gap > LATE_MS && gap < RESTING_MS) : 0;
    const stride = Math.min(LONGEST_STRIDE, 1 + Math.floor(this.late / 2));
    clearTimeout(this.catchUp);
    this.catchUp = null;
    if (stride === 1 || gap >= RESTING_MS || !measured) return parts;
    this.catchUp = setTimeout(() => this.stage.redraw(), RESTING_MS + LATE_MS);
    const inHand = panels.includes(held) ? held : panels[0];
    const turn = this.frames++ % stride;
    return [inHand, ...parts.filter((part) => part !== inHand).filter((_, i) => i % stride === turn)];
  }
}
