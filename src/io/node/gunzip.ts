import type { Gunzip } from "node:zlib";
import type { Bytes } from "./bytes.js";

/** Small enough that each buffer is dropped before the garbage collector takes it for a lasting one. */
const GUNZIP_BYTES = 2 ** 16;

async function* copies(bytes: Bytes): AsyncGenerator<Buffer, void> {
  for await (const chunk of bytes) {
    for (let at = 0; at < chunk.length; at += GUNZIP_BYTES) yield Buffer.from(chunk.subarray(at, at + GUNZIP_BYTES));
  }
}

/** Unpacks every member. zlib stops at a zero after one, as tapes and block devices pad, so it is started again. */
export async function* gunzip(bytes: Bytes): AsyncGenerator<Uint8Array, void> {
  const { createGunzip } = await import("node:zlib");
  const pieces = copies(bytes);
  const take = async (): Promise<Buffer | undefined> => (await pieces.next()).value ?? undefined;
  let piece: Buffer | undefined = await take();
  /** The bytes that the running zlib stream took before `piece`. */
  let taken = 0;

  async function feed(unzip: Gunzip): Promise<void> {
    for (taken = 0; piece; piece = await take()) {
      await new Promise((written) => unzip.write(piece, written));
      if (unzip.destroyed || unzip.bytesWritten < taken + piece.length) return;
      taken += piece.length;
    }
    unzip.end();
  }

  try {
    while (piece) {
      const unzip = createGunzip({ chunkSize: GUNZIP_BYTES });
      feed(unzip).catch((error) => unzip.destroy(error));
      yield* unzip;
      piece = (piece as Buffer | undefined)?.subarray(unzip.bytesWritten - taken);
      while (piece?.every((byte) => byte === 0)) piece = await take();
      piece = piece?.subarray(piece.findIndex((byte) => byte !== 0));
    }
  } finally {
    pieces.return().catch(() => {}); // Not awaited: a pipe may never give the piece that was asked for.
  }
}
