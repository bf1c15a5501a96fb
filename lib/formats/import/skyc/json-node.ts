// A Skybrush show is one JSON document, any value of which may be a `$ref` to another entry.

import { posix } from "node:path";
import { quote } from "#contract/api/validation-issues.ts";
import { skycMessages } from "#contract/messages/skyc-import.ts";
import type { CodedMessage, MessageParam } from "#core/errors/coded-message.ts";
import { decodeText } from "#core/text/decode-text.ts";
import type { Entry, FileSet } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { parseJsonFile } from "#formats/json/parse-json.ts";

/** Documents that references point into are often shared by all drones, so the last few stay parsed. */
const KEPT_DOCUMENTS = 4;
const LONGEST_CHAIN = 64;

/** A reference to an entry that is not there. */
export class MissingEntry extends ImportError {}

/** A value of the show, with `$ref`s resolved, and with its file and path for error messages. */
export class JsonNode {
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

  /** The value at this path of keys. Where an object on the way is absent, so is the result. */
  async at(...keys: Array<string | number>): Promise<JsonNode> {
    let node: JsonNode = this;
    for (const key of keys) node = await node.child(key, []);
    return node;
  }

  /** `chain` lists the references being resolved, to detect cycles. */
  child(key: string | number, chain: string[]): JsonNode | Promise<JsonNode> {
    const { value } = this;
    if (value !== undefined && !isContainer(value)) throw this.fault(skycMessages.skycNotObject);
    const path = typeof key === "number" ? `${this.#path}[${key}]` : `${this.#path}${this.#path && "."}${key}`;
    const inner = value && Object.hasOwn(value, key) ? value[key] : undefined;
    return new JsonNode(this.#archive, this.entry, path, inner).followed(chain);
  }

  followed(chain: string[]): JsonNode | Promise<JsonNode> {
    const reference = isContainer(this.value) ? this.value.$ref : undefined;
    if (reference === undefined) return this;
    if (typeof reference !== "string") throw this.fault(skycMessages.skycRefNotText);
    return this.#archive.follow(this, reference, chain);
  }

  /** Empty if absent. The elements may still be references. */
  list(): unknown[] {
    if (this.isPresent && !Array.isArray(this.value)) throw this.fault(skycMessages.skycNotList);
    return Array.isArray(this.value) ? this.value : [];
  }

  number(min = -Number.MAX_VALUE, max = Number.MAX_VALUE): number | undefined {
    const { value } = this;
    if (value === undefined) return undefined;
    if (typeof value !== "number") throw this.fault(skycMessages.skycNotNumber);
    if (value < min || value > max) throw this.fault(skycMessages.skycOutOfRange, { value });
    return value;
  }

  /** Unset if blank. */
  text(): string | undefined {
    const { value } = this;
    if (value === undefined) return undefined;
    if (typeof value !== "string" && typeof value !== "number") throw this.fault(skycMessages.skycNotText);
    return String(value).trim() || undefined;
  }

  /** From a referenced entry, or from base64. */
  bytes(): Uint8Array {
    const { value } = this;
    if (value instanceof Uint8Array) return value;
    // Node's decoder skips what it does not know, which would shift every later byte.
    if (typeof value !== "string" || /[^\w+/=\s-]/.test(value)) throw this.fault(skycMessages.skycNotBase64);
    return Buffer.from(value, "base64");
  }

  /** Refuses an object that says it is of a version other than 1. */
  async expectFirstVersion(): Promise<void> {
    const version = await this.at("version");
    if (version.isPresent && version.value !== 1) throw version.fault(skycMessages.skycVersionUnknown);
  }

  /** The entries of its archive that no reference has led to so far. */
  unreadEntries(): Entry[] {
    return [...this.#archive.unread];
  }

  /** A refusal that names this value's file, and gives the message its `path`. */
  fault<Params>(
    message: (params: NoInfer<Params> & { path: MessageParam }) => CodedMessage,
    params = {} as Params,
    status?: number,
  ): ImportError {
    return new ImportError(this, message({ ...params, path: this.#path || skycMessages.skycWholeFile() }), status);
  }
}

/** The show's document. `root` is one of the file set's entries. */
export async function openDocument(fileSet: FileSet, root: Entry): Promise<JsonNode> {
  const document = await readJson(root);
  return new JsonNode(new Archive(fileSet, root, document), root.name, "", document).followed([]);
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

  async follow(from: JsonNode, reference: string, chain: string[]): Promise<JsonNode> {
    // A drone may be called `Drone #1`, and a pointer is empty or begins with a slash.
    const [path, pointer = ""] = reference.split(/#(?=\/|$)(.*)/s);
    const entry = this.#find(from, path);
    this.unread.delete(entry);
    const target = `${entry.name}#${pointer}`;
    if (chain.includes(target) || chain.length === LONGEST_CHAIN) {
      throw from.fault(skycMessages.skycRefLoop, { target: quote(reference) });
    }
    const longer = [...chain, target];
    let node = await new JsonNode(this, entry.name, "", await this.#content(entry, pointer !== "")).followed(longer);
    for (const token of percentDecoded(pointer).match(/(?<=^|\/)[^/]+/g) ?? []) {
      node = await node.child(token.replaceAll("~1", "/").replaceAll("~0", "~"), longer);
    }
    if (!node.isPresent) throw from.fault(skycMessages.skycRefDangling, { target: quote(reference) });
    return node;
  }

  #find(from: JsonNode, path: string): Entry {
    for (const spelling of [path, percentDecoded(path)]) {
      const name = spelling === "" ? from.entry : posix.join(posix.dirname(from.entry), spelling);
      if (/^([/\\]|[a-z][a-z\d+.-]*:[/\\])/i.test(spelling) || /^\.\.([/\\]|$)/.test(name)) {
        throw from.fault(skycMessages.skycRefOutside, { target: quote(path) });
      }
      const entry = this.#entries.get(name.normalize());
      if (entry) return entry;
    }
    throw new MissingEntry(from, skycMessages.skycEntryMissing({ target: quote(path) }));
  }

  async #content(entry: Entry, isWorthKeeping: boolean): Promise<unknown> {
    if (entry === this.#root) return this.#rootDocument;
    if (/\.ya?ml$/i.test(entry.name)) throw new ImportError(entry.name, skycMessages.skycYaml());
    if (!/\.json$/i.test(entry.name)) return entry.read();
    const document = this.#kept.get(entry) ?? readJson(entry);
    if (isWorthKeeping) this.#kept.set(entry, document);
    const [oldest] = this.#kept.keys();
    if (this.#kept.size > KEPT_DOCUMENTS) this.#kept.delete(oldest);
    return document;
  }
}

async function readJson(entry: Entry): Promise<unknown> {
  return parseJsonFile(decodeText(await entry.read(), entry.decoding), entry.name);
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
