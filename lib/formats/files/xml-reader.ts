import { SaxesParser } from "saxes";
import { quote } from "#contract/api/validation-issues.ts";
import { xmlMessages } from "#contract/messages/xml.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { ImportError } from "./import-error.ts";

const MAX_DEPTH = 200;

/**
 * The errors of saxes that would misplace data. Others, such as a control character, are tolerated.
 * saxes gives a sentence and no code, so xml-reader.test.ts provokes each of these.
 */
const FATAL = {
  nesting: /^unexpected close tag/,
  extraEnd: /^unmatched closing tag: (.*)\.$/,
  tag: /character in (tag name|attribute name|closing tag)|^incorrect syntax/,
};
/** For `escapeStrayMarkup`: CDATA, even if damaged; a comment; a description's tags; an `&` or `<` that begins nothing. */
const MARKUP =
  /<!\[CDATA\[.*?(?:\]\]>|$)|<!\[|<!--.*?(?:-->|$)|<\/?(?:\w+:)?desc(?:ription)?(?:\s[^<>]*)?>|&(?!#?\w{1,32};)|<(?=[\s\d=])/gs;

/** Element names come without their namespace prefix, which many files never declare. */
export interface XmlVisitor<Result> {
  start?(name: string, attributes: Record<string, string>): void;
  end(name: string): void;
  finish(): Result;
}

/** Streams a document through saxes to a visitor, with no tree. Entities that a file declares are never expanded. */
export class XmlReader {
  /** What messages call the file. */
  readonly entry: string;
  readonly #source: string;
  readonly #parser = new SaxesParser();
  readonly #open: string[] = [];
  #text = "";

  constructor(source: string, entry: string) {
    this.#source = escapeStrayMarkup(source);
    this.entry = entry;
  }

  /** The element around the one being visited. In `finish`, it is set only if the file was cut short. */
  get parent(): string | undefined {
    return this.#open.at(-1);
  }

  get line(): number {
    return this.#parser.line;
  }

  /** The text since the previous tag, trimmed. */
  get text(): string {
    return this.#text.trim();
  }

  /** The line on which `text` begins. */
  get textLine(): number {
    const text = this.#text.trimStart();
    let { line } = this;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) line--;
    return line;
  }

  /** `visitorOf` is given the root's name, or "" if there is none. Throws an `ImportError`. */
  read<Result>(visitorOf: (root: string) => XmlVisitor<Result>): Result {
    const parser = this.#parser;
    let visitor: XmlVisitor<Result> | undefined;
    let closed = "";
    // These values may hold markup, as in `<name><b>No-fly</b> zone</name>`, whose text belongs to them.
    let mixedDepth = Infinity;
    const addText = (text: string): void => {
      this.#text += text;
    };
    parser.on("text", addText);
    parser.on("cdata", addText);
    parser.on("opentag", (tag) => {
      const name = tag.name.slice(tag.name.indexOf(":") + 1);
      visitor ??= visitorOf(name);
      visitor.start?.(name, tag.attributes);
      const depth = this.#open.push(name);
      if (depth > MAX_DEPTH) throw this.error(xmlMessages.xmlUnclosed({ element: name }));
      if (depth > mixedDepth) return;
      if (name === "name" || name === "value" || name === "SimpleData") mixedDepth = depth;
      this.#text = "";
    });
    parser.on("closetag", () => {
      closed = this.#open.pop() ?? "";
      if (this.#open.length >= mixedDepth) return;
      visitor?.end(closed);
      mixedDepth = Infinity;
      this.#text = "";
    });
    // Replaces the method, since an "error" handler would have saxes build an Error for every tolerated fault.
    parser.fail = (fault) => {
      if (FATAL.nesting.test(fault)) throw this.error(xmlMessages.xmlUnclosed({ element: closed }));
      const element = FATAL.extraEnd.exec(fault)?.[1];
      if (element) throw this.error(xmlMessages.xmlUnopened({ element }));
      if (!FATAL.tag.test(fault)) return parser;
      const start = this.#source.lastIndexOf("<", parser.position - 2);
      throw this.error(xmlMessages.xmlBadTag({ text: quote(this.#source.slice(start, start + 40)) }));
    };
    parser.write(this.#source);
    // `close` hands over the last text of a file that was cut short, but also resets the line count.
    const { line } = parser;
    parser.close();
    parser.line = line;
    return (visitor ?? visitorOf("")).finish();
  }

  error(cause: CodedMessage, line = this.line): ImportError {
    return new ImportError({ entry: this.entry, line }, cause);
  }
}

/** Real files have bare ampersands, and HTML in their descriptions. A strict parser must get both as text. */
function escapeStrayMarkup(source: string): string {
  let escaped = "";
  let copied = 0;
  let isInDescription = false;
  for (const { 0: markup, index } of source.matchAll(MARKUP)) {
    const before = source.slice(copied, index);
    escaped += isInDescription ? before.replaceAll("<", "&lt;") : before;
    escaped += markup === "&" ? "&amp;" : markup === "<" ? "&lt;" : markup;
    copied = index + markup.length;
    if (/^<[\w/]/.test(markup)) isInDescription = markup[1] !== "/" && !markup.endsWith("/>");
  }
  // A file that is cut short inside a description has nothing more to read.
  return isInDescription ? escaped : escaped + source.slice(copied);
}
