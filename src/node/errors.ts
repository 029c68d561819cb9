import { getSystemErrorMap } from "node:util";

/** A system error as "a.csv: no such file or directory". Any other error is returned as it is. */
export function naming(name: string, error: unknown): unknown {
  const { code, errno, message } = error as NodeJS.ErrnoException;
  if (errno === undefined) return error;
  const reason = code?.startsWith("Z_")
    ? `the gzip data is cut short or damaged (${message})`
    : getSystemErrorMap().get(errno)?.[1];
  return Object.assign(new Error(`${name}: ${reason ?? message}`, { cause: error }), { code });
}
