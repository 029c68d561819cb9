// The groups of scenes, each with its way to draw a sample.
import { floors } from "./floors.mjs";
import { drawRough, rough } from "./rough.mjs";
import { draw, league } from "./scenarios.mjs";

export const groups = [
  { title: "the league", scenes: league, draw },
  { title: "more floors", scenes: floors, draw },
  { title: "noise that is not quite as stated", scenes: rough, draw: drawRough },
];
export const PEERS = new URL("peers.json", import.meta.url);
