// Enforces the layers of docs/architecture.md, and that no files and no folders import each other in a circle.
// Imports of types count. Tests are exempt from the order, since nothing imports them.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { parseSync, Visitor } from "rolldown/utils";
import { ROOT } from "./run.js";

const LIB = ["core", "contract", "runtime", "model", "formats", "engines"].map((layer) => `lib/${layer}`);
const VIEWER = ["ui", "session", "scene", "features/*", "app"].map((layer) => `viewer/${layer}`);

/**
 * What each group may import besides itself. The folders that a `*` stands for may not import each other.
 * @type {Record<string, string[]>}
 */
const MAY_IMPORT = {
  proto: [],
  ...Object.fromEntries(LIB.map((layer, index) => [layer, ["proto", ...LIB.slice(0, index)]])),
  client: ["proto", "lib/core", "lib/contract", "lib/model"],
  "services/*": ["proto", ...LIB],
  cli: ["proto", ...LIB, "client", "services/*"],
  ...Object.fromEntries(VIEWER.map((layer, index) => [layer, ["proto", ...LIB, "client", ...VIEWER.slice(0, index)]])),
};

const root = process.argv[2] ?? ROOT;
/** @type {Record<string, string>} */
const aliases = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).imports;

/** @type {(file: string, specifier: string) => string | undefined} */
function resolve(file, specifier) {
  if (specifier.startsWith(".")) return posix.join(posix.dirname(file), specifier);
  const [, name, rest] = /^(#[^/]+)(?:\/(.*))?$/.exec(specifier) ?? [];
  return aliases[rest ? `${name}/*` : name]?.slice(2).replace("*", rest);
}

/** @type {(file: string) => string[]} */
function specifiersOf(file) {
  /** @type {string[]} */
  const found = [];
  /** @type {(node: { source: object | null }) => void} */
  const take = ({ source }) => void (source && "value" in source && found.push(String(source.value)));
  new Visitor({
    ImportDeclaration: take,
    ImportExpression: take,
    TSImportType: take,
    ExportAllDeclaration: take,
    ExportNamedDeclaration: take,
  }).visit(parseSync(file, readFileSync(join(root, file), "utf8")).program);
  return found;
}

/** @type {(file: string) => { rule: string, folder: string } | undefined} */
function groupOf(file) {
  for (const rule of Object.keys(MAY_IMPORT)) {
    const folder = new RegExp(`^${rule.replace("*", "[^/]+")}(?=/)`).exec(file)?.[0];
    if (folder) return { rule, folder };
  }
  return undefined;
}

/**
 * Two files' folders where their paths part. So `a/x/f.ts` importing `b/g.ts` also counts as `a` importing `b`.
 * @type {(from: string, to: string) => [string, string]}
 */
function siblingsOf(from, to) {
  const [a, b] = [from, to].map((file) => file.split("/"));
  const depth = a.findIndex((name, index) => name !== b[index]) + 1;
  return [a.slice(0, depth).join("/"), b.slice(0, depth).join("/")];
}

/**
 * Each circle as the imports that make it.
 * @type {(imports: string[][], nodesOf: (from: string, to: string) => string[]) => string[]}
 */
function circlesOf(imports, nodesOf) {
  /** @type {Map<string, Map<string, string>>} */
  const edges = new Map();
  for (const [file, imported] of imports) {
    const [from, to] = nodesOf(file, imported);
    if (from !== to) edges.set(from, (edges.get(from) ?? new Map()).set(to, `${file} imports ${imported}`));
  }
  /** @type {string[]} */
  const circles = [];
  const done = new Set();
  /** @type {(path: string[], reasons: string[]) => void} */
  const visit = (path, reasons) => {
    const from = path[path.length - 1];
    if (done.has(from)) return;
    for (const [to, reason] of edges.get(from) ?? []) {
      const start = path.indexOf(to);
      if (start < 0) visit([...path, to], [...reasons, reason]);
      else circles.push([`A circle: ${path.slice(start).join(", ")}`, ...reasons.slice(start), reason].join("\n  "));
    }
    done.add(from);
  };
  for (const node of edges.keys()) visit([node], []);
  return circles;
}

const faults = [];
const imports = [];
for (const top of ["lib", "client", "services", "cli", "viewer"]) {
  for (const entry of readdirSync(join(root, top), { recursive: true, encoding: "utf8" })) {
    const file = `${top}/${entry.replaceAll(sep, "/")}`;
    if (!/\.tsx?$/.test(file) || file.endsWith(".config.ts")) continue;
    const specifiers = specifiersOf(file);
    for (const far of specifiers.filter((specifier) => specifier.startsWith("../../../"))) {
      faults.push(`${file} imports ${far}. Use one of the # imports of package.json.`);
    }
    if (file.endsWith(".test.ts")) continue;
    const from = groupOf(file);
    if (!from) faults.push(`${file} is in no layer. Move it into one.`);
    for (const imported of specifiers.flatMap((specifier) => resolve(file, specifier) ?? [])) {
      const to = groupOf(imported);
      const isAllowed = from && to && (from.folder === to.folder || MAY_IMPORT[from.rule].includes(to.rule));
      if (isAllowed) imports.push([file, imported]);
      else if (from)
        faults.push(`${file} imports ${imported}, which ${from.folder} may not. Move what both need down.`);
    }
  }
}
const circles = [
  ...circlesOf(imports, siblingsOf),
  ...circlesOf(imports, (from, to) => [posix.dirname(from), posix.dirname(to)]),
];
for (const fault of new Set([...faults, ...circles])) {
  console.error(fault);
  process.exitCode = 1;
}
