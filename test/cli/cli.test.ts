import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { joinModules } from "../../scripts/join.mjs";
import { exponential, fit, minusLog10P, Summary, sampled, scan } from "../../src/index.js";
import { npyHeader } from "../../src/io/node/npy.js";
import { scratch } from "../io/node/folder.js";
import { labelsOf, levels, names } from "../io/sided.js";
import { model, noise, values } from "../io/stream/model.js";

const MAIN = resolve("build/joined/cli.js");
const UNIT = ["--noise", "normal:mean=0,sd=1"];
const { folder, write } = scratch();
const temporaries = join(folder, "tmp");
const settings = { cwd: folder, env: { ...process.env, TMPDIR: temporaries } };
const read = (name, encoding = "utf8") => readFileSync(join(folder, name), encoding);
const leftOver = () => [...readdirSync(temporaries), ...readdirSync(folder).filter((name) => name.endsWith(".tmp"))];

const table = `gene,z\n${Array.from(values, (z, i) => `g${i},${z}\n`).join("")}`;
const column = (text, j) =>
  text
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => Number(row.split(",")[j]));

const run = (args, input = "", node = []) =>
  spawnSync(process.execPath, [...node, MAIN, ...args], { ...settings, input, encoding: "utf8", maxBuffer: 2 ** 28 });

function output(args, input = "") {
  const { status, stdout, stderr } = run(args, input);
  expect(status, stderr).toBe(0);
  return stdout;
}

beforeAll(async () => {
  await joinModules("src", "build/joined");
  mkdirSync(temporaries);
  write("a.csv", table);
  write("model.json", JSON.stringify(model));
});

