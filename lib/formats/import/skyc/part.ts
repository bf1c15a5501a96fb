// A Skybrush show is one JSON document, any value of which may be a `$ref` to another entry.

import { posix } from "node:path";
import { quote } from "#contract/api/describe-issue.ts";
import { decodeText } from "#core/text/decode-text.ts";
import type { Entry, FileSet } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { hasRoomToParse, OUT_OF_MEMORY } from "#runtime/threads/memory-limit.ts";

const REMEDY = "Export the show again.";
/** Documents that references point into are often shared by all drones, so the last few stay parsed. */
const KEPT_DOCUMENTS = 4;
const LONGEST_CHAIN = 64;

/** A reference to an entry that is not there. */
export class MissingEntry extends ImportError {}

/** A value of the show, with its references followed, that knows where it stands. */
export class Part {
  /** Unset if the file has none, or null. Bytes if it is an entry that is not JSON. */
  readonly value: unknown;
  readonly entry: string;
  readonly #path: string;
  readonly #archive: Archive;

  constructor(archive: Archive, entry: string, path: string, value: unknown) {
    this.value = value ?? undefined;
    this.entry = entry;
    this.#path = path;
    this.#archive = archive;
  }

  get isPresent(): boolean {
    return this.value !== undefined;
  }

  /** What lies under these keys. Where an object on the way is absent, so is the result. */
  async at(...keys: Array<string | number>): Promise<Part> {
    let part: Part = this;
    for (const key of keys) part = await part.child(key, []);
    return part;
  }

