// npm run bench:files -- [startUp] [formats] [parser] [wide] [threads] [duckDb]
// Files and the command line: speed by format, peak memory, the gain from two threads, and start-up.
// Each figure is of a whole process on files in the page cache, which are written to build/files first.
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { laws, mixture } from "nullsift/simulate";
import { npyHeader } from "../dist/io/node/npy.js";
import { condaEnvironment } from "../scripts/conda.mjs";
import { printMachine, size, speedUp, table } from "./measure.mjs";

const FOLDER = "build/files";
const BLOCK_ROWS = 1.2e6;
/** PyArrow's default. */
const PARQUET_GROUP_ROWS = 2 ** 20;
/** Else the disk would still be catching up during the timing. */
const FLUSH = { flush: true };
const [SMALL, LARGE, HUGE] = [2.4e6, 2.4e7, 2.4e8];
const MAIN = JSON.parse(readFileSync("package.json", "utf8")).bin.nullsift;
const NOISE = ["--noise", "normal"];
const REPORT_MEMORY = "./bench/peak-memory.mjs";
/** Papa Parse alone, streaming the file and doing nothing with its cells. */
const BARE_PARSER = 'require("papaparse").parse(fs.createReadStream(process.argv[1], "utf8"), { chunk() {} })';

const world = mixture({ noise: laws.normal(), signal: laws.normal({ mean: 3, sd: 1 }), noiseShare: 0.9 });
let seed = 0;
/** New values each time, since repeated ones would give the fit a comb to resolve. */
const draw = (n) => world.sample(n, ++seed).values;
const rows = (n) => Array.from(draw(n), (z, i) => `g${i},${Math.round(z * 1e8) / 1e8}\n`).join("");

/** Each format's header, and a block of its rows. */
const FORMATS = {
  f64: [() => "", draw],
  f32: [() => "", (n) => new Float32Array(draw(n))],
  i16: [() => "", (n) => new Int16Array(draw(n).map(Math.round))],
  npy: [(n) => npyHeader("<f8", n), draw],
  csv: [() => "gene,z\n", rows],
  jsonl: [() => "", (n) => rows(n).replace(/(.*),(.*)/g, '{"gene":"$1","z":$2}')],
  "csv.gz": [() => gzipSync("gene,z\n"), (n) => gzipSync(rows(n), { level: 1 })],
};

function write(format, n) {
  const path = `${FOLDER}/${seed}.${format}`;
  if (format === "parquet") {
    const columnData = [{ name: "z", data: draw(n), type: "DOUBLE" }];
    writeFileSync(path, new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: PARQUET_GROUP_ROWS })), FLUSH);
    return path;
  }
  const [header, block] = FORMATS[format];
  writeFileSync(path, header(n));
  for (let done = 0; done < n; done += BLOCK_ROWS) appendFileSync(path, block(Math.min(BLOCK_ROWS, n - done)), FLUSH);
  return path;
}

/** The fastest of some runs of Node, in seconds, and that run's peak memory in MB. */
function run(args, repeats = 1) {
  const results = Array.from({ length: repeats }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, ["--import", REPORT_MEMORY, ...args], {
      stdio: [0, "ignore", "pipe"],
      encoding: "utf8",
    });
    if (status !== 0) throw new Error(stderr);
    return { seconds: (performance.now() - start) / 1000, memory: (stderr.trim().split("\n").at(-1) * 1024) / 1e6 };
  });
  return results.reduce((best, next) => (next.seconds < best.seconds ? next : best));
}

const nullsift = (command, files, threads, repeats) =>
  run([MAIN, ...command.split(" "), ...files, ...NOISE, ...(threads ? ["--threads", `${threads}`] : [])], repeats);
const megabytes = (path) => statSync(path).size / 1e6;

function startUp() {
  const [bare, ours] = [run(["-e", "0"], 15), nullsift("classify", [write("csv", 6000)], 0, 15)].map(
    ({ seconds }) => 1000 * seconds,
  );
  table(
    "Start-up, in ms",
    "Job",
    "node -e 0",
    "nullsift",
    "More",
  )("classify, 6,000 rows of CSV", bare, ours, ours - bare);
}

function formats() {
  const sizes = [SMALL, LARGE].map((n) => `Peak MB at ${size(n)}`);
  const row = table(
    `Each format at ${size(LARGE)} rows, start-up included`,
    "Job",
    "Seconds",
    "MB/s",
    "Million rows/s",
    ...sizes,
  );
  for (const format of [...Object.keys(FORMATS), "parquet"]) {
    const paths = [SMALL, LARGE].map((n) => write(format, n));
    const more =
      { f64: ["classify --out-format u8", "classify"], csv: ["classify"], jsonl: ["classify"] }[format] ?? [];
    for (const command of ["fit", ...more]) {
      const [small, large] = paths.map((path) => nullsift(command, [path], 0, command === "classify" ? 1 : 3));
      const { seconds } = large;
      row(
        `${command}, .${format}`,
        seconds,
        megabytes(paths[1]) / seconds,
        LARGE / 1e6 / seconds,
        small.memory,
        large.memory,
      );
    }
    for (const path of paths) rmSync(path);
  }
}

