import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { listColumns, readColumn } from "../../../src/io/table/read.js";
import { bytesOf, chunked, valuesOf } from "./tables.js";

const N = Number.NaN;
const rows = (count, row) => Array.from({ length: count }, (_, i) => `${row(i)}\n`).join("");

describe("a table as people save it gives the clean table's values", () => {
  test.each([
    ["commas", "gene,z\na,1.5\nb,-0.25\nc,3\n"],
    ["a byte-order mark and CRLF", "\ufeffgene,z\r\na,1.5\r\nb,-0.25\r\nc,3\r\n"],
    ["old Mac and mixed line ends, and none at the end", "gene,z\ra,1.5\r\nb,-0.25\nc,3"],
    ["tabs, with commas and spaces in the text", "the gene\tz\na, b 1\t1.5\nb, c 2\t-0.25\nc, d 3\t3\n"],
    ["pipes", "gene|z\na|1.5\nb|-0.25\nc|3\n"],
    ["semicolons and decimal commas", "Gen;Z\na;1,5\nb;-0,25\nc;3\n;\n"],
    ["the same with no header", "a;1,5\nb;-0,25\nc;3\n"],
    ["quoted decimal commas", 'gene,z\na,"1,5"\nb,"-0,25"\nc,3\n'],
    ["a lone column of decimal commas", "z\n1,5\n-0,25\n3,0\n"],
    ["the same with no header", "1,5\n-0,25\n3,0\n"],
    ["aligned columns", "  gene      z\n     a    1.5\n     b\t-0.25  \n     c      3\n"],
    ["spaces and decimal commas", "gene z\na 1,5\nb -0,25\nc 3,0\n"],
    ["R's write.table", '"z"\n"a b" 1.5\n"c d" -0.25\n"e" 3\n'],
    ["R's quotes in a cell", '"z"\n"say \\"a\\" b" 1.5\n"5\\"" -0.25\n"c\\" d" 3\n'],
    ["a cell that ends in a backslash", 'path,z\n"C:\\a\\",1.5\n"b\\""c",-0.25\nc,3\n'],
    ["R's numbered rows", '"z"\n"1"\t1.5\n"2"\t-0.25\n"3"\t3\n'],
    ["R's write.csv", '"","z"\n"1",1.5\n"2",-0.25\n"3",3\n'],
    ["pandas' unnamed series", ",0\n0,1.5\n1,-0.25\n2,3.0\n"],
    ["row numbers with a name", "id,z\n1,1.5\n2,-0.25\n3,3\n"],
    ["NumPy's savetxt", "# z\n1.500000e+00\n-2.500000e-01\n3.000000e+00\n"],
    ["bare numbers", "1.5\n-.25\n+3."],
    ["Fortran's exponents and a typographic minus", "1.5D0\n−2.5d-1\n3\n"],
    ["a title and an empty row", "Results, March\n\ngene,z\na,1.5\nb,-0.25\nc,3\n"],
    ["a title padded by a spreadsheet", "Results,\n,\ngene,z\na,1.5\nb,-0.25\nc,3\n"],
    ["a title straight above a lone column", "My results\nz\n1.5\n-0.25\n3\n"],
    ["a title with stray quotes", '"Pilot" run\ngene,z\na,1.5\nb,-0.25\nc,3\n'],
    ["export details", "Report,Pilot\nRows,3\n\ngene,z\na,1.5\nb,-0.25\nc,3\n"],
    ["Excel's sep= line", "sep=;\ngene;z\na;1.5\nb;-0.25\nc;3\n"],
    ["comments", "## tool 1.2\n# run 3, of 4\n#gene\tz\na\t1.5\n# pause\nb\t-0.25\nc\t3\n"],
    ["a row of units", "gene,z\n,mm\na,1.5\nb,-0.25\nc,3\n"],
    ["dashes for units", "gene,z\n,-\na,1.5\nb,-0.25\nc,3\n"],
    ["row numbers above a total", "id,z\n1.0,1.5\n2.0,-0.25\n3.0,3\nTotal,4.25\n"],
    ["a row of totals", "gene,z\na,1.5\nb,-0.25\nc,3\nTotal,4.25\n"],
    ["empty rows", "\n\ngene,z\n\na,1.5\n  \n,\nb,-0.25\nc,3\n\n\n"],
    ["a delimiter after each row", "gene,z\na,1.5,\nb,-0.25,\nc,3,\n"],
    ["a delimiter after the header", "gene,z,\na,1.5\nb,-0.25\nc,3\n"],
    ["spaces around cells", "gene, z \na, 1.5\nb, -0.25 \nc, 3\n"],
    ["line breaks and quotes in cells", '"the\ngene",z\n"a\r\n1,2",1.5\n"b ""x""",-0.25\n5" c,3\n'],
    ["an address in a cell", 'at,z\n"1 High St,\nLeeds,\nUK",1.5\nb,-0.25\nc,3\n'],
    ["two files end to end", "\ufeffgene,z\na,1.5\n\ufeffgene,z\nb,-0.25\nc,3\n"],
    ["the same with quotes", '\ufeff"g,1","z"\na,1.5\n\ufeff"g,1","z"\nb,-0.25\nc,3\n'],
    ["dates and times beside the values", "when,z\n2024-01-02 10:30,1.5\n2024-01-02 10:31,-0.25\n02.01.2024,3\n"],
  ])("%s", async (_, text) => {
    expect(await valuesOf(text)).toEqual([1.5, -0.25, 3]);
    expect(await valuesOf(text, {}, 1)).toEqual([1.5, -0.25, 3]);
  });
});

