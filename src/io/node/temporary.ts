// Temporary files, which must not outlive the process.
import { rmSync } from "node:fs";
import { join } from "node:path";

const paths = new Set<string>();

/** An unused path in `folder`. Open it with the flag "wx", so that nothing planted there is followed. */
export function temporaryPath(folder: string): string {
  const path = join(folder, `.nullsift-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  if (paths.size === 0) process.on("exit", removeTemporaries);
  paths.add(path);
  return path;
}

export function removeTemporary(path: string): void {
  rmSync(path, { force: true });
  paths.delete(path);
  if (paths.size === 0) process.off("exit", removeTemporaries);
}

export function removeTemporaries(): void {
  for (const path of paths) removeTemporary(path);
}
