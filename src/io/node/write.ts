// Writes a file whole or not at all: into a temporary file beside it, which is then renamed over it.
import { constants, createWriteStream, fstatSync, write, writev } from "node:fs";
import { access, chmod, readlink, realpath, rename, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { fault, show } from "../../check.js";
import { checkPath, naming } from "./errors.js";
import { extensionOf } from "./input.js";
import { removeTemporary, temporaryPath } from "./temporary.js";

export type Content = string | Uint8Array | AsyncIterable<Uint8Array>;

/** Enough to keep the disk busy while the next chunk is made. */
const BUFFERED_BYTES = 2 ** 20;

/** The folders in which a process's open files have names. /dev/stdout is a link into one. */
const DESCRIPTOR = new RegExp(`^(?:/dev|/proc/${process.pid})/fd/(\\d+)$`);

/** The file that a chain of symbolic links ends at, whether or not it exists yet. */
async function follow(path: string): Promise<string> {
  const folder = await realpath(dirname(path));
  const here = resolve(folder, basename(path));
  const link = DESCRIPTOR.test(here) ? undefined : await readlink(path).catch(() => undefined);
  return link === undefined ? here : follow(resolve(folder, link));
}

interface Destination {
  target: string;
  /** A device, a pipe or an open file is written as it is, not replaced. */
  direct: boolean;
  /** The descriptor of a file that the shell has opened, perhaps to append to it. */
  fd?: number;
  mode?: number;
}

/** Where `path` leads, once it is known that it can be written. */
export async function checkWritable(path: string): Promise<Destination> {
  try {
    const old = await stat(path).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
    if (old?.isDirectory()) throw fault(Error, "file-access", `cannot write ${path}: it is a folder`);
    const target = await follow(path);
    const fd = DESCRIPTOR.exec(target)?.[1];
    if (fd) return { target, direct: true, fd: Number(fd) };
    if (old && !old.isFile()) return { target: path, direct: true };
    await access(dirname(target), constants.W_OK);
    if (old) await access(target, constants.W_OK);
    return { target, direct: false, mode: old?.mode };
  } catch (error) {
    throw naming(`cannot write ${path}`, error);
  }
}

const isWhole = (content: Content): content is string | Uint8Array =>
  typeof content === "string" || content instanceof Uint8Array;

const chunksOf = (content: Content): Iterable<string | Uint8Array> | AsyncIterable<Uint8Array> =>
  isWhole(content) ? [content] : content;

/** Writes to a descriptor and leaves it open. To a file, `process.stdout` would take a short write for a whole one. */
export async function writeOpen(fd: number, content: Content): Promise<void> {
  const stats = fstatSync(fd);
  const standard = fd === 1 ? process.stdout : fd === 2 ? process.stderr : undefined;
  if (standard && !stats.isFile() && !stats.isBlockDevice())
    return pipeline(chunksOf(content), standard, { end: false });
  await pipeline(
    chunksOf(content),
    createWriteStream("", { fd, fs: { write, writev, close: leaveOpen }, highWaterMark: BUFFERED_BYTES }),
  );
}

const leaveOpen = (_fd: number, done: () => void): void => done();

async function* gzipped(content: Content): AsyncGenerator<Uint8Array> {
  const gzip = (await import("node:zlib")).createGzip();
  pipeline(chunksOf(content), gzip).catch(() => {}); // The iterator throws it.
  yield* gzip;
}

async function writeFile({ target, direct, mode }: Destination, content: Content): Promise<void> {
  const temporary = direct ? undefined : temporaryPath(dirname(target));
  const settings = temporary ? { flags: "wx", flush: true, mode } : {};
  const file = createWriteStream(temporary ?? target, { ...settings, highWaterMark: BUFFERED_BYTES });
  const closed = new Promise<void>((done) => file.once("close", done));
  try {
    await pipeline(chunksOf(content), file);
    if (temporary && mode !== undefined) await chmod(temporary, mode);
    if (temporary) await rename(temporary, target);
  } finally {
    // An early failure can come before the file has been created.
    file.destroy();
    await closed;
    if (temporary) removeTemporary(temporary);
  }
}

/** Writes a file, gzipped if its name ends in .gz. If anything fails, the old file stays as it was. */
export async function writeWhole(path: string, content: Content): Promise<void> {
  checkPath(path);
  if (!isWhole(content) && !(Symbol.asyncIterator in Object(content))) {
    const expected = "text, bytes or an async iterable of bytes";
    throw fault(TypeError, "invalid-argument", `writeWhole: expected ${expected}, got ${show(content)}`);
  }
  const destination = await checkWritable(path);
  const bytes = extensionOf(path).gzip ? gzipped(content) : content;
  try {
    await (destination.fd === undefined ? writeFile(destination, bytes) : writeOpen(destination.fd, bytes));
  } catch (error) {
    throw naming(`cannot write ${path}`, error);
  }
}
