import { quote } from "#contract/api/describe-issue.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { hasRoomToParse, OUT_OF_MEMORY } from "#runtime/threads/memory-limit.ts";

const [QUOTE, BACKSLASH, NEWLINE, COMMA, SPACE] = Buffer.from('"\\\n, ');
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = Buffer.from("{}[]");
const BLANKS = Buffer.from(" \t\r\n");
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const LONGEST_NAME_BYTES = 4096;
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** How far the search for a value's end has come. It carries over from chunk to chunk. */
interface Scan {
  depth: number;
  isInText: boolean;
  isEscaped: boolean;
  isDone: boolean;
}

/**
 * Walks the outer levels of a JSON text of any size, and hands each inner value whole to `JSON.parse`, which is
 * several times quicker than a parser written in JavaScript. Malformed text throws a 400 that says where.
 */
export class JsonCursor {
  readonly #chunks: AsyncIterator<Uint8Array>;
  #chunk: Uint8Array = new Uint8Array();
  #at = 0;
  #bytesBefore = 0;
  #line = 1;

  constructor(chunks: AsyncIterator<Uint8Array>) {
    this.#chunks = chunks;
  }

  async skipByteOrderMark(): Promise<void> {
    if ((await this.#peek()) !== BYTE_ORDER_MARK[0]) return;
    for (const byte of BYTE_ORDER_MARK) {
      if ((await this.#peek()) !== byte) throw await this.#unexpected("{");
      this.#at++;
    }
  }

  /** The names of the object that comes next. The caller reads each one's value. */
  async *members(label: string): AsyncGenerator<string> {
    await this.#open("{", label, "an object");
    if (await this.#take("}")) return;
    const seen = new Set<string>();
    do {
      if ((await this.#peek()) !== QUOTE) throw await this.#unexpected("a name in double quotes");
      const name = String(await this.value(`A name in ${label}`, LONGEST_NAME_BYTES));
      if (seen.has(name)) throw new RequestFailure(400, `${label} has ${quote(name)} twice. Keep one.`);
      seen.add(name);
      if (!(await this.#take(":"))) throw await this.#unexpected("a colon");
      yield name;
    } while (await this.#take(","));
    if (!(await this.#take("}"))) throw await this.#unexpected("a comma or }");
  }

  /** The positions in the list that comes next. The caller reads each one's value. */
  async *elements(label: string): AsyncGenerator<number> {
    await this.#open("[", label, "a list");
    if (await this.#take("]")) return;
    let position = 0;
    do yield position++;
    while (await this.#take(","));
    if (!(await this.#take("]"))) throw await this.#unexpected("a comma or ]");
  }

  /** Throws a 413 if its text is longer than `maxBytes`. */
  async value(label: string, maxBytes: number): Promise<unknown> {
    await this.#peek();
    const start = { line: this.#line, byte: this.#bytesBefore + this.#at };
    const scan: Scan = { depth: 0, isInText: false, isEscaped: false, isDone: false };
    const parts: Uint8Array[] = [];
    let bytes = 0;
    while (!scan.isDone && (await this.#fill())) {
      const from = this.#at;
      this.#scan(scan);
      parts.push(this.#chunk.subarray(from, this.#at));
      bytes += this.#at - from;
      if (bytes > maxBytes) {
        const remedy = "Make it smaller, or close a bracket or quote that was left open";
        throw new RequestFailure(413, `${label}, from line ${start.line}, is over ${maxBytes} bytes. ${remedy}.`);
      }
    }
    if (bytes === 0) throw await this.#unexpected("a value");
    return parse(parts.length === 1 ? parts[0] : Buffer.concat(parts), start);
  }

  async end(): Promise<void> {
    if ((await this.#peek()) !== undefined) throw await this.#unexpected("the end");
  }

  /** Moves to the value's end, or to the chunk's. Whether the text between is sound is for `JSON.parse` to say. */
  #scan(scan: Scan): void {
    const chunk = this.#chunk;
    let { depth, isInText, isEscaped, isDone } = scan;
    let at = this.#at;
    for (; at < chunk.length && !isDone; at++) {
      const byte = chunk[at];
      if (isInText) {
        if (isEscaped) isEscaped = false;
        else if (byte === BACKSLASH) isEscaped = true;
        else if (byte === QUOTE) {
          isInText = false;
          isDone = depth === 0;
        } else if (byte === NEWLINE) isDone = true;
      } else if (byte === QUOTE) isInText = true;
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
      else if (depth === 0) {
        isDone = byte <= SPACE || byte === COMMA || byte === CLOSE_OBJECT || byte === CLOSE_LIST;
        if (isDone) break;
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) isDone = --depth === 0;
      else if (byte === NEWLINE) this.#line++;
    }
    this.#at = at;
    Object.assign(scan, { depth, isInText, isEscaped, isDone });
  }

  async #open(bracket: string, label: string, kind: string): Promise<void> {
    if (await this.#take(bracket)) return;
    if ((await this.#peek()) === undefined) throw await this.#unexpected(bracket);
    const where = `line ${this.#line}, byte ${this.#bytesBefore + this.#at}`;
    throw new RequestFailure(
      400,
      `${label} is not ${kind} (${where}). Give ${kind} in JSON, beginning with ${bracket}.`,
    );
  }

  async #take(character: string): Promise<boolean> {
    const isNext = (await this.#peek()) === character.charCodeAt(0);
    if (isNext) this.#at++;
    return isNext;
  }

  /** The next byte that is not blank. Unset at the end. */
  async #peek(): Promise<number | undefined> {
    while (await this.#fill()) {
      for (; this.#at < this.#chunk.length; this.#at++) {
        const byte = this.#chunk[this.#at];
        if (byte > SPACE || !BLANKS.includes(byte)) return byte;
        if (byte === NEWLINE) this.#line++;
      }
    }
    return undefined;
  }

  async #fill(): Promise<boolean> {
    while (this.#at === this.#chunk.length) {
      const { done, value } = await this.#chunks.next();
      if (done) return false;
      this.#bytesBefore += this.#chunk.length;
      // A plain view, so that the scan sees one kind of array whether or not it is given Buffers.
      this.#chunk = new Uint8Array(value.buffer, value.byteOffset, value.length);
      this.#at = 0;
    }
    return true;
  }

  async #unexpected(wanted: string): Promise<RequestFailure> {
    const byte = await this.#peek();
    const found = byte === undefined ? "it ends" : `it has ${quote(String.fromCharCode(byte))}`;
    return malformed(`at line ${this.#line}, byte ${this.#bytesBefore + this.#at}`, `${found} where ${wanted} belongs`);
  }
}

function parse(bytes: Uint8Array, start: { line: number; byte: number }): unknown {
  const inValue = `in the value that begins at line ${start.line}, byte ${start.byte}`;
  let text: string;
  try {
    text = utf8.decode(bytes);
  } catch {
    throw new RequestFailure(400, `The document is not UTF-8 ${inValue}. Save it as UTF-8.`);
  }
  if (!hasRoomToParse(text)) throw new RequestFailure(413, OUT_OF_MEMORY);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // V8 gives a position for most faults, and quotes the text around the others.
    const [, cause, position] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(error.message) ?? [];
    if (position === undefined) throw malformed(inValue, error.message.replace(/ is not valid JSON$/, ""));
    const before = text.slice(0, Number(position));
    const line = start.line + before.length - before.replaceAll("\n", "").length;
    throw malformed(`at line ${line}, byte ${start.byte + Buffer.byteLength(before)}`, cause);
  }
}

function malformed(where: string, cause: string): RequestFailure {
  return new RequestFailure(
    400,
    `The document is not valid JSON ${where}: ${cause}. Mend it there, or export it again.`,
  );
}