test.each([
  ["missing values", "g,z\na,NA\nb,\nc,nan\nd,#N/A\ne,.\nf,1\n", {}, [N, N, N, N, N, 1]],
  ["a missing first value", "NA\n1\n2\n", {}, [N, 1, 2]],
  ["empty cells in a lone column, but not the empty lines after it", 'z\n\n1\n""\r\n \n2\n\n\n', {}, [N, 1, N, N, 2]],
  ["a spreadsheet's missing value in German", "z\n1\n#NV\n2\n", {}, [1, N, 2]],
  ["p-values printed as bounds", "p\n< 2e-16\n0.5\n<0.001\n", {}, [2e-16, 0.5, 0.001]],
  ["the same with decimal commas", "g;p\na;<0,001\nb;0,5\n", {}, [0.001, 0.5]],
  ["a first 0 among other whole numbers", "0\n0.5\n-1\n", {}, [0, 0.5, -1]],
  ["a first 0 that is said to be a value", "0\n0.5\n", { header: 0 }, [0, 0.5]],
  ["quotes as mere characters", 'g\tz\n"a\t1\nb"\t2\n', { quotes: false }, [1, 2]],
  ["the values of a labelled table", "z,signal,lfdr,q_value\n4.5,1,0.01,0.02\n0.5,0,0.9,0.8\n", {}, [4.5, 0.5]],
  ["an empty cell between single spaces", "g z n\na 1 x\nb  y\nc 2 z\n", {}, [1, N, 2]],
  ["infinities", "z\nInf\n-inf\n1e999\n", {}, [Infinity, -Infinity, Infinity]],
  ["thousands commas", 'g,z\na,"1,234.5"\nb,"2,000"\nc,3.5\n', {}, [1234.5, 2000, 3.5]],
  ["thousands points and spaces", "g;z\na;1.234,5\nb;2.000\nc;1\u00a0000,5\n", {}, [1234.5, 2000, 1000.5]],
  ["a mark that another column proves", "a;z\n0,5;1,234\n0,25;2,345\n", { column: "z" }, [1.234, 2.345]],
  ["a stated mark", "z\n1,234\n2,345\n", { decimal: "." }, [1234, 2345]],
  ["the other stated mark", "1,234\n2,345\n", { decimal: "," }, [1.234, 2.345]],
  ["a name in another case", "A,P Value \n7,2\n5,4\n", { column: "p value" }, [2, 4]],
  ["an exact name before another case", "z,Z\n7,2\n5,4\n", { column: "Z" }, [2, 4]],
  ["a position", "7,2\n5,4\n", { column: "2" }, [2, 4]],
  ["a name after R's row names", 'a\tb\n"x"\t1\t2\n"y"\t3\t4\n', { column: "a" }, [1, 3]],
  ["the same with a delimiter after each line", "a\tb\t\nx\t1\t2\t\ny\t3\t4\t\n", { column: "a" }, [1, 3]],
  ["NumPy's commented header", "# a b\n1 2\n3 4\n", { column: "a" }, [1, 3]],
  ["pandas' numbered columns", "0,1\n0.5,1.5\n2.5,3.5\n", { column: "1" }, [1.5, 3.5]],
  ["a year for a name", "g,2019\na,1\nb,2\n", { column: "2019" }, [1, 2]],
  ["group names above the header", "Who,,What,\ng,h,y,z\na,b,1,2\nc,d,3,4\n", { column: 4 }, [2, 4]],
  ["a named header below a title", "Title\nz\n1\n2\n", { column: "z" }, [1, 2]],
  ["a stated header line", "0\n1.5\n2.5\n", { header: 1 }, [1.5, 2.5]],
  ["a stated delimiter", "g:z\na:1\nb:2\n", { delimiter: ":" }, [1, 2]],
  ["a gene called SUM", "g,z\na,1\nb,2\nSUM,7\n", {}, [1, 2, 7]],
  ["a category called total", "g,z\ntotal,1\na,1\nb,2\ntotal,4\n", {}, [1, 1, 2, 4]],
  ["a name that starts with #", "g,z\n#1,1\n#2,2\n", {}, [1, 2]],
  ["no rows", "gene,z\n", { column: "z" }, []],
])("reads %s", async (_, text, options, expected) => {
  expect(await valuesOf(text, options)).toEqual(expected);
  expect(await valuesOf(text, options, 1)).toEqual(expected);
});

