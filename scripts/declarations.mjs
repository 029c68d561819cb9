// Trims the declarations that tsc wrote to those that users see.
// tsc's own stripInternal would also remove an @internal export that another declaration still imports. This removes
// only members, which nothing can import. Exports need no hiding, since users can reach only the entry points.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** An indented comment that says @internal, and the member under it, with any further lines of that member. */
const INTERNAL_MEMBER = /^( +)\/\*\*(?:(?!\*\/)[\s\S])*@internal[\s\S]*?\*\/\n\1(\S.*)\n(?:\1[ }].*\n)*/gm;
const IMPORT = /^import (?:type )?\{(.*)\} from .*\n/gm;
const RELATIVE_PATH = /(?:from |import\()"(\..*?)\.js"/g;

/** A class without any constructor could be made with `new`. */
const withoutMembers = (text) =>
  text.replace(INTERNAL_MEMBER, (_, indent, member) =>
    member.startsWith("constructor(") ? `${indent}protected constructor();\n` : "",
  );

function withoutUnusedImports(text) {
  const words = new Set(text.replace(IMPORT, "").match(/[\w$]+/g));
  const isUsed = (specifier) => words.has(specifier.trim().split(" ").at(-1));
  return text.replace(IMPORT, (line, specifiers) => (specifiers.split(",").some(isUsed) ? line : ""));
}

export function trimDeclarations() {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const reached = new Set(Object.values(exports).flatMap(({ types }) => (types ? join(types) : [])));
  for (const file of reached) {
    const text = withoutUnusedImports(withoutMembers(readFileSync(file, "utf8")));
    writeFileSync(file, text);
    for (const [, path] of text.matchAll(RELATIVE_PATH)) reached.add(join(dirname(file), `${path}.d.ts`));
  }
  for (const name of readdirSync("dist", { recursive: true })) {
    if (name.endsWith(".d.ts") && !reached.has(join("dist", name))) rmSync(join("dist", name));
  }
}
