// Errors about files, each with its code.
import { fault, show } from "../../check.js";

export function checkPath(path: unknown): void {
  if (typeof path === "string" && !path.includes("\0")) return;
  throw fault(TypeError, "invalid-argument", `expected the path of a file, as a string, got ${show(path)}`);
}

/** A system error as "a.csv: no such file or directory", with the original as its `cause`. Any other is left as it is. */
export function naming(name: string, error: unknown): unknown {
  const { code, errno, message } = error as NodeJS.ErrnoException;
  if (errno === undefined) return error;
  if (code?.startsWith("Z_")) {
    return fault(Error, "damaged-data", `${name}: the gzip data is cut short or damaged (${message})`, error);
  }
  // Node writes "ENOENT: no such file or directory, open 'a.csv'".
  return fault(Error, "file-access", `${name}: ${/^[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message}`, error);
}
