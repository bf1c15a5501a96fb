import { quote } from "#contract/api/validation-issues.ts";
import { rigFileMessages as messages } from "#contract/messages/rig-files.ts";
import { xmlMessages } from "#contract/messages/xml.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { ImportError } from "../files/import-error.ts";
import { XmlReader } from "../files/xml-reader.ts";

/** No length, angle or count comes near it, and sums of such numbers stay finite in 32 bits. */
const LARGEST = 2 ** 32;

export class XmlElement {
  readonly tag: string;
  readonly attributes: Record<string, string | undefined>;
  readonly children: XmlElement[] = [];
  text = "";
  readonly #entry: string;
  readonly #line: number;

  constructor(tag: string, attributes: Record<string, string>, entry: string, line: number) {
    this.tag = tag;
    this.attributes = attributes;
    this.#entry = entry;
    this.#line = line;
  }

  /** Every element at the end of a path of tags. */
  all(...path: string[]): XmlElement[] {
    const found = this.children.filter(({ tag }) => tag === path[0]);
    return path.length === 1 ? found : found.flatMap((child) => child.all(...path.slice(1)));
  }

  child(tag: string): XmlElement | undefined {
    return this.children.find((child) => child.tag === tag);
  }

  /** An attribute, trimmed. It is empty if it is absent. */
  get(name: string): string {
    return this.attributes[name]?.trim() ?? "";
  }

  number(name: string, fallback: number): number {
    return this.get(name) === "" ? fallback : this.numbers(name, this.get(name), 1)[0];
  }

  /** A list such as `1,2` or `{1,0}{0,1}`. `name` is what an error calls it. */
  numbers(name: string, text: string, count?: number): number[] {
    const numbers = text.match(/[^\s,{}]+/g)?.map(Number) ?? [];
    const isValid = numbers.every((number) => Math.abs(number) <= LARGEST);
    if (!isValid || numbers.length !== (count ?? numbers.length)) throw this.badValue(name, text);
    return numbers;
  }

  badValue(name: string, text = this.get(name)): ImportError {
    return this.error(messages.rigFileBadValue({ name, text: quote(text) }));
  }

  error(reason: CodedMessage, status?: number): ImportError {
    return new ImportError({ entry: this.#entry, line: this.#line }, reason, status);
  }
}

/** The document, whose child is the root. MVR and GDTF refer forwards and backwards by name, so they need a tree. */
export function readXmlTree(source: string, entry: string): XmlElement {
  const reader = new XmlReader(source, entry);
  const open = [new XmlElement("", {}, entry, 1)];
  return reader.read(() => ({
    start(tag, attributes) {
      const element = new XmlElement(tag, attributes, entry, reader.line);
      open[open.length - 1].children.push(element);
      open.push(element);
    },
    end() {
      const element = open.pop();
      if (element) element.text = reader.text;
    },
    finish() {
      if (reader.parent) throw reader.error(xmlMessages.xmlUnclosed({ element: reader.parent }));
      return open[0];
    },
  }));
}

export function byName(elements: XmlElement[]): Map<string, XmlElement> {
  return new Map(elements.map((element) => [element.get("Name"), element]));
}
