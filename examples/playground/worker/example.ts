// A file to try the page with: a simulated table of gene tests.
import { createRandom, laws } from "nullsift/simulate";

const GENES = 8000;
const MOST_RESPONDING = 0.4;
/** With this many reads, half as many genes respond as with very many. */
const HALFWAY_COUNT = 500;

/** As in real experiments, responses are commoner and plainer among the genes with more reads. */
export function exampleFile(): File {
  const random = createRandom("example");
  const drawCount = laws.logNormal({ mu: 5, sigma: 2 }).sampler(random);
  const rows = Array.from({ length: GENES }, (_, i) => {
    const count = drawCount();
    const depth = count / (count + HALFWAY_COUNT);
    const effect = random() < MOST_RESPONDING * depth ? 2 + depth : 0;
    const p = laws.zTest({ mean: effect }).sampler(random)();
    return `gene${i + 1},${count.toFixed(2)},${p.toPrecision(6)}\n`;
  });
  return new File(["gene,mean_count,p_value\n", ...rows], "simulated-genes.csv");
}
