// What the page and its worker send each other.
import type { FitOptions, Rule } from "nullsift";
import type { Score, scenes } from "nullsift/simulate";
import type { TableOptions } from "nullsift/table";

/** A column of a file. A `File` is a new object each time that it is posted, so `id` says which one it is. */
export interface Table {
  id: number;
  file: File;
  options: TableOptions;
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
}

export interface Result {
  /** The report's body, with every name in it escaped. */
  html: string;
  /** For a scene, where the truth is known. */
  scores?: MethodScore[];
}

export interface Progress {
  task: string;
  /** From 0 to 1. */
  done: number;
}

export type Download = "labels" | "model" | "report";
