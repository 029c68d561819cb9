import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

export const fixture = (name) => join("test/fixtures/files", name);

/** A folder that lasts as long as the test file, and a function that writes a file in it. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "nullsift-test-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  function write(name, content) {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }
  return { folder, write };
}
