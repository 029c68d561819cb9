import type { Subject } from "../subject.js";

export interface Chart {
  title: string;
  caption(subject: Subject): string;
  /** The chart as an SVG document. */
  draw(subject: Subject): string;
}

/** A chart that has been drawn. */
export interface Figure {
  name: string;
  title: string;
  caption: string;
  svg: string;
  /** It spans the page. */
  isWide?: boolean;
}
