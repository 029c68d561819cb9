// A file or pipe as a stream of bytes: its format found, and gzip undone.
import { createReadStream, type Stats } from "node:fs";
import { type FileHandle, open, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { extname } from "node:path";
import { checkChoice, fault } from "../../check.js";
import { type Bytes, headOf, peek, readRange } from "./bytes.js";
import { checkPath, naming } from "./errors.js";
import { gunzip } from "./gunzip.js";
import { removeTemporary, temporaryPath } from "./temporary.js";

export const FORMATS = ["text", "npy", "parquet", "f64", "f32", "i16"] as const;
export type Format = (typeof FORMATS)[number];

/** A file as it was when it was first opened. */
export interface FileStamp extends Pick<Stats, "size" | "ino" | "mtimeMs"> {
  path: string;
}

export interface Input {
  name: string;
  format: Format;
  gzip: boolean;
  /** Set for a regular file, which unlike a pipe can be read again, and at any offset unless it is gzipped. */
  file?: FileStamp;
  /** A pipe that gave nothing, such as a cluster's empty partition. */
  empty?: boolean;
  bytes(start?: number, end?: number): Bytes;
  /** Is told of each run of bytes read from the file or pipe. */
  onRead?(bytes: number): void;
}

export type FileInput = Input & Required<Pick<Input, "file">>;

export interface InputOptions {
  /** By default, what the extension or the first bytes say, and else text. */
  format?: Format;
  /** What messages call the file. */
  name?: string;
}

/** NumPy's names for the raw formats. */
export const RAW_TYPES: Partial<Record<Format, string>> = { f64: "<f8", f32: "<f4", i16: "<i2" };
const SIGNATURE_BYTES = 6;
const GZIP = "\x1f\x8b\x08";
const SIGNATURES: [string, Format][] = [
  ["\x93NUMPY", "npy"],
  ["PAR1\x15", "parquet"],
];
/** Formats that would otherwise be refused only as "not a text table". */
const FOREIGN: [string, string][] = [
  ["PK\x03\x04", "a zip archive (.zip, .xlsx, .npz); unpack it, or save it as CSV"],
  ["\x89HDF", "an HDF5 file; save its values as .npy"],
  ["\x28\xb5\x2f\xfd", "compressed with zstd; pipe it in unpacked"],
  ["\xfd7zXZ", "compressed with xz; pipe it in unpacked"],
];

/** The extension that names the format, in lower case, and whether .gz follows it. */
export function extensionOf(path: string): { extension: string; gzip: boolean } {
  const plain = path.replace(/\.b?gz$/i, "");
  return { extension: extname(plain).slice(1).toLowerCase(), gzip: plain !== path };
}

async function* watched(input: Input, bytes: Bytes, counted = true): AsyncGenerator<Uint8Array, void> {
  try {
    for await (const chunk of bytes) {
      if (counted) input.onRead?.(chunk.length);
      yield chunk;
    }
  } catch (error) {
    throw naming(input.name, error);
  }
}

/** Yields what `read` does. Every pass must see the same file, or rows would get the labels of another's fit. */
export async function* withFile<Item>(
  { name, file }: FileInput,
  read: (handle: FileHandle) => AsyncIterable<Item>,
): AsyncGenerator<Item, void> {
  const handle = await open(file.path).catch((error) => Promise.reject(naming(name, error)));
  async function check(): Promise<void> {
    const { size, ino, mtimeMs } = await handle.stat();
    if (size === file.size && ino === file.ino && mtimeMs === file.mtimeMs) return;
    throw fault(Error, "file-access", `${name}: changed while it was being read; work on a copy, or pipe it in`);
  }
  try {
    await check();
    yield* read(handle);
    await check();
  } finally {
    await handle.close();
  }
}

/** What it takes to read a file again, on any thread. */
export type Opened = Pick<FileInput, "name" | "format" | "gzip" | "file">;

export function reopen({ name, format, gzip, file }: Opened, onRead?: Input["onRead"]): FileInput {
  const plain = (start = 0, end = file.size): Bytes =>
    watched(
      input,
      withFile(input, (handle) => readRange(handle, start, end)),
    );
  const input: FileInput = {
    name,
    format,
    gzip,
    file,
    onRead,
    bytes: gzip ? () => watched(input, gunzip(plain()), false) : plain,
  };
  return input;
}

const fileInput = (name: string, format: Format, path: string, { size, ino, mtimeMs }: Stats): FileInput =>
  reopen({ name, format, gzip: false, file: { path, size, ino, mtimeMs } });

async function plainInput(path: string, name: string): Promise<Input> {
  const stats = path === "-" ? undefined : await stat(path).catch((error) => Promise.reject(naming(name, error)));
  if (stats?.isDirectory()) throw fault(Error, "file-access", `${name}: is a folder; name the files in it`);
  if (stats?.isFile() && stats.size === 0) throw fault(RangeError, "too-few-values", `${name}: is empty`);
  if (stats?.isFile()) return fileInput(name, "text", path, stats);
  const bytes = (): Bytes => watched(input, stats ? createReadStream(path) : process.stdin);
  const input: Input = { name, format: "text", gzip: false, bytes };
  return input;
}

/** The input's first bytes as Latin-1. A pipe gives them again when it is read. */
async function signatureOf(input: Input): Promise<string> {
  if (input.file)
    return (await headOf(input.bytes(0, SIGNATURE_BYTES), SIGNATURE_BYTES)).toString("latin1", 0, SIGNATURE_BYTES);
  // No signature has a line feed, and a live pipe's first line may be short.
  const { head, rest } = await peek(input.bytes(), SIGNATURE_BYTES, (start) => start.includes("\n"));
  input.bytes = () => rest();
  return head.toString("latin1", 0, SIGNATURE_BYTES);
}

/** Opens a path, or standard input for "-". */
export async function openInput(path: string, options: InputOptions = {}): Promise<Input> {
  checkPath(path);
  const { name = path === "-" ? "standard input" : path } = options;
  const { extension, gzip } = extensionOf(path);
  const stated =
    options.format === undefined
      ? FORMATS.slice(1).find((format) => format === extension)
      : checkChoice(name, "format", options.format, FORMATS);
  const raw = stated !== undefined && stated in RAW_TYPES;
  const input = await plainInput(path, name);
  let signature = await signatureOf(input);
  // Raw numbers may start with any bytes, so their file's name must say that they are gzipped.
  if (signature.startsWith(GZIP) && (gzip || !raw || !input.file)) {
    const packed = input.bytes;
    input.gzip = true;
    input.bytes = () => watched(input, gunzip(packed()), false);
    signature = await signatureOf(input);
  }
  const foreign = !raw && FOREIGN.find(([start]) => signature.startsWith(start));
  if (foreign) throw fault(SyntaxError, "unclear-table", `${name}: is ${foreign[1]}`);
  input.format = stated ?? SIGNATURES.find(([start]) => signature.startsWith(start))?.[1] ?? "text";
  input.empty = !input.file && signature === "";
  return input;
}

/** The same input as a plain file, and a function that removes the copy if one had to be made. */
export async function onDisk(input: Input): Promise<[FileInput, () => void]> {
  if (input.file && !input.gzip) return [input as FileInput, () => {}];
  const path = temporaryPath(tmpdir());
  try {
    await writeFile(path, input.bytes(), { flag: "wx", mode: 0o600 });
    return [fileInput(input.name, input.format, path, await stat(path)), () => removeTemporary(path)];
  } catch (error) {
    removeTemporary(path);
    throw naming(`cannot copy ${input.name} to ${tmpdir()}`, error);
  }
}

export async function openInputs(paths: string | readonly string[], options: InputOptions): Promise<Input[]> {
  const inputs: Input[] = [];
  for (const path of [paths].flat()) inputs.push(await openInput(path, options));
  return inputs;
}
