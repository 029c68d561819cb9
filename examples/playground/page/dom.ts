// Short ways to reach and make the page's elements.

export const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export const form: HTMLFormElement = byId("form");

export const field = <Kind = HTMLInputElement>(name: string): Kind => form.elements.namedItem(name) as Kind;

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Hands `blob` to the browser as a download. */
export function save(blob: Blob, name: string): void {
  // The browser reads the address after the click has returned.
  const keepForMs = 60_000;
  const href = URL.createObjectURL(blob);
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), keepForMs);
}
