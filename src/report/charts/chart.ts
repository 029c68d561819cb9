import type { Subject } from "../subject.js";

export interface Chart {
  title: string;
  caption: string;
  /** The chart as an SVG document. */
  draw(subject: Subject): string;
}
