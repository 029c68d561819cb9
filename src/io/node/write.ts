// Writes a file whole or not at all: into a temporary file beside it, which is then renamed over it.
import { constants, createWriteStream } from "node:fs";
import { access, chmod, readlink, realpath, rename, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { naming } from "./errors.js";
import { extensionOf } from "./input.js";
import { removeTemporary, temporaryPath } from "./temporary.js";

export type Content = string | Uint8Array | AsyncIterable<Uint8Array>;

/** Enough to keep the disk busy while the next chunk is made. */
const BUFFERED_BYTES = 2 ** 20;

/** The file that a chain of symbolic links ends at, whether or not it exists yet. */
async function follow(path: string): Promise<string> {
  const folder = await realpath(dirname(path));
  const link = await readlink(path).catch(() => undefined);
  return link === undefined ? resolve(folder, basename(path)) : follow(resolve(folder, link));
}

/** Where `path` leads, once it is known that it can be written. A device or a pipe is written `direct`. */
export async function checkWritable(path: string): Promise<{ target: string; direct: boolean; mode?: number }> {
  try {
    const old = await stat(path).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
    if (old?.isDirectory()) throw new Error(`cannot write ${path}: it is a folder`);
    if (old && !old.isFile()) return { target: path, direct: true };
    const target = await follow(path);
    await access(dirname(target), constants.W_OK);
    if (old) await access(target, constants.W_OK);
    return { target, direct: false, mode: old?.mode };
  } catch (error) {
    throw naming(`cannot write ${path}`, error);
  }
}

/** Writes a file, gzipped if its name ends in .gz. If anything fails, the old file stays as it was. */
export async function writeWhole(path: string, content: Content): Promise<void> {
  const { target, direct, mode } = await checkWritable(path);
  const temporary = direct ? undefined : temporaryPath(dirname(target));
  const chunks = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
  const gzip = extensionOf(path).gzip ? (await import("node:zlib")).createGzip() : undefined;
  const settings = temporary ? { flags: "wx", flush: true, mode } : {};
  const file = createWriteStream(temporary ?? target, { ...settings, highWaterMark: BUFFERED_BYTES });
  const closed = new Promise<void>((done) => file.once("close", done));
  try {
    await (gzip ? pipeline(chunks, gzip, file) : pipeline(chunks, file));
    if (temporary && mode !== undefined) await chmod(temporary, mode);
    if (temporary) await rename(temporary, target);
  } catch (error) {
    throw naming(`cannot write ${path}`, error);
  } finally {
    // An early failure can come before the file has been created.
    file.destroy();
    await closed;
    if (temporary) removeTemporary(temporary);
  }
}
