import { quote } from "#contract/api/describe-issue.ts";
import { ImportError } from "../files/import-error.ts";
import { checkPointCount, decimalOf } from "./fixes.ts";
import { TimeReader } from "./time-reader.ts";

const MAX_DEPTH = 200;
const TAG = /<(\/?)(?:[^\s<>/:]+:)?([^\s<>/:]+)(\s[^<>"'/]*(?:(?:"[^"<]*"|'[^'<]*')[^<>"'/]*){0,200}|)(\/?)>/y;
const ASIDES = [
  ["<!--", "-->"],
  ["<![CDATA[", "]]>"],
  ["<?", "?>"],
  ["<!", ">"],
];
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/**
 * Steps through XML's tags without building a tree, which for a long log would cost seconds and many times the file's
 * size. Names are given without their prefix. Entities that a file declares itself are never expanded.
 */
export class XmlCursor {
  /** The current element's name, and whether this is its start or its end. */
  name = "";
  isStart = false;
  readonly #source: string;
  readonly entry: string;
  readonly #open: string[] = [];
  readonly #times = new TimeReader();
  #at = 0;
  #pointCount = 0;
  #attributes = "";
  #isEmptyElement = false;
  #text = "";
  #line = 1;
  #nextLineEnd: number;
  readonly #lineEnd: string;

  constructor(source: string, entry: string) {
    this.#source = source;
    this.entry = entry;
    this.#lineEnd = source.includes("\n") ? "\n" : "\r";
    this.#nextLineEnd = source.indexOf(this.#lineEnd);
  }

  get parent(): string | undefined {
    return this.#open.at(this.isStart ? -2 : -1);
  }

  /** Once `next` has given false: whether elements were left open. */
  get isCutShort(): boolean {
    return this.#open.length > 0;
  }

  /** Of the current tag's end. */
  get line(): number {
    while (this.#nextLineEnd >= 0 && this.#nextLineEnd < this.#at) {
      this.#line++;
      this.#nextLineEnd = this.#source.indexOf(this.#lineEnd, this.#nextLineEnd + 1);
    }
    return this.#line;
  }

  /** What stands between the last tag and this one. */
  get text(): string {
    return this.#text.trim();
  }

  /** Where `text` begins. */
  get textLine(): number {
    const text = this.#text.trimStart();
    let line = this.line;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) line--;
    return line;
  }

  next(): boolean {
    const source = this.#source;
    this.#text = "";
    if (this.#isEmptyElement) return this.#close(this.name);
    for (;;) {
      const start = source.indexOf("<", this.#at);
      this.#text += unescaped(source.slice(this.#at, start < 0 ? undefined : start));
      this.#at = start < 0 ? source.length : start;
      if (start < 0) return false;
      if (source[start + 1] !== "!" && source[start + 1] !== "?") break;
      const [opening, closing] = ASIDES.find(([mark]) => source.startsWith(mark, start)) as string[];
      const end = source.indexOf(closing, start);
      if (end < 0) return false;
      if (closing === "]]>") this.#text += source.slice(start + opening.length, end);
      this.#at = end + closing.length;
    }
    const innermost = this.#open[this.#open.length - 1];
    const end = this.#at + 2 + (innermost?.length ?? 0);
    // Half of all tags are these, and they need no pattern.
    if (source[this.#at + 1] === "/" && source[end] === ">" && source.startsWith(innermost, this.#at + 2)) {
      this.#at = end + 1;
      return this.#close(innermost);
    }
    TAG.lastIndex = this.#at;
    const tag = TAG.exec(source);
    if (!tag) {
      if (!source.includes(">", this.#at)) return false;
      throw this.#malformed(`${quote(source.slice(this.#at, this.#at + 40))} is no tag`);
    }
    this.#at = TAG.lastIndex;
    if (tag[1]) return this.#close(tag[2]);
    this.name = tag[2];
    this.#attributes = tag[3];
    this.isStart = true;
    this.#isEmptyElement = tag[4] !== "";
    if (this.#open.push(this.name) > MAX_DEPTH) throw this.#malformed(`<${this.name}> is not closed`);
    return true;
  }

  /** At an element's start: passes over what it holds, which may be HTML and not XML. */
  skipContent(): void {
    if (this.#isEmptyElement) return;
    const closing = new RegExp(`</([^\\s<>/:]+:)?${this.name}\\s*>`, "g");
    closing.lastIndex = this.#at;
    this.#at = closing.exec(this.#source)?.index ?? this.#source.length;
  }

  /** Of the element that has just started. Empty if it has none. */
  attribute(pattern: RegExp): string {
    return pattern.exec(this.#attributes)?.[1].trim() ?? "";
  }

  /** NaN for an empty text. */
  number(text: string, what: string): number {
    const value = decimalOf(text);
    if (value === undefined) throw this.error(`The ${what} ${quote(text)} is not a number. Write it like 47.3769.`);
    return value;
  }

  /** The text as a time. NaN if there is none. */
  timeS(): number {
    const { text } = this;
    const timeS = text === "" ? Number.NaN : this.#times.read(text);
    if (timeS === undefined) throw this.error(`${quote(text)} is not a time. Write it like 2024-05-17T20:30:00Z.`);
    return timeS;
  }

  /** Throws a 413 once the file has had too many. */
  countPoint(): void {
    checkPointCount(++this.#pointCount, this.entry);
  }

  error(cause: string, line = this.line): ImportError {
    return new ImportError({ entry: this.entry, line }, cause);
  }

  #close(name: string): true {
    const expected = this.#open.pop();
    if (expected !== name)
      throw this.#malformed(expected ? `<${expected}> is not closed` : `</${name}> closes nothing`);
    this.name = name;
    this.isStart = this.#isEmptyElement = false;
    return true;
  }

  #malformed(cause: string): ImportError {
    return this.error(`It is not valid XML: ${cause}. Mend that, or export it again.`);
  }
}

function unescaped(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g, (whole, name, code) => {
    if (name) return ENTITIES[name];
    const point = Number(`0${code}`);
    return point <= 0x10ffff ? String.fromCodePoint(point) : whole;
  });
}
