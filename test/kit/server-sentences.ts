// Finds the sentences that lib/ and services/ can send to the console, by reading their source.
import { readdirSync, readFileSync } from "node:fs";
import { parseAst } from "rolldown/parseAst";
import type { ESTree } from "rolldown/utils";

/** Files whose text never reaches the console, or is in both languages already. */
const OTHER_FILES = [
  /\.test\.ts$/,
  /^lib\/(access\/audit-|problems\/|safety\/(report\/|unchecked\/|results\/excuses))/,
  /^lib\/(demo|export|sending|stream)\//,
  /^lib\/bus\/nats-|^lib\/service\/(ops-server|run-service|sole-claim)|folder-lock|(demo|output)-thread|metrics\.ts$/,
  /\/(headings|log-headings|time-reader|content-policy|tls|first-token|audit-queue|problem-watch|stream-server)\.ts$/,
];
/** Calls, properties and constants that hold a log line, the API's reference, a metric's help or a programmer's error. */
const OTHER_PLACES = /(^|[.#])log\.\w+$|\.describe$|^(TypeError|route|summary|description|tags|help)$/;
/** Routes, and HTTP headers. */
const PROTOCOL = /^([A-Z]+ [/{]\S*$|Bearer |\w+\/[\w+]+;|attachment;|private,)/;
const PLACEHOLDER = "\0";

type Node = ESTree.Node;
/** The constants that are in sight, by name. */
type Scope = ReadonlyMap<string, Node>;

/**
 * Each sentence or phrase, without its full stop and with `{0}`, `{1}`… for what is put into it, and a file that has it.
 * Choices between texts, and the constants of a file, are written out, so that a translator sees whole sentences.
 */
export function serverSentences(root: string, folders = ["lib", "services"]): Map<string, string> {
  const sentences = new Map<string, string>();
  for (const folder of folders) {
    for (const name of readdirSync(`${root}/${folder}`, { recursive: true, encoding: "utf8" }).sort()) {
      const path = `${folder}/${name.replaceAll("\\", "/")}`;
      if (!path.endsWith(".ts") || OTHER_FILES.some((pattern) => pattern.test(path))) continue;
      for (const text of textsIn(readFileSync(`${root}/${path}`, "utf8"))) {
        for (const sentence of text.split(/\.(?: |$)/)) sentences.set(numbered(sentence), path);
      }
    }
  }
  return sentences;
}

/** A lone word may be a key or a name, so only text with a space must be translated. */
export function isProse(sentence: string): boolean {
  return /[a-z]{2}/.test(sentence) && sentence.includes(" ") && !PROTOCOL.test(sentence);
}

/** Values that touch cannot be told apart, so they are one. Text that starts with a space is added to such a value. */
function numbered(sentence: string): string {
  let count = 0;
  return sentence.replace(new RegExp(`${PLACEHOLDER}+|^(?= )`, "g"), () => `{${count++}}`);
}

function textsIn(source: string): string[] {
  const found = new Map<Node, string[]>();
  const writtenOut = new Set<Node>();

  const wordings = (node: Node, scope: Scope): string[] | undefined => {
    const within = (part: Node): string[] => {
      const meant = (part.type === "Identifier" && scope.get(part.name)) || part;
      const choices = meant.type === "ConditionalExpression" && [meant.consequent, meant.alternate];
      if (choices) return [...new Set(choices.flatMap(within))];
      const texts = wordings(meant, scope);
      if (texts) writtenOut.add(meant);
      return texts ?? [PLACEHOLDER];
    };
    const join = (heads: string[], tails: string[]) => heads.flatMap((head) => tails.map((tail) => head + tail));
    if (node.type === "Literal") return typeof node.value === "string" ? [node.value] : undefined;
    if (node.type === "TemplateLiteral") {
      const [first, ...rest] = node.quasis.map(({ value }) => [value.cooked ?? ""]);
      return node.expressions.reduce((heads, part, i) => join(join(heads, within(part)), rest[i]), first);
    }
    if (node.type !== "BinaryExpression" || node.operator !== "+") return undefined;
    const isText = wordings(node.left, scope) ?? wordings(node.right, scope);
    return isText && join(within(node.left), within(node.right));
  };

  const visit = (node: Node, outer: Scope): void => {
    const label = labelOf(node);
    if (label && OTHER_PLACES.test(source.slice(label.start, label.end))) return;
    const scope = scopeOf(node, outer);
    const texts = wordings(node, scope);
    if (texts) found.set(node, texts);
    for (const child of Object.values(node).flat()) if (child?.type) visit(child, scope);
  };

  visit(parseAst(source, { lang: "ts" }), new Map());
  return [...found].flatMap(([node, texts]) => (writtenOut.has(node) ? [] : texts));
}

function labelOf(node: Node): Node | undefined {
  if ("callee" in node) return node.callee;
  if (node.type === "Property") return node.key;
  return node.type === "VariableDeclarator" ? node.id : undefined;
}

function scopeOf(node: Node, outer: Scope): Scope {
  if (node.type !== "Program" && node.type !== "BlockStatement") return outer;
  const scope = new Map(outer);
  for (const statement of node.body) {
    if (statement.type !== "VariableDeclaration" || statement.kind !== "const") continue;
    for (const { id, init } of statement.declarations) if (id.type === "Identifier" && init) scope.set(id.name, init);
  }
  return scope;
}
