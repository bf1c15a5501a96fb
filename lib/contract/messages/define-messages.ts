import type { CodedMessage, MessageParam } from "#core/errors/coded-message.ts";

export type Language = "en" | "zh";

/**
 * A message in each language, as the console shows it. `{name}` is a parameter, `{count:grouped}` is written with
 * thousands separators, and `{count:drone|drones}` picks a word by a number. In Chinese, `{name:person}`,
 * `{name:backend}` and `{name:file}` translate the names of built-in-names.ts.
 */
export interface Wording extends Record<Language, string> {
  /**
   * The API's `detail`, where that differs from `en` by naming a route or a field.
   * Write an option as `{@firstId}`, so that the CLI can name its flag instead.
   */
  api?: string;
  /** The parameter whose value picks one of `cases`. Any other value gets the wording above. */
  by?: string;
  cases?: Record<string, Wording>;
}

export const PUNCTUATION = {
  en: { list: ", ", where: ": ", more: " and # more" },
  zh: { list: "、", where: "：", more: "（另有 # 个）" },
};

type NamesIn<Template> = Template extends `${string}{${infer Placeholder}}${infer Rest}`
  ? Exclude<Placeholder extends `${infer Name}:${string}` ? Name : Placeholder, `@${string}`> | NamesIn<Rest>
  : never;

export type ParamsOf<W extends Wording> = Record<
  NamesIn<W[keyof W]> | (W extends { by: infer Name extends string } ? Name : never),
  MessageParam
>;

type Message<W extends Wording> = { wording: W } & (keyof ParamsOf<W> extends never
  ? () => CodedMessage
  : (params: ParamsOf<W>) => CodedMessage);

/**
 * Makes a function for each code, whose parameters are typed by its wording. List the result in `catalog.ts`.
 *
 *     const tokenMessages = defineMessages({ noToken: { en: "There is no token {name}.", zh: "令牌 {name} 不存在。" } });
 *     throw new RequestFailure(404, tokenMessages.noToken({ name }));
 */
export function defineMessages<const Table extends Record<string, Wording>>(
  table: Table,
): { [Code in keyof Table]: Message<Table[Code]> } {
  const entries = Object.entries(table).map(([code, wording]) => {
    const message = (params: CodedMessage["params"] = {}): CodedMessage => {
      return { code, params, detail: detailOf(wording, params) };
    };
    return [code, Object.assign(message, { wording })];
  });
  return Object.fromEntries(entries);
}

/** Wordings that share their last sentence, to spread into a table. */
export function withRemedy<const Table extends Record<string, Wording>>(remedy: Wording, table: Table): Table {
  const entries = Object.entries(table).map(([code, { en, zh, api }]) => {
    return [code, { en: `${en} ${remedy.en}`, zh: zh + remedy.zh, api: api && `${api} ${remedy.en}` }];
  });
  return Object.fromEntries(entries);
}

/** The same message, preceded by where it applies, such as a file and a line. It keeps its code. */
export function located(where: string | CodedMessage, { code, params, detail }: CodedMessage): CodedMessage {
  const outer = typeof where === "string" ? where : where.detail;
  return { code, params: { ...params, where: [where, params.where ?? []].flat() }, detail: `${outer}: ${detail}` };
}

/**
 * A list for a problem or a stored omission, whose parameters are all texts: `names` holds the first few items, and
 * `namesMore` counts any others, which `{names}` then mentions.
 */
export function listParams<Name extends string>(
  name: Name,
  items: ReadonlyArray<string | number>,
  most = 10,
): Record<Name, string> {
  const more = items.length > most && { [`${name}More`]: String(items.length - most) };
  return { [name]: items.slice(0, most).join(", "), ...more } as Record<Name, string>;
}

export function caseOf(wording: Wording, params: CodedMessage["params"]): Wording {
  const { by = "", cases = {} } = wording;
  const value = String(params[by] ?? "");
  return Object.hasOwn(cases, value) ? cases[value] : wording;
}

/** The API's English. */
export function detailOf(wording: Wording, params: CodedMessage["params"]): string {
  const { en, api = en } = caseOf(wording, params);
  return fillTemplate(api, params, ({ detail }) => detail, PUNCTUATION.en);
}

export function fillTemplate(
  template: string,
  params: CodedMessage["params"],
  describeNested: (message: CodedMessage) => string,
  { list, more }: (typeof PUNCTUATION)[Language],
): string {
  const textOf = (value: MessageParam): string => {
    if (Array.isArray(value)) return value.map(textOf).join(list);
    return typeof value === "object" ? describeNested(value) : String(value);
  };
  return template.replace(/\{(@?\w+)(?::([^}]*))?\}/g, (_, name: string, format: string | undefined) => {
    const unlisted = params[`${name}More`];
    const text =
      textOf(params[name] ?? (name[0] === "@" ? name.slice(1) : "")) +
      (unlisted ? more.replace("#", textOf(unlisted)) : "");
    // Not `toLocaleString`, whose first call holds up the thread, and so the picture, for some 50 ms.
    if (format === "grouped") return text.replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ",");
    return format === undefined ? text : format.split("|")[text === "1" ? 0 : 1];
  });
}
