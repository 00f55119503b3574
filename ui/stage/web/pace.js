// On a device that cannot draw everything in every frame, the panel in hand keeps up and the others take turns.
const LATE_MS = 25;
// A longer gap is a hand at rest, not a slow frame.
const RESTING_MS = 100;
const TOLERATED = 2;

export class Pace {
  constructor(stage) {
    Object.assign(this, { stage, frames: 0, late: 0 });
  }

  /** The panels to draw in the animation frame at this time. */
  panelsFor(now) {
    const { panels, moving, measured, held } = this.stage;
    const gap = now - this.before;
    this.before = now;
    this.late = moving ? this.late + (gap > LATE_MS && gap < RESTING_MS) : 0;
    clearTimeout(this.catchUp);
    if (this.late < TOLERATED || gap >= RESTING_MS || !measured) return panels;
    this.catchUp = setTimeout(() => this.stage.redraw(), RESTING_MS + LATE_MS);
    const inHand = panels.includes(held) ? held : panels[0];
    const others = panels.filter((panel) => panel !== inHand);
    const turn = this.frames++ % 2;
    return [inHand, ...others.filter((_, i) => i % 2 === turn)];
  }
}
