/**
 * Chinese by English, a sentence or phrase each, without the full stop. In the English, `{0}`, `{1}`… stand for what the
 * server puts in. In the Chinese, `{0}` copies that as it is, `{#0}` does so but fits only a number or quoted text, and
 * `{+0}` translates it too, and so is never for users' text.
 */
export type Catalogue = Record<string, string>;

interface Entry {
  /** The English around the placeholders. */
  literals: string[];
  chinese: string;
  /** Like `{0} is {1}`, it would fit much that it was not written for. */
  isLoose: boolean;
}

interface Rendering {
  text: string;
  /** How many characters were copied and not translated. Of the entries that fit, the one that copies least is meant. */
  copied: number;
}

/** `afterValue` is after a value and a space. Only known words show where that value ends, so they must come next. */
type Place = "whole" | "inside" | "afterValue";

/** These bound the work on a message, however odd it is. What lies beyond them stays English. */
const MOST = { characters: 4000, lookUps: 500, cutsAtLiteral: 3, stopsInSentence: 3, remembered: 500 };
/** `Drone 1.csv` in `Drone 1.csv, line 3: …`, which must not be read as words. */
const LEADING_FILE = /^[^":]{1,255}\.[a-z3]\w{1,7}(?=(, line \d+)?: )/i;
const FILE_MARK = "\uFFFC";
const QUOTED = /"(?:[^"\\]|\\.)*"/y;
/** A word, a number or JSON. */
const ONE_VALUE = /^(\S*$|["[{])/;
const NUMBER_OR_QUOTED = /^([-\d.,]+|".*)$/;
/** A space beside a nested text. It parts Chinese from Latin letters and digits, but not from more Chinese. */
const SEAM = "\uFFFA";
const CLOSED_SEAM = /(?<=[\p{Script=Han}”）])\uFFFA(?=[\p{Script=Han}“（])/gu;

/** Puts the server's English messages into Chinese, sentence by sentence. What it does not know stays as it is. */
export class Translator {
  readonly #entries: Entry[];
  /** Panels are redrawn often, with the same messages. */
  readonly #remembered = new Map<string, string>();
  /** What has been looked up for the present message. */
  readonly #phrases = new Map<string, Rendering | undefined>();

  constructor(catalogue: Catalogue) {
    this.#entries = Object.entries(catalogue)
      .map(([english, chinese]) => ({
        literals: english.split(/\{\d\}/),
        chinese: chinese.replace(/ (?=\{\+)|(?<=\{\+\d\}) /g, SEAM),
        isLoose: !/[a-z].*[a-z].*[a-z]/i.test(english),
      }))
      .sort((a, b) => b.literals.join("").length - a.literals.join("").length);
  }

  translate(message: string): string {
    if (message.length > MOST.characters) return message;
    let text = this.#remembered.get(message);
    if (text === undefined) {
      this.#phrases.clear();
      const file = LEADING_FILE.exec(message)?.[0];
      text = this.#sentences(file ? FILE_MARK + message.slice(file.length) : message);
      if (file) text = text.replace(FILE_MARK, () => file);
      if (this.#remembered.size >= MOST.remembered) this.#remembered.clear();
      this.#remembered.set(message, text);
    }
    return text;
  }

  #sentences(message: string): string {
    let text = "";
    for (let start = 0; start < message.length; ) {
      // A full stop may be part of a name, so a sentence that is not known is tried with what follows it.
      const stops = placesOf(". ", message, start, MOST.stopsInSentence);
      const ends = [...stops.map((stop) => stop + 2), message.length].slice(0, MOST.stopsInSentence);
      let chinese: string | undefined;
      const end = ends.find((end) => (chinese = this.#sentence(message.slice(start, end)))) ?? ends[0];
      text += chinese ?? message.slice(start, end);
      start = end;
    }
    return text;
  }

  #sentence(english: string): string | undefined {
    const panelsHidden = english.replace(/\. ?$/, "");
    const text = this.#phrase(panelsHidden, "whole")?.text.replace(CLOSED_SEAM, "").replaceAll(SEAM, " ");
    return text && panelsHidden !== english ? `${text}。` : text;
  }

  #phrase(english: string, place: Place): Rendering | undefined {
    const key = `${place} ${english}`;
    if (this.#phrases.has(key) || this.#phrases.size >= MOST.lookUps) return this.#phrases.get(key);
    this.#phrases.set(key, undefined);
    let best: Rendering | undefined;
    for (const entry of this.#entries) {
      const { literals } = entry;
      if (!english.startsWith(literals[0]) || (place === "afterValue" && literals[0] === "")) continue;
      if (!literals.every((literal) => english.includes(literal))) continue;
      for (const values of cuts(english.slice(literals[0].length), literals.slice(1))) {
        const rendering = this.#render(entry, values, place);
        if (rendering && rendering.copied < (best?.copied ?? Infinity)) best = rendering;
      }
      if (best?.copied === 0) break;
    }
    this.#phrases.set(key, best);
    return best;
  }

  #render({ literals, chinese, isLoose }: Entry, values: string[], place: Place): Rendering | undefined {
    // A loose entry gains nothing by cutting a name in two, and belongs around a sentence sooner than inside one.
    let copied = isLoose ? literals.join("").replace(":", "").length + Number(place !== "whole") : 0;
    let fits = true;
    const text = chinese.replace(/\{([+#]?)(\d)\}/g, (_, kind: string, index: string) => {
      const value = values[Number(index)];
      const within = literals[Number(index)] === " " ? "afterValue" : "inside";
      const nested = fits && kind === "+" ? this.#phrase(value, within) : undefined;
      if (kind === "#") fits &&= NUMBER_OR_QUOTED.test(value);
      if (kind === "+" && isLoose) fits &&= nested !== undefined || (within === "inside" && ONE_VALUE.test(value));
      copied += nested?.copied ?? value.length;
      return nested?.text ?? value;
    });
    return fits ? { text, copied } : undefined;
  }
}

/** The ways to read `text` as a value before each literal, where the last literal ends it. */
function cuts(text: string, [literal, ...later]: string[]): string[][] {
  if (literal === undefined) return text === "" ? [[]] : [];
  if (later.length === 0) return text.endsWith(literal) ? [[text.slice(0, text.length - literal.length)]] : [];
  return placesOf(literal, text, 0, MOST.cutsAtLiteral).flatMap((at) =>
    cuts(text.slice(at + literal.length), later).map((values) => [text.slice(0, at), ...values]),
  );
}

/** The first few places of `literal` that are not between quotes, where users' text is. */
function placesOf(literal: string, text: string, start: number, most: number): number[] {
  const places: number[] = [];
  for (let at = start; at < text.length && places.length < most; at++) {
    if (text.startsWith(literal, at)) places.push(at);
    if (text[at] !== '"') continue;
    QUOTED.lastIndex = at;
    if (QUOTED.test(text)) at = QUOTED.lastIndex - 1;
  }
  return places;
}
