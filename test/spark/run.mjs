// Runs the Spark example on a local cluster of two executors, and checks that its labels equal one process's.
// PySpark is installed from conda-forge into build/spark, unless NULLSIFT_SPARK names an environment that has it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { laws, mixture } from "nullsift/simulate";
import { condaEnvironment } from "../../scripts/conda.mjs";

const ROWS = 200_000;
const PARTITIONS = 4;
const CLUSTER = "local-cluster[2,1,1024]";
const OPTIONS = ["--column", "z", "--noise", "normal:mean=0,sd=1", "--fdr", "0.05"];

const java = spawnSync("java", ["-version"]).status === 0 ? [] : ["openjdk=17"];
const prefix = condaEnvironment(process.env.NULLSIFT_SPARK ?? "build/spark", ["pyspark=4.1", ...java]);

const folder = mkdtempSync(join(tmpdir(), "nullsift-spark-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
mkdirSync(join(folder, "bin"));
symlinkSync(resolve(JSON.parse(readFileSync("package.json", "utf8")).bin.nullsift), join(folder, "bin/nullsift"));

const python = join(prefix, "bin/python");
const env = {
  ...process.env,
  PATH: [join(folder, "bin"), join(prefix, "bin"), process.env.PATH].join(delimiter),
  PYSPARK_PYTHON: python,
  SPARK_HOME: execFileSync(python, ["-c", "import pyspark; print(pyspark.__path__[0])"], { encoding: "utf8" }).trim(),
  SPARK_LOCAL_IP: "127.0.0.1",
  SPARK_SCALA_VERSION: "2.13",
};
const settings = { cwd: folder, env, encoding: "utf8", maxBuffer: 2 ** 28 };

/** Labels a file on the cluster and in one process, and compares the rows below any header. */
function compare(file, options, headed) {
  const out = `${file}.labelled`;
  const spark = spawnSync(
    "spark-submit",
    [
      ...["--master", CLUSTER, "--conf", "spark.ui.enabled=false"],
      ...["--conf", "spark.scheduler.minRegisteredResourcesRatio=1", "--conf", "spark.cores.max=2"],
      ...[resolve("examples/spark/label.py"), file, out, ...options, "--partitions", `${PARTITIONS}`],
    ],
    settings,
  );
  assert.equal(spark.status, 0, spark.stderr + spark.stdout);

  const executors = new Set(spark.stderr.match(/(?<=Finished task .*\(executor )\d+/g));
  assert.equal(executors.size, 2, "both executors should have run tasks");
  const parts = readdirSync(join(folder, out)).filter((name) => name.startsWith("part-"));
  assert.ok(parts.length >= PARTITIONS, `${parts.length} partitions`);

  const body = (table) => (headed ? table.slice(table.indexOf("\n") + 1) : table);
  const cluster = parts.sort().map((name) => body(readFileSync(join(folder, out, name), "utf8")));
  const alone = body(execFileSync("nullsift", ["classify", file, "--quiet", ...options], settings));
  assert.equal(alone.split("\n").length - 1, ROWS);
  assert.ok(cluster.join("") === alone, `${file}: the cluster's rows differ from one process's`);
  console.log(`${file}: ${ROWS} rows in ${parts.length} partitions on 2 executors equal one process's.`);
}

const world = mixture({ noise: laws.normal(), signal: laws.normal({ mean: 3, sd: 1 }), noiseShare: 0.9 });
const { values, truth } = world.sample(ROWS);

// On their own, the later partitions would take the sites for numbers.
const site = (i) => (i < 1000 && i % 2 ? "é" : (i % 5) + truth[i]);
const rows = Array.from(values, (z, i) => `gène ${i};${site(i)};${i % 1000 === 0 ? "NA" : z}\n`.replace(".", ","));
writeFileSync(join(folder, "values.csv"), `name;site;z\n${rows.join("")}`);
compare("values.csv", [...OPTIONS, "--by", "site"], true);

const records = Array.from(values, (z, i) => `${JSON.stringify({ id: i, z: i % 1000 === 0 ? null : z })}\n`);
writeFileSync(join(folder, "values.jsonl"), records.join(""));
compare("values.jsonl", OPTIONS, false);
