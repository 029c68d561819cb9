/** A system error as "a.csv: no such file or directory". Any other error is returned as it is. */
export function naming(name: string, error: unknown): unknown {
  const { code, errno, message } = error as NodeJS.ErrnoException;
  if (errno === undefined) return error;
  // Node writes "ENOENT: no such file or directory, open 'a.csv'".
  const reason = code?.startsWith("Z_")
    ? `the gzip data is cut short or damaged (${message})`
    : (/^[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message);
  return Object.assign(new Error(`${name}: ${reason}`, { cause: error }), { code });
}
