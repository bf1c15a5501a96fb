import { quote } from "#contract/api/validation-issues.ts";
import { gpsLogMessages } from "#contract/messages/gps-logs.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { XmlReader } from "../files/xml-reader.ts";
import { checkPointCount, decimalOf, type Fix } from "./fixes.ts";
import { TimeReader } from "./time-reader.ts";

/** Parses the numbers, times and KML coordinates of one XML log. An empty value is NaN, and a bad one throws. */
export class XmlValues {
  readonly #xml: XmlReader;
  readonly #times = new TimeReader();
  #pointCount = 0;

  constructor(xml: XmlReader) {
    this.#xml = xml;
  }

  number(text: string, refusal: (params: { text: string }) => CodedMessage): number {
    const value = decimalOf(text);
    if (value === undefined) throw this.#xml.error(refusal({ text: quote(text) }));
    return value;
  }

  /** Of the current element. */
  heightM(): number {
    return this.number(this.#xml.text, gpsLogMessages.gpsBadHeight);
  }

  /** Of the current element. */
  timeS(): number {
    const { text } = this.#xml;
    const timeS = text === "" ? Number.NaN : this.#times.read(text);
    if (timeS === undefined) throw this.#xml.error(gpsLogMessages.gpsBadTime({ text: quote(text) }));
    return timeS;
  }

  /** The tuples of a `<coordinates>`. They are matched one by one, since one element may hold the whole file. */
  fixes(text = this.#xml.text): Fix[] {
    const fixes: Fix[] = [];
    let line = this.#xml.textLine;
    for (const [token] of text.matchAll(/\n|[^\s,]*(?:[^\S\n]{0,9},[^\S\n]{0,9}[^\s,]*){1,9}|[^\s,]+/g)) {
      if (token === "\n") line++;
      else fixes.push(this.fix(token.replace(/\s+/g, "").replace(/,$/, "").split(","), line));
    }
    return fixes;
  }

  /** From longitude, latitude and height. An empty `<gx:coord>` is a time without a position. */
  fix(cells: string[], line: number): Fix {
    this.countPoint();
    const numbers = cells.map((cell) => (cell === "" ? Number.NaN : Number(cell)));
    if (cells.join("") !== "" && (cells.length < 2 || cells.length > 3 || !numbers.every(Number.isFinite))) {
      throw this.#xml.error(gpsLogMessages.kmlTrackBadPoint({ text: quote(cells.join(",")) }), line);
    }
    const [longitude, latitude = Number.NaN, altitudeM = Number.NaN] = numbers;
    return { latitude, longitude, altitudeM, timeS: Number.NaN, line };
  }

  /** Throws a 413 once the file has too many. */
  countPoint(): void {
    checkPointCount(++this.#pointCount, this.#xml.entry);
  }

  /** Call it at the end of the file. */
  warnings(): CodedMessage[] {
    return this.#xml.parent === undefined ? [] : [gpsLogMessages.gpsLogCutShort()];
  }
}
