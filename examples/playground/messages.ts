// What the page and its worker send each other.
import type { FitOptions, Rule } from "nullsift";
import type { Score, scenes } from "nullsift/simulate";
import type { Column, TableOptions } from "nullsift/table";

/** A column of a file. A `File` is a new object each time that it is posted, so `id` says which one it is. */
export interface Table {
  id: number;
  file: File;
  options: TableOptions;
  /** What the column `options.by` is called. */
  sideName?: string;
}

export interface Listing {
  columns: Column[];
  /** The table may instead be one column of numbers with decimal commas. */
  mayHaveDecimalCommas: boolean;
}

export interface FileSource {
  table: Table;
  /** As `parseNoise` takes it, or a recording. */
  noise: string | Table;
}

export interface SceneSource {
  scene: keyof typeof scenes;
  noiseShare: number;
  strength: number;
  size: number;
  seed: number;
}

export interface Request {
  source: FileSource | SceneSource;
  options: FitOptions;
  rule: Rule;
}

export interface MethodScore extends Omit<Score, "calls" | "errorRate"> {
  method: string;
  noiseShare: number;
  /** How many more wrong labels it has than the best method, and whether that could be chance. */
  gap: number;
  mayBeChance: boolean;
}

export interface Result {
  /** The report's body, with every name in it escaped. */
  html: string;
  /** For each warning, the options that answer it, if any do. */
  remedies: (FitOptions | undefined)[];
  /** For a scene, where the truth is known. */
  scores?: MethodScore[];
}

/** In dB: the signal's power over the floor's, and the floor's range. */
export interface WaterfallSettings {
  strength: number;
  unevenness: number;
}

export interface Frame {
  power: ImageData;
  labels: ImageData;
  score: Score;
  /** What the scan and its labels took. */
  milliseconds: number;
}

export interface Progress {
  task: string;
  /** From 0 to 1. */
  done: number;
}

export type Download = "labels" | "model" | "report";
