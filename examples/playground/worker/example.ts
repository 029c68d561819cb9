// A file to try the page with: a simulated table of gene tests.
import { createRandom, laws } from "nullsift/simulate";

const GENES = 8000;
const RESPONDING = 0.15;

/** As in real experiments, a gene's response shows more plainly the more reads it has. */
export function exampleFile(): File {
  const random = createRandom("example");
  const drawCount = laws.logNormal({ mu: 5, sigma: 2 }).sampler(random);
  const rows = Array.from({ length: GENES }, (_, i) => {
    const count = drawCount();
    const effect = random() < RESPONDING ? 4 * Math.sqrt(count / (count + 300)) : 0;
    const p = laws.zTest({ mean: effect }).sampler(random)();
    return `gene${i + 1},${count.toFixed(2)},${p.toPrecision(6)}\n`;
  });
  return new File(["gene,mean_count,p_value\n", ...rows], "simulated-genes.csv");
}