  /** `chain` has the references that are being followed on the way here. */
  child(key: string | number, chain: string[]): Part | Promise<Part> {
    const { value } = this;
    if (value !== undefined && !isContainer(value)) throw this.fault("is not a JSON object");
    const path = typeof key === "number" ? `${this.#path}[${key}]` : `${this.#path}${this.#path && "."}${key}`;
    const inner = value && Object.hasOwn(value, key) ? value[key] : undefined;
    return new Part(this.#archive, this.entry, path, inner).followed(chain);
  }

  followed(chain: string[]): Part | Promise<Part> {
    const reference = isContainer(this.value) ? this.value.$ref : undefined;
    if (reference === undefined) return this;
    if (typeof reference !== "string") throw this.fault("has a $ref that is not text");
    return this.#archive.follow(this, reference, chain);
  }

  /** Empty if absent. The elements may still be references. */
  list(): unknown[] {
    if (this.isPresent && !Array.isArray(this.value)) throw this.fault("is not a list");
    return Array.isArray(this.value) ? this.value : [];
  }

  number(min = -Number.MAX_VALUE, max = Number.MAX_VALUE): number | undefined {
    const { value } = this;
    if (value === undefined) return undefined;
    if (typeof value !== "number") throw this.fault("is not a number");
    if (value < min || value > max) throw this.fault(`is ${value}, which is out of range`);
    return value;
  }

  /** Unset if blank. */
  text(): string | undefined {
    const { value } = this;
    if (value === undefined) return undefined;
    if (typeof value !== "string" && typeof value !== "number") throw this.fault("is not text");
    return String(value).trim() || undefined;
  }

  /** From a referenced entry, or from base64. */
  bytes(): Uint8Array {
    const { value } = this;
    if (value instanceof Uint8Array) return value;
    // Node's decoder skips what it does not know, which would shift every later byte.
    if (typeof value !== "string" || /[^\w+/=\s-]/.test(value)) throw this.fault("is not base64");
    return Buffer.from(value, "base64");
  }

  /** Refuses an object that says it is of a version other than 1. */
  async expectFirstVersion(): Promise<void> {
    const version = await this.at("version");
    if (version.isPresent && version.value !== 1) throw version.fault("is not 1, the only version that can be read");
  }

  /** The entries of its archive that no reference has led to so far. */
  unreadEntries(): Entry[] {
    return [...this.#archive.unread];
  }

  /** `what` continues a sentence whose subject is this part. */
  fault(what: string, remedy = REMEDY, status?: number): ImportError {
    return new ImportError(this, `${this.#path || "It"} ${what}. ${remedy}`, status);
  }
}

/** The show's document. `root` is one of the file set's entries. */
export async function openDocument(fileSet: FileSet, root: Entry): Promise<Part> {
  const document = await parseJson(root);
  return new Part(new Archive(fileSet, root, document), root.name, "", document).followed([]);
}

class Archive {
  readonly unread: Set<Entry>;
  readonly #entries: Map<string, Entry>;
  readonly #root: Entry;
  readonly #rootDocument: unknown;
  readonly #kept = new Map<Entry, Promise<unknown>>();

  constructor(fileSet: FileSet, root: Entry, rootDocument: unknown) {
    this.#entries = new Map(fileSet.entries.map((entry) => [entry.name, entry]));
    this.unread = new Set(fileSet.entries.filter((entry) => entry !== root));
    this.#root = root;
    this.#rootDocument = rootDocument;
  }

  async follow(from: Part, reference: string, chain: string[]): Promise<Part> {
    // A drone may be called `Drone #1`, and a pointer is empty or begins with a slash.
    const [path, pointer = ""] = reference.split(/#(?=\/|$)(.*)/s);
    const entry = this.#find(from, path);
    this.unread.delete(entry);
    const target = `${entry.name}#${pointer}`;
    if (chain.includes(target) || chain.length === LONGEST_CHAIN) {
      throw from.fault(`refers to ${quote(reference)}, and the references from there go round in a loop`);
    }
    const longer = [...chain, target];
    let part = await new Part(this, entry.name, "", await this.#content(entry, pointer !== "")).followed(longer);
    for (const token of percentDecoded(pointer).match(/(?<=^|\/)[^/]+/g) ?? []) {
      part = await part.child(token.replaceAll("~1", "/").replaceAll("~0", "~"), longer);
    }
    if (!part.isPresent) throw from.fault(`refers to ${quote(reference)}, where there is nothing`);
    return part;
  }

  #find(from: Part, path: string): Entry {
    for (const spelling of [path, percentDecoded(path)]) {
      const name = spelling === "" ? from.entry : posix.join(posix.dirname(from.entry), spelling);
      if (/^([/\\]|[a-z][a-z\d+.-]*:[/\\])/i.test(spelling) || /^\.\.([/\\]|$)/.test(name)) {
        throw from.fault(`refers to ${quote(path)}, which is outside the archive`);
      }
      const entry = this.#entries.get(name.normalize());
      if (entry) return entry;
    }
    throw new MissingEntry(from, `It refers to ${quote(path)}, which is missing. Import the whole .skyc file.`);
  }

  async #content(entry: Entry, isWorthKeeping: boolean): Promise<unknown> {
    if (entry === this.#root) return this.#rootDocument;
    if (/\.ya?ml$/i.test(entry.name)) throw new ImportError({ entry: entry.name }, `YAML cannot be read. ${REMEDY}`);
    if (!/\.json$/i.test(entry.name)) return entry.read();
    const document = this.#kept.get(entry) ?? parseJson(entry);
    if (isWorthKeeping) this.#kept.set(entry, document);
    const [oldest] = this.#kept.keys();
    if (this.#kept.size > KEPT_DOCUMENTS) this.#kept.delete(oldest);
    return document;
  }
}

async function parseJson(entry: Entry): Promise<unknown> {
  const text = decodeText(await entry.read(), entry.decoding);
  if (!hasRoomToParse(text)) throw new ImportError({ entry: entry.name }, OUT_OF_MEMORY, 413);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // V8 gives a position for most faults, and quotes the text around the others.
    const [, cause = error.message, position] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(error.message) ?? [];
    const line = position === undefined ? {} : { line: text.slice(0, Number(position)).split("\n").length };
    throw new ImportError({ entry: entry.name, ...line }, `It is not valid JSON (${cause}). ${REMEDY}`);
  }
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !(value instanceof Uint8Array);
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
