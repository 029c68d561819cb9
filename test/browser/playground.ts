// The built playground, and what a user does with it.
import { readFileSync } from "node:fs";
import { build } from "vite";

export const buildPlayground = (outDir) => build({ root: "examples/playground", build: { outDir }, logLevel: "error" });

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
export const PHONE = { viewport: { width: 320, height: 640 } };

export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
  await settled(page);
}

export async function press(page, name) {
  await page.getByRole("button", { name }).click();
  await settled(page);
}

export async function drop(page, name, content, target = "main") {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.dispatchEvent(target, "drop", { dataTransfer });
  await settled(page);
}

export const settled = (page) =>
  page.waitForSelector("#result[aria-busy=false]", { state: "attached", timeout: 100_000 });

export async function choose(page, choices) {
  for (const [name, value] of Object.entries(choices)) await page.selectOption(`[name=${name}]`, value);
  await settled(page);
}

export async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name, exact: true }).click(),
  ]);
  return readFileSync(await file.path(), "utf8");
}