test("classify prints the rows, and says the rest on standard error", () => {
  const { stdout, stderr } = run(["classify", "a.csv", ...UNIT, "--fdr", "0.01"]);
  expect(stdout).toMatch(/^gene,z,signal,lfdr,q_value\ng0,/);
  expect(column(stdout, 2)).toEqual([...model.classify(values, { fdr: 0.01 })]);
  expect(column(stdout, 3)).toEqual([...model.lfdr(values)]);
  expect(stderr).toMatch(/Noise share +0\.\d+ \(95% interval[\s\S]*false discovery rate of 1%/);
});

test("a pipe, with or without a saved model, gives the file's rows and leaves nothing behind", () => {
  const rows = output(["classify", "a.csv", ...UNIT]);
  output(["fit", "a.csv", ...UNIT, "--out", "saved.json"]);
  expect(output(["classify", "-", ...UNIT], gzipSync(table))).toBe(rows);
  expect(output(["classify", "-", "--model", "saved.json"], table)).toBe(rows);
  expect(leftOver()).toEqual([]);
});

test("every fit option reaches the fit, and the report is written", () => {
  const flags = "--estimator fixed --bandwidth 0.3 --kernel biweight --tail upper --noise-share 0.8 --lfdr 0.2";
  const result = JSON.parse(output(["fit", "a.csv", ...UNIT, ...flags.split(" "), "--json", "--report", "r.html"]));
  const options = { estimator: "fixed", bandwidth: 0.3, kernel: "biweight", tail: "upper", noiseShare: 0.8 };
  const { expectedFalse } = fit(values, { noise, ...options }).regions({ lfdr: 0.2 });
  expect(result).toMatchObject({ column: "z", count: 5000, missing: 0, noiseShare: 0.8, expectedFalse });
  expect(read("r.html")).toContain("<svg");
});

test("summaries of parts, one of them empty, give the fit of the whole", () => {
  const parts = [values.slice(0, 9), [], values.slice(9)].map((part) =>
    output(["summarize", "-", ...UNIT], part.join("\n")),
  );
  const { count, noiseShare } = JSON.parse(output(["fit", "--summaries", "-", "--json"], parts.join("")));
  expect([count, noiseShare]).toEqual([model.count, model.noiseShare]);
});

test("sampled reads its recording from a file, whatever that calls its column", () => {
  const recording = values.filter((_, i) => i % 10 > 0);
  write("blank.csv", `blank\n${recording.join("\n")}`);
  const { noiseShare } = JSON.parse(output(["fit", "a.csv", "-c", "z", "--noise", "sampled:blank.csv", "--json"]));
  expect(noiseShare).toBe(fit(values, { noise: sampled(recording) }).noiseShare);
});

test("the name of --out chooses binary output", () => {
  write("a.f64", values);
  output(["classify", "a.f64", "--model", "model.json", "--out", "labels.u8"]);
  expect(new Uint8Array(read("labels.u8", null))).toEqual(model.classify(values));
});

test("demo sets the method beside the rule that knows the signal", () => {
  expect(output(["demo", "--size", "5000"])).toMatch(/░[\s\S]*\nnullsift +\d[\s\S]*Bayes rule that knows/);
});

test.each([
  ["fit a.csv", "say what the noise is"],
  ["fit a.csv -n normal --fdr 5", "fdr must be a number from 0 to 1, got 5"],
  ["fit a.csv -n p-values", "a.csv, line 2: "],
  ["classify a.csv -m model.json --calibrate", "cannot be used with"],
  ["classify a.csv -n normal -o a.parquet", "cannot write .parquet"],
  ["fit a.csv -n normal -o x --report ./x", "name the same file"],
  ["fit a.csv -n normal --by gene --total 9000", "total cannot be used with --by"],
  ["fit a.csv -n normal --threads 0", "threads must be a whole number"],
  ["fit a.csv -n normal --delimiter ab", "delimiter must be"],
  ["fit a.csv -n normal --header 1.5", "header must be a line number"],
  ["fit - -n normal", "standard input: has no values to fit"],
])("refuses %s", (line, message) => {
  const { status, stdout, stderr } = run(line.split(" "));
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain(message);
});

describe("--by", () => {
  const sided = (by) => `g,z\n${Array.from(values, (z, i) => `${by[i] ?? ""},${z}\n`).join("")}`;
  const BY = ["--column", "z", "--by", "g"];

  test("gives the library's labels: from a file, and from a pipe with the model of merged summaries", () => {
    const text = sided(names);
    const { stdout, stderr } = run(["classify", write("sided.csv", text), ...BY, ...UNIT, "--report", "by.html"]);
    expect([2, 3, 4].map((j) => column(stdout, j))).toEqual(Object.values(labelsOf(names)));
    expect(stderr).toMatch(/column g: 5 groups[\s\S]* adds about/);
    expect(read("by.html")).toContain("chr5");
    const [header, ...rows] = text.split("\n");
    const parts = [rows.slice(0, 9), rows.slice(9)].map((part) =>
      output(["summarize", "-", ...BY, ...UNIT], [header, ...part].join("\n")),
    );
    const { by } = JSON.parse(output(["fit", "--summaries", "-", "--json", "-o", "by.json"], parts.join("")));
    const whole = fit(values, { noise, by: names });
    expect(by).toMatchObject({ kind: "groups", addedCalls: whole.by.addedCalls() });
    expect(by.strata[4]).toMatchObject({ name: "chr5", noiseShare: whole.at("chr5").noiseShare });
    expect(output(["classify", "-", ...BY, "-m", "by.json"], text)).toBe(stdout);
    expect(run(["classify", "sided.csv", "-m", "by.json"]).stderr).toContain("name its column with --by");
  });

  test("a pipe that cannot be read again asks what the column holds", () => {
    const text = sided(levels.with(4000, "X"));
    expect(run(["fit", "-", ...BY, ...UNIT], text).stderr).toMatch(/line 4002: "X".*--by-kind groups/);
    expect(JSON.parse(output(["fit", "-", ...BY, ...UNIT, "--by-kind", "groups", "--json"], text)).count).toBe(5000);
  });
});

test.each([1, 1e-9])("--calibrate finds the noise in units of %d, as it does in an array", (unit) => {
  const far = values.map((z, i) => unit * (100 + z + (i % 10 === 0 ? 4 : 0)));
  const expected = fit(far, { noise, calibrate: true });
  const text = `x\n${far.join("\n")}\n`;
  const labels = column(output(["classify", write("far.csv", text), ...UNIT, "--calibrate"]), 1);
  expect(labels).toEqual([...expected.classify(far)]);
  expect(labels.filter((label, i) => label !== Number(i % 10 === 0)).length).toBeLessThan(3);
  expect(JSON.parse(output(["fit", "-", ...UNIT, "--calibrate", "-o", "-"], text))).toEqual(expected.toJSON());
});

test("--no-calibrate, --total and minus-log10-p reach the fit", () => {
  const saved = (cells, ...flags) => output(["fit", "-", ...flags, "-o", "-"], cells.join("\n")).trim();
  const wide = values.map((z) => 1.3 * z);
  expect(saved(wide, ...UNIT, "--no-calibrate")).toBe(JSON.stringify(fit(wide, { noise, calibrate: false })));
  expect(run(["fit", "-", ...UNIT], wide.join("\n")).stderr).toMatch(/noise-corrected.*add --no-calibrate/);
  const hits = [3.1, 3.4, 3.9, 4.4, 7.5, 9.25, 12];
  expect(saved(hits, "-n", "minus-log10-p", "--total", "5000")).toBe(
    JSON.stringify(fit(hits, { noise: minusLog10P(), total: 5000 })),
  );
});

test("a level that drifts along a file is pointed out", () => {
  const drifting = values.map((z, i) => z + i / 1000);
  expect(run(["fit", "-", ...UNIT], drifting.join("\n")).stderr).toMatch(/level-drifts.*use nullsift scan/);
});

describe("scan", () => {
  const [rows, columns] = [50, 100];
  const power = values.map((z, i) => Math.exp(i / 2000) * (z * z + values[(7 * i + 3) % 4999] ** 2));
  const options = ["--noise", "exponential", "--fdr", "0.05"];
  const found = (more = {}) => scan(power, { noise: exponential(), ...more });
  const image = () => found({ shape: [rows, columns] });
  const npy = (cells, order = "False") =>
    Buffer.concat([
      Buffer.from(
        Buffer.from(npyHeader("<f8", rows, columns))
          .toString("latin1")
          .replace("False", order),
        "latin1",
      ),
      new Uint8Array(cells.buffer),
    ]);

  test("takes Poisson noise without a rate, and names its own flags in errors", () => {
    const counts = "n\n3\n5\n4\n2\n90\n4\n3\n6\n";
    expect(column(output(["scan", "-", "--noise", "poisson"], counts), 1)).toEqual([0, 0, 0, 0, 1, 0, 0, 0]);
    expect(run(["scan", "-", ...options], "-90\n-91\n").stderr).toContain("add --decibels");
  });

  test("appends the library's labels and floor to each row of a pipe", () => {
    const text = output(
      ["scan", "-", ...options, "--width", "8"],
      `bin,power\n${power.reduce((all, x, i) => `${all}b${i},${x}\n`, "")}`,
    );
    const expected = found({ width: 8 });
    expect(text).toMatch(/^bin,power,signal,lfdr,q_value,floor\n/);
    expect([2, 3, 4, 5].map((j) => column(text, j))).toEqual(
      [expected.classify({ fdr: 0.05 }), expected.lfdr(), expected.qValues(), expected.floor].map((cells) => [
        ...cells,
      ]),
    );
  });

  test("takes a grid from a .npy array in either order, a table of numbers, or a column and a shape", () => {
    write("c.npy", npy(power));
    write(
      "f.npy",
      npy(
        power.map((_, k) => power[(k % rows) * columns + Math.floor(k / rows)]),
        "True ",
      ),
    );
    write(
      "grid.txt",
      Array.from({ length: rows }, (_, i) => power.subarray(i * columns, (i + 1) * columns).join(" ")).join("\n"),
    );
    write("flat.f64", power);
    const shape = ["--shape", `${rows}x${columns}`];
    const [first, ...others] = [["c.npy"], ["f.npy"], ["grid.txt", ...shape], ["flat.f64", ...shape]].map((file) =>
      output(["scan", ...file, ...options]),
    );
    expect(column(first, 4)).toEqual([...image().floor]);
    expect(others.map((text) => text === first)).toEqual([true, true, true]);
    output(["scan", "c.npy", ...options, "--field", "floor", "--out", "floor.npy", "--report", "scan.html"]);
    expect(read("floor.npy", null).equals(npy(image().floor))).toBe(true);
    expect(read("scan.html")).toContain("<svg");
  });

  test("lists the events as CSV or as JSON lines", () => {
    write("c.npy", npy(power));
    const events = image().events({ fdr: 0.05 });
    const text = output(["scan", "c.npy", ...options, "--events"]);
    expect(text).toMatch(/^from_row,from_column,to_row,to_column,peak_row,peak_column,size,value,floor,q_value\n\d/);
    expect(column(text, 7)).toEqual(events.map(({ peak }) => power[peak[0] * columns + peak[1]]));
    const [line] = output(["scan", "c.npy", ...options, "--events", "--out-format", "jsonl"]).split("\n");
    expect(JSON.parse(line)).toMatchObject({ from: events[0].from, size: events[0].size, q_value: events[0].qValue });
  });

  test("takes decibels, and a known floor from a file", () => {
    const [decibels, floor] = [power, found().floor].map((cells) => cells.map((x) => 10 * Math.log10(x)));
    write("floor.txt", floor.join("\n"));
    const text = output(["scan", "-", ...options, "--decibels", "--floor", "floor.txt"], `db\n${decibels.join("\n")}`);
    expect(column(text, 2)).toEqual([...scan(decibels, { noise: exponential(), decibels: true, floor }).lfdr()]);
  });

  test("refuses an array past its limit from the header alone", () => {
    write("huge.npy", npyHeader("<f4", 1e4, 1e4));
    expect(run(["scan", "huge.npy", ...options]).stderr).toContain("50 million cells at most");
  });
});

describe("nothing is lost", () => {
  test("to --out naming the input by another name", () => {
    linkSync(join(folder, "a.csv"), join(folder, "same.csv"));
    expect(run(["fit", "a.csv", ...UNIT, "--out", "same.csv"]).stderr).toContain('--out is the input "a.csv"');
    expect(read("same.csv")).toBe(table);
  });

  test("to a bad cell late in the input", () => {
    write("out.csv", "precious");
    const { status, stderr } = run(["classify", "-", "-m", "model.json", "-o", "out.csv"], `${table}x,1.2.3\n`);
    expect([status, read("out.csv"), leftOver()]).toEqual([1, "precious", []]);
    expect(stderr).toContain('standard input, line 5002: "1.2.3"');
  });

  test("to Ctrl-C", async () => {
    write("out.csv", "precious");
    const child = spawn(process.execPath, [MAIN, "classify", "-", "-m", "model.json", "-o", "out.csv"], settings);
    child.stdin.on("error", () => {}).write(table);
    while (leftOver().length === 0 && child.exitCode === null) await setTimeout(10);
    child.kill("SIGINT");
    expect([(await once(child, "exit"))[1], read("out.csv"), leftOver()]).toEqual(["SIGINT", "precious", []]);
  });

  const shell = (script, args) =>
    spawnSync("bash", ["-c", script, "-", process.execPath, MAIN, ...args], { ...settings, encoding: "utf8" });

  test.runIf(process.platform !== "win32").each(["classify", "summarize"])("to a short write by %s", (command) => {
    write("few.txt", values.slice(0, 100).join("\n"));
    const { status, stderr } = shell('ulimit -f 1; exec "$@" > cut', [command, "few.txt", ...UNIT]);
    expect([status, stderr]).toEqual([1, "nullsift: cannot write to standard output: file too large\n"]);
  });

  test.runIf(existsSync("/dev/stdout"))("to --out naming a log that is being appended to", () => {
    write("log", "precious\n");
    shell('"$@" >> log', ["summarize", "a.csv", ...UNIT, "--out", "/dev/stdout"]);
    expect(read("log")).toBe(`precious\n${JSON.stringify(model.summary)}\n`);
  });

  test.runIf(existsSync("/dev/full"))("to a full disk in silence", () => {
    const { status, stderr } = run(["classify", "a.csv", ...UNIT, "--out", "/dev/full"]);
    expect([status, stderr]).toEqual([1, "nullsift: cannot write /dev/full: no space left on device\n"]);
  });
});

test("a live pipe gets each row back before it sends the next", async () => {
  const child = spawn(process.execPath, [MAIN, "classify", "-", "-m", "model.json"], settings);
  for (const [value, signal] of [
    [9, 1],
    [0.5, 0],
  ]) {
    child.stdin.write(`${value}\n`);
    expect(String(await once(child.stdout, "data"))).toMatch(new RegExp(`^${value},${signal},`));
  }
  child.stdin.end();
  expect((await once(child, "close"))[0]).toBe(0);
});

test("a labelled file gets new names for its new labels, and says so", () => {
  const { stdout, stderr } = run(["classify", "-", ...UNIT, "-q"], output(["classify", "a.csv", ...UNIT]));
  expect(stdout).toMatch(/^gene,z,signal,lfdr,q_value,signal_2,lfdr_2,q_value_2\n/);
  expect(stderr).toContain("signal_2, lfdr_2, q_value_2");
});

test("JSON lines are written for a name that asks for them, and fit like the table", () => {
  output(["classify", "a.csv", ...UNIT, "--out", "a.ndjson"]);
  expect(JSON.parse(output(["fit", "a.ndjson", ...UNIT, "--json"])).noiseShare).toBe(model.noiseShare);
  expect(run(["classify", "a.ndjson", ...UNIT, "--out", "back.csv"]).stderr).toContain("cannot become .csv");
});

test("a closed pipe ends it quietly", async () => {
  const child = spawn(process.execPath, [MAIN, "classify", "a.csv", ...UNIT], settings);
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  child.stdout.destroy();
  expect([(await once(child, "close"))[0], said]).toEqual([0, ""]);
});

describe("threads", () => {
  const spy = ["--import", 'data:text/javascript,process.on("worker", () => console.error("a worker started"))'];
  const long = new Float64Array(800 * values.length).map((_, i) => values[i % values.length]);

  test("give one thread's summary of many files, and its first error", () => {
    write("long.txt", `${values.join("\n")}\n`.repeat(60));
    const files = Array(36).fill("long.txt");
    const { stdout, stderr } = run(["summarize", ...files, ...UNIT, "--threads", "2"], "", spy);
    expect(stderr).toBe("a worker started\n");
    expect(JSON.parse(stdout)).toEqual(new Summary(noise).add(values, { weights: values.map(() => 36 * 60) }).toJSON());

    write("bad.txt", "1\n2\nx\n");
    write("worse.txt", "1\ny\n2\n");
    const failed = run(["fit", "long.txt", "long.txt", "bad.txt", ...files, "worse.txt", ...UNIT, "--threads", "2"]);
    expect(failed.stderr).toContain("bad.txt, line 3");
  });

  test("give one thread's rows of a large array", () => {
    write("long.npy", Buffer.concat([npyHeader("<f8", long.length / 100, 100), new Uint8Array(long.buffer)]));
    const [one, two] = ["1", "2"].map((count) =>
      run(["classify", "long.npy", "-c", "1", "-qm", "model.json", "--threads", count], "", spy),
    );
    expect([one.stderr, two.stderr]).toEqual(["", "a worker started\n"]);
    expect([two.stdout === one.stdout, one.stdout.split("\n").length]).toEqual([true, long.length / 100 + 2]);
  });

  test("give one thread's summary and rows of one large text file", () => {
    const records = Array.from(values, (z, i) => `${JSON.stringify({ note: "x".repeat(i % 300), z })}\n`);
    write("long.jsonl", records.join("").repeat(40));
    for (const command of [
      ["summarize", ...UNIT],
      ["classify", "-qm", "model.json"],
    ]) {
      const [one, two] = ["1", "2"].map((count) => run([...command, "long.jsonl", "--threads", count], "", spy));
      expect([one.stderr, two.stderr, two.stdout === one.stdout]).toEqual(["", "a worker started\n", true]);
    }
  });

  test("give one thread's summary and rows with a side variable that turns to words late", () => {
    const records = (by) =>
      Array.from(values, (z, i) => `{"note":"${"x".repeat(600)}","g":${by(i)},"z":${z}}\n`).join("");
    write("sided.jsonl", records((i) => levels[i]).repeat(17) + records((i) => (i % 10 ? 1 : '"X"')));
    for (const command of ["summarize", "classify"]) {
      const args = [command, "sided.jsonl", "--by", "g", ...UNIT, "-q", "--threads"];
      const [one, two] = ["1", "2"].map((count) => run([...args, count], "", spy));
      expect([two.stderr.includes("a worker started"), two.status, two.stdout === one.stdout]).toEqual([true, 0, true]);
      expect(one.stdout).toContain('"X"');
    }
  });

  test("do not start for a small job", () => {
    expect(run(["summarize", "a.csv", "a.csv", ...UNIT, "--threads", "8"], "", spy).stderr).toBe("");
  });
});