function parser() {
  const path = write("csv", 4 * SMALL);
  const [bare, ours] = [run(["-e", BARE_PARSER, path], 3), nullsift("fit", [path], 1, 3)].map(({ seconds }) => seconds);
  const row = table("CSV on one thread, in MB/s", "Rows", "Papa Parse alone", "fit", "Ratio");
  row(size(4 * SMALL), megabytes(path) / bare, megabytes(path) / ours, speedUp(ours, bare));
}

function wide() {
  const cells = Buffer.from(draw(20 * 2 ** 16).buffer);
  const [widest, narrow] = [2 ** 16, 10].map((width) => {
    const path = `${FOLDER}/${width}.npy`;
    writeFileSync(path, Buffer.concat([npyHeader("<f8", cells.length / 8 / width, width), cells]), FLUSH);
    return nullsift("classify --column 1", [path], 0, 5).seconds;
  });
  const row = table("An array of 1.3e6 cells to CSV, in seconds", "Job", "65,536 columns", "10 columns", "Ratio");
  row("classify, .npy", widest, narrow, widest / narrow);
}

function threads() {
  const row = table("Threads, in MB/s of input", "Job", "One", "Two", "Gain");
  const csv = write("csv", LARGE);
  for (const [job, command, files] of [
    [`fit, ${size(HUGE)} rows of .f64`, "fit", [write("f64", HUGE)]],
    [`fit, 8 CSV files of ${size(SMALL)} rows`, "fit", Array.from({ length: 8 }, () => write("csv", SMALL))],
    [`fit, one CSV file of ${size(LARGE)} rows`, "fit", [csv]],
    ["classify, the same file", "classify", [csv]],
    [`classify, ${size(4 * SMALL)} rows of .f64 to CSV`, "classify", [write("f64", 4 * SMALL)]],
  ]) {
    const [one, two] = [1, 2].map((count) => nullsift(command, files, count, 2).seconds);
    const total = files.length * megabytes(files[0]);
    row(job, total / one, total / two, speedUp(two, one));
  }
}

/** DuckDB is installed from conda-forge into build/duckdb, unless NULLSIFT_DUCKDB names an environment that has it. */
function duckDb() {
  const prefix = condaEnvironment(process.env.NULLSIFT_DUCKDB ?? "build/duckdb", ["duckdb-cli"]);
  function query(sql) {
    const start = performance.now();
    execFileSync(`${prefix}/bin/duckdb`, ["-c", sql]);
    return (performance.now() - start) / 1000;
  }
  const [input, output] = ["hits", "labelled"].map((name) => `${FOLDER}/${name}.csv`);
  query(`select setseed(0.5); copy (
    select 'rs' || i as id, i % 22 + 1 as chr, round(random() - 0.5, 5) as beta,
      printf('%.6g', pow(random(), if(i % 20 = 0, 8, 1))) as p
    from range(3000000) t(i)) to '${input}'`);
  const benjaminiHochberg = `copy (
    with numbered as (select *, row_number() over () as row from '${input}'),
      ranked as (select *, p * count(*) over () / row_number() over (order by p) as r from numbered),
      adjusted as (select *, min(r) over (order by p desc rows unbounded preceding) as q from ranked)
    select id, chr, beta, p, (q <= 0.05)::int as signal, q from adjusted order by row) to '${output}'`;
  const theirs = Math.min(...[1, 2, 3].map(() => query(benjaminiHochberg)));
  const row = table("Label a CSV of 3e6 p-values at FDR 0.05, in seconds", "Job", "DuckDB's BH", "nullsift", "Ratio");
  for (const by of [[], ["--by", "beta"]]) {
    const flags = ["--column", "p", ...by, "--noise", "p-values", "--fdr", "0.05", "--quiet", "--out", output];
    const ours = run([MAIN, "classify", input, ...flags], 3).seconds;
    row(["classify", ...by].join(" "), theirs, ours, speedUp(ours, theirs));
  }
}

const parts = { startUp, formats, parser, wide, threads, duckDb };
mkdirSync(FOLDER, { recursive: true });
process.on("exit", () => rmSync(FOLDER, { recursive: true }));
printMachine();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) parts[name]();
