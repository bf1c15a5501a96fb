import { quote } from "#contract/api/validation-issues.ts";
import { jsonMessages } from "#contract/messages/json.ts";
import type { MessageParam } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { parseJson } from "./parse-json.ts";

const [QUOTE, BACKSLASH, NEWLINE, COMMA, SPACE] = Buffer.from('"\\\n, ');
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = Buffer.from("{}[]");
const BLANKS = Buffer.from(" \t\r\n");
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const LONGEST_NAME_BYTES = 4096;
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

type Position = { line: number; byte: number };

/** The state of the search for a value's end, which carries over from chunk to chunk. */
interface Scan {
  depth: number;
  isInString: boolean;
  isEscaped: boolean;
  isDone: boolean;
}

/**
 * Walks the outer levels of a JSON text of any size, and hands each inner value whole to `JSON.parse`. Malformed text
 * throws a 400 that says where.
 *
 * CPU time and peak memory for a show document of 198 MB, on Node 20: this takes 3.6 s and 90 MB, @streamparser/json
 * 0.0.26 takes 16 s and 141 MB, and one `JSON.parse` takes 3.8 s and 534 MB, and cannot read over 512 MiB.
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
  async *members(label: MessageParam): AsyncGenerator<string> {
    await this.#open("{", label);
    if (await this.#take("}")) return;
    const seen = new Set<string>();
    do {
      if ((await this.#peek()) !== QUOTE) throw await this.#unexpected(jsonMessages.jsonWantsName());
      const name = String(await this.value(jsonMessages.jsonNameIn({ label }), LONGEST_NAME_BYTES));
      if (seen.has(name)) throw new RequestFailure(400, jsonMessages.jsonMemberTwice({ label, name: quote(name) }));
      seen.add(name);
      if (!(await this.#take(":"))) throw await this.#unexpected(jsonMessages.jsonWantsColon());
      yield name;
    } while (await this.#take(","));
    if (!(await this.#take("}"))) throw await this.#unexpected(jsonMessages.jsonWantsComma({ bracket: "}" }));
  }

  /** The positions in the list that comes next. The caller reads each one's value. */
  async *elements(label: MessageParam): AsyncGenerator<number> {
    await this.#open("[", label);
    if (await this.#take("]")) return;
    let position = 0;
    do yield position++;
    while (await this.#take(","));
    if (!(await this.#take("]"))) throw await this.#unexpected(jsonMessages.jsonWantsComma({ bracket: "]" }));
  }

  /** Throws a 413 if its text is longer than `maxBytes`. */
  async value(label: MessageParam, maxBytes: number): Promise<unknown> {
    await this.#peek();
    const start = this.#position();
    const scan: Scan = { depth: 0, isInString: false, isEscaped: false, isDone: false };
    const parts: Uint8Array[] = [];
    let bytes = 0;
    while (!scan.isDone && (await this.#fill())) {
      const from = this.#at;
      this.#scan(scan);
      parts.push(this.#chunk.subarray(from, this.#at));
      bytes += this.#at - from;
      if (bytes > maxBytes) {
        throw new RequestFailure(413, jsonMessages.jsonValueTooLong({ label, line: start.line, most: maxBytes }));
      }
    }
    if (bytes === 0) throw await this.#unexpected(jsonMessages.jsonWantsValue());
    return parse(parts.length === 1 ? parts[0] : Buffer.concat(parts), start);
  }

  async end(): Promise<void> {
    if ((await this.#peek()) !== undefined) throw await this.#unexpected(jsonMessages.jsonWantsEnd());
  }

  /** Moves to the value's end, or to the chunk's. It only tracks brackets and strings; `JSON.parse` validates. */
  #scan(scan: Scan): void {
    const chunk = this.#chunk;
    let { depth, isInString, isEscaped, isDone } = scan;
    let at = this.#at;
    for (; at < chunk.length && !isDone; at++) {
      const byte = chunk[at];
      if (isInString) {
        if (isEscaped) isEscaped = false;
        else if (byte === BACKSLASH) isEscaped = true;
        else if (byte === QUOTE) {
          isInString = false;
          isDone = depth === 0;
        } else if (byte === NEWLINE) isDone = true;
      } else if (byte === QUOTE) isInString = true;
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
      else if (depth === 0) {
        isDone = byte <= SPACE || byte === COMMA || byte === CLOSE_OBJECT || byte === CLOSE_LIST;
        if (isDone) break;
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) isDone = --depth === 0;
      else if (byte === NEWLINE) this.#line++;
    }
    this.#at = at;
    Object.assign(scan, { depth, isInString, isEscaped, isDone });
  }

  async #open(bracket: "{" | "[", label: MessageParam): Promise<void> {
    if (await this.#take(bracket)) return;
    if ((await this.#peek()) === undefined) throw await this.#unexpected(bracket);
    const message = bracket === "{" ? jsonMessages.jsonNotObject : jsonMessages.jsonNotList;
    throw new RequestFailure(400, message({ label, bracket, ...this.#position() }));
  }

  #position(): Position {
    return { line: this.#line, byte: this.#bytesBefore + this.#at };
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
      // Never a Buffer, so that the scan loop stays monomorphic.
      this.#chunk = new Uint8Array(value.buffer, value.byteOffset, value.length);
      this.#at = 0;
    }
    return true;
  }

  async #unexpected(wanted: MessageParam): Promise<RequestFailure> {
    const byte = await this.#peek();
    const fault =
      byte === undefined
        ? jsonMessages.jsonEndsInstead({ wanted })
        : jsonMessages.jsonFoundInstead({ found: quote(String.fromCharCode(byte)), wanted });
    return new RequestFailure(400, jsonMessages.jsonMalformed({ ...this.#position(), fault }));
  }
}

function parse(bytes: Uint8Array, start: Position): unknown {
  let text: string;
  try {
    text = utf8.decode(bytes);
  } catch {
    throw new RequestFailure(400, jsonMessages.jsonNotUtf8(start));
  }
  return parseJson(text, ({ line, byte, fault }) => {
    const position = { line: start.line + line - 1, byte: start.byte + byte };
    return new RequestFailure(400, jsonMessages.jsonMalformed({ ...position, fault }));
  });
}
