/** Markup that is safe as it stands. */
export class Html {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** Null and false leave nothing. */
export type Content = Html | string | number | null | false | readonly Content[];

/** A template in which every text is escaped, for an element or a quoted attribute. */
export function html(markup: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(markup.reduce((text, piece, index) => text + markupOf(contents[index - 1]) + piece));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.text;
  if (content === null || content === false) return "";
  if (typeof content === "object") return content.map(markupOf).join("");
  return String(content)
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
