// The moving waterfall: it asks the worker for one frame after another, while it is shown and not paused.
import type { Frame } from "../messages.js";
import { byId, field } from "./dom.js";
import { whole } from "./format.js";

const ROWS_PER_SECOND = 30;
/** After a hidden tab or a slow frame, the waterfall goes on from where it was. */
const MOST_NEW_ROWS = 4;

function show({ score, milliseconds, ...pictures }: Frame): void {
  for (const [name, picture] of Object.entries(pictures)) {
    const canvas = byId<HTMLCanvasElement>(`waterfall-${name}`);
    Object.assign(canvas, { width: picture.width, height: picture.height })
      .getContext("2d")
      ?.putImageData(picture, 0, 0);
  }
  const counts = { found: score.calls - score.falseCalls, false: score.falseCalls, missed: score.missed, milliseconds };
  for (const [name, count] of Object.entries(counts)) byId(`waterfall-${name}`).textContent = whole.format(count);
}

export class Waterfall {
  private isPlaying = false;
  private isStale = false;

  constructor(private readonly nextFrame: (newRows: number) => Promise<Frame>) {
    field("paused").checked = matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /** Draws a frame with the present settings. Resolves when the waterfall stops, or at once if it is moving already. */
  async play(): Promise<void> {
    this.isStale = true;
    if (this.isPlaying) return;
    this.isPlaying = true;
    try {
      for (let last = performance.now(); field("source").value === "waterfall"; ) {
        const isMoving = !field("paused").checked;
        if (!isMoving && !this.isStale) break;
        const due = Math.floor(((performance.now() - last) * ROWS_PER_SECOND) / 1000);
        if (due > 0 || this.isStale) {
          last += (due * 1000) / ROWS_PER_SECOND;
          this.isStale = false;
          show(await this.nextFrame(isMoving ? Math.min(due, MOST_NEW_ROWS) : 0));
        }
        await new Promise(requestAnimationFrame);
      }
    } finally {
      this.isPlaying = false;
    }
  }
}