test("a column may start with a long run of missing or whole values", async () => {
  expect((await valuesOf(`g,z\n${rows(300, (i) => `g${i},`)}x,1.5\n`)).slice(299)).toEqual([N, 1.5]);
  expect((await valuesOf(`id,z\n${rows(300, (i) => `${i},NA`)}x,1.5\n`)).slice(299)).toEqual([N, 1.5]);
  expect((await valuesOf(`g;z\n${rows(300, (i) => `g${i};7`)}x;1,5\n`)).slice(299)).toEqual([7, 1.5]);
});

test.each([
  ["z\n1\n2\n1.2.3\n", 'a.csv, line 4: "1.2.3" in column "z" is not a number'],
  ["1.2.3\n1\n2\n", 'line 1: "1.2.3" in column 1 is not a number'],
  ["about 1.234\n1\n2\n", 'line 1: "about 1.234"'],
  ["z\noops\n1\n2\n", 'line 2: "oops"'],
  ["z\n1\n\noops\n2\n", 'line 4: "oops"'],
  ["g,z\na,about 3\nb,1\nc,2\n", 'line 2: "about 3"'],
  ["g,z\na,1\nb,0x10\n", 'line 3: "0x10"'],
  ["g,z\na,1\nb,10²\n", 'line 3: "10²"'],
  ["z\n1\n#DIV/0!\n2\n", 'line 3: "#DIV/0!"'],
  ["z\n1\n#WERT!\n2\n", 'line 3: "#WERT!"'],
  ["z\n#¡VALOR!\n1\n2\n", 'line 2: "#¡VALOR!"'],
  ["z,g\n1,a\n#HIÁNYZIK,b\n5,c\n", 'line 3: "#HIÁNYZIK"'],
  ["g,z\n#a,1\n#b,oops\n#c,5\n", 'line 3: "oops"'],
  ["0\n0.5\n1e-05\n1.0\n", "may be a value, or the header that pandas gives"],
  ['g\tz\na\t1\n"b\t2\nc\tNA\nd"\t4\ne\t5\n', "line 3: a quote that closes on line 5"],
  ['z,g\n1,a\n7,"b\n3,c"\n5,e\n', "line 3: a quote that closes on line 4"],
  ['z\t"g\n1\ta\n7\tb"\n5\te\n', "line 1: a quote that closes on line 3"],
  ["n,z\n7,5%\n3,6%\n", 'choose a column from "n", "z"'],
  ['g,z\n"a\nb",1\nc,x\nd,2\n', 'line 4: "x"'],
  ["g,z\na,1\nb\nc,2\n", 'line 3: "b" has 1 cell, not 2'],
  ["g,z\na,1,5\nb,2,5\n", 'line 2: "a,1,5" has 3 cells, not 2'],
  ["g;z\na;1,5\nb;2,5\nc;3.5\n", `line 4: "3.5" in column "z" does not use the column's decimal mark`],
  ["g;z\na;1,234\nb;2,345\n", "may hold a decimal mark or a thousands separator"],
  ["g;z\na;1,5\nb;2.345\n", 'line 3: "2.345" in column "z" may hold a decimal mark'],
  ["5,5\n2,25\n7,5\n", "if the commas are decimal commas"],
  ['g,z\na,1\n"b,2\nc,3\n', "line 3: a quote is not closed"],
  ['g,z\na,1\n"b,2\n"c",3\n', "line 3: a quoted cell goes on"],
  [" \n\n", "a.csv: is empty"],
  [Buffer.from("\ufeffg,z\na,1\n", "utf16le"), "is UTF-16 or binary"],
])("refuses %j by its cause", async (text, message) => {
  const error = await valuesOf(text, { name: "a.csv" }).catch((thrown) => thrown);
  expect([error.message, error.code]).toEqual([expect.stringContaining(message), expect.stringMatching(/^[a-z-]+$/)]);
});

