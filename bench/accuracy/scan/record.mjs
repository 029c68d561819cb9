// node bench/accuracy/scan/record.mjs
// Finds each scene's best detector for the seed "open", and writes peers.json. It takes some minutes.
import { writeFileSync } from "node:fs";
import { bestCfar } from "./cfar.mjs";
import { groups, PEERS } from "./groups.mjs";

const best = groups.flatMap(({ scenes, draw }) =>
  Object.entries(scenes).map(([name, scene]) => [name, bestCfar(scene, draw(name, scene))]),
);
const lines = best.map(([name, peer]) => `  ${JSON.stringify(name)}: ${JSON.stringify(peer)}`);
writeFileSync(PEERS, `{\n${lines.join(",\n")}\n}\n`);