test("a column that is absent or named twice is refused", async () => {
  await expect(valuesOf("a,b\n1,2\n", { column: "c" })).rejects.toThrow('no column "c"; the columns are "a", "b"');
  await expect(valuesOf("a,b,\nx,1,2\ny,3,4\n", { column: "b" })).rejects.toThrow("one place to the left");
  await expect(valuesOf("a,a\n1,2\n", { column: "a" })).rejects.toThrow('columns 1 and 2 are each named "a"');
  await expect(valuesOf("a\n1\n", { colum: "a" })).rejects.toThrow('unknown option "colum"');
});

test("an endless line or quote is refused at the limit", async () => {
  function* endless(start, piece) {
    yield bytesOf(start);
    for (const bytes = bytesOf(piece.repeat(9999)); ; ) yield bytes;
  }
  await expect(listColumns(endless("z\n1\n", "1"))).rejects.toThrow("line 3: is longer than the limit of 1 MiB");
  const drain = async (chunks) => {
    for await (const _ of chunks);
  };
  await expect(drain(readColumn(endless('z\n1\n"', "1\n")))).rejects.toThrow("line 3: a quote is not closed within");
});

test("listColumns says what each column holds, and cancels the stream", async () => {
  let cancelled = false;
  const stream = new ReadableStream({
    start: (controller) => controller.enqueue(bytesOf(`,gene,z,note\n${rows(500, (i) => `${i},g${i},0.${i},`)}`)),
    cancel: () => {
      cancelled = true;
    },
  });
  expect(await listColumns(stream)).toEqual([
    { name: "", position: 1, kind: "index" },
    { name: "gene", position: 2, kind: "text" },
    { name: "z", position: 3, kind: "numbers" },
    { name: "note", position: 4, kind: "empty" },
  ]);
  expect(cancelled).toBe(true);
});

test("weights come from their column, which is then no candidate for the values", async () => {
  const { value } = await readColumn(chunked("n,z\n7,1.5\n3,2.5\n"), { weights: "n" }).next();
  expect([[...value.values], [...value.weights]]).toEqual([
    [1.5, 2.5],
    [7, 3],
  ]);
});

test("any doubles survive any dialect, any text beside them and any chunking", async () => {
  const dialect = fc.constantFrom([",", "."], [";", ","], [";", "."], ["\t", "."], ["\t", ","], [" ", "."]);
  const text = fc.string({ unit: fc.constantFrom(...'ab ,;\t"\n\ré漢'), maxLength: 6 });
  const row = fc.tuple(
    text,
    fc.double({ noNaN: true }).map((x) => x + 0),
  );
  const lineEnd = fc.constantFrom("\n", "\r\n", "\r");
  await fc.assert(
    fc.asyncProperty(
      dialect,
      fc.array(row, { maxLength: 30 }),
      lineEnd,
      fc.integer({ min: 1, max: 99 }),
      async ([delimiter, mark], some, end, size) => {
        const all = [["", 0.5], ...some];
        const lines = all.map(
          ([name, x]) => `"g${name.replaceAll('"', '""')}"${delimiter}${String(x).replace(".", mark)}`,
        );
        expect(await valuesOf([`gene${delimiter}z`, ...lines].join(end), { column: "z" }, size)).toEqual(
          all.map(([, x]) => x),
        );
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
