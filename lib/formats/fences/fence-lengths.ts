// A zone's floor, ceiling and radius, under the names and in the units that people give them.
import { M_PER_FOOT } from "#core/geo/units.ts";
import { isDescription } from "./fence-kind.ts";
import { type Property, wordsOf } from "./fence-properties.ts";
import { type Height, noHeights, type ZoneHeights } from "./zone.ts";

const UNITS: Array<[RegExp, number]> = [
  [/m|meters?|metres?|米|公尺/, 1],
  [/ft|feet|foot|'|英尺/, M_PER_FOOT],
  [/km|千米|公里/, 1000],
  [/cm|厘米/, 0.01],
  [/nm/, 1852],
];
const REFERENCES: Array<[RegExp, Height["above"]]> = [
  [/agl|a?sfc|gnd|(above)?ground(level)?|relativetoground|真高|离地|地面/, "ground"],
  [/a?msl|asl|(above)?(mean)?sealevel|absolute|海拔/, "sea"],
  [/rel|relative|ato|(above)?(home|takeoff)|相对/, "origin"],
];
const anyOf = (table: Array<[RegExp, unknown]>): string => table.map(([{ source }]) => source).join("|");
const [UNIT, REFERENCE] = [anyOf(UNITS), anyOf(REFERENCES)];
/** What may follow a number, or end a key. */
const SUFFIX = `(?:in)?(?<unit>${UNIT})?(?<reference>${REFERENCE})?(?<lateUnit>${UNIT})?`;
/** A comma before three digits may group thousands. */
const AMOUNT = new RegExp(`^(?<number>[-+]?\\d+(?:\\.\\d+|,\\d\\d?)?)${SUFFIX}$`);

const HEIGHT = "(?:flight|flying)?(?:altitude|alt|height|hgt|elevation|elev|level|limit|bound|ceiling|z|h)";
const keyPattern = (stems: string): RegExp => new RegExp(`^(?:fence|zone)?(?:${stems})(?:val|value)?${SUFFIX}$`);
const KEYS = {
  ceilings: keyPattern(
    `ceil|ceiling(?:${HEIGHT})?|(?:upper|top)(?:${HEIGHT}){0,2}|(?:max|maximum)(?:${HEIGHT}|(?=${REFERENCE}))|${HEIGHT}(?:max|maximum|upper|top|limit|ceiling)|height|(?:高度)?上限(?:高度)?|最[大高](?:飞行)?高度|限高|限制高度|高度限制|顶高`,
  ),
  floors: keyPattern(
    `floor(?:${HEIGHT})?|(?:lower|bottom)(?:${HEIGHT}){0,2}|(?:min|minimum|base)(?:${HEIGHT}|(?=${REFERENCE}))|${HEIGHT}(?:min|minimum|lower|bottom|floor)|(?:高度)?下限(?:高度)?|最[小低](?:飞行)?高度|底高`,
  ),
  vague: keyPattern("altitude|alt|(?:飞行)?高度"),
  radius: keyPattern("(?:circle)?(?:radius|半径|(?<diameter>diameter|直径))"),
};
/** Properties that give the unit or the reference of others, like ED-318's `uom` and `upperReference`. */
const QUALIFIER =
  /^(?<of>.*?)(?:(?<unit>units?|uom|uomdimensions|单位)|(?:vertical)?(?:reference|ref|datum)|(?<=alt|altitude|height)(?:type|mode)|基准)$/;
const OF_ALL_HEIGHTS = /^(altitude|alt|height|vertical|高度)?$/;

/** On a keep-out, such a height may be where the ban begins, and not where it ends. */
const FLIGHT_LIMIT = /限高|限制高度|高度限制/;
const GROUND = /^(sfc|gnd|surface|ground|地面)$/;
const UNLIMITED = /^(unl|unltd|unlimited|none|null|<null>|n\/?a|-|无|无限制?|不限)$/;
const HEIGHT_WORD =
  /\b(alt|top|upper|lower|vert|vertical|agl|a?msl|fl|ft|feet)\b|altitud|height|hgt|ceil|floor|elev|h(oe|ö)he|hauteur|plafond|altura|高|海拔/;
const HEIGHT_VALUE = /^fl ?\d+$|\d ?(m|ft)? ?(agl|a?msl)\b/i;
const LIMIT_WORD = /\b(max|maximum|min|minimum|limit|cap|up to|below|under|high)\b/;
const LENGTH_IN_TEXT = /\d ?((m|ft|feet|meters?|metres?|agl|a?msl)\b|米|英尺)|\bfl ?\d/i;
const LEVEL_KEY = /radius|diameter|width|len|perim|size|dist|buffer|margin|accuracy|north|east|径|宽|长|距/;
const STYLE_KEY = /^(icon|label|stroke|fill|marker|style)/;

/** `name` is searched too, as descriptions are, for a height that only a person can read. */
export function heightsOf(name: string, properties: Property[]): ZoneHeights {
  const heights = noHeights();
  for (const property of properties) {
    const { key, text } = property;
    const side = (["ceilings", "floors", "vague"] as const).find((which) => KEYS[which].test(key));
    const plain = squashed(text);
    if (!side) {
      if (isHeightLike(property)) heights.notUnderstood.push(sourceOf(property));
    } else if (!UNLIMITED.test(plain) && !(side === "vague" && Number(text) === 0)) {
      const qualifiers = qualifiersOf(side, properties);
      const source = [sourceOf(property), ...qualifiers.map((qualifier) => qualifier.text)].join(" ");
      const length = lengthOf(GROUND.test(plain) ? "0agl" : plain, KEYS[side].exec(key), qualifiers);
      const isVague = side === "vague" || FLIGHT_LIMIT.test(key);
      if (!length) heights.notUnderstood.push(source);
      else heights[side === "floors" ? side : "ceilings"].push({ ...length, isVague, source });
    }
  }
  if (heights.ceilings.length + heights.floors.length + heights.notUnderstood.length === 0) {
    const texts = [name, ...properties.filter(isDescription).map(({ text }) => text)];
    heights.unused = texts.filter(
      (text) => LENGTH_IN_TEXT.test(text) && [HEIGHT_WORD, LIMIT_WORD].some((word) => word.test(wordsOf(text))),
    );
  }
  return heights;
}

/** Unset if there is none. `metres` is unset if it cannot be read. */
export function radiusOf(properties: Property[]): { metres: number | undefined; source: string } | undefined {
  const property = properties.find(({ key }) => KEYS.radius.test(key));
  if (!property) return undefined;
  const inKey = KEYS.radius.exec(property.key);
  const { metres = 0 } = lengthOf(squashed(property.text), inKey, qualifiersOf("radius", properties)) ?? {};
  const radiusM = inKey?.groups?.diameter ? metres / 2 : metres;
  return { metres: radiusM > 0 ? radiusM : undefined, source: sourceOf(property) };
}

/** The unit and reference come from the value, or else from its key, or else from other properties. */
function lengthOf(
  text: string,
  inKey: RegExpExecArray | null,
  qualifiers: Property[],
): Pick<Height, "metres" | "above"> | undefined {
  const own = AMOUNT.exec(text)?.groups;
  if (!own) return undefined;
  const keyed = inKey?.groups ?? {};
  const beside = (isUnit: boolean): string | undefined => {
    const found = qualifiers.find(({ key }) => Boolean(QUALIFIER.exec(key)?.groups?.unit) === isUnit);
    return found && squashed(found.text).replaceAll("_", "");
  };
  const scale = lookUp(UNITS, own.unit ?? own.lateUnit ?? keyed.unit ?? keyed.lateUnit ?? beside(true) ?? "m");
  const above = lookUp(REFERENCES, own.reference ?? keyed.reference ?? beside(false) ?? "rel");
  return scale && above ? { metres: Number(own.number.replace(",", ".")) * scale, above } : undefined;
}

/** Those that name this length come before those of all lengths. */
function qualifiersOf(side: keyof typeof KEYS, properties: Property[]): Property[] {
  const subjectOf = ({ key }: Property): string | undefined => QUALIFIER.exec(key)?.groups?.of;
  const isGeneral = (property: Property): boolean => {
    // ED-318's `uom` is of heights alone, and ED-269's `uomDimensions` of the radius too.
    if (side === "radius") return /^(units?|uomdimensions|单位)$/.test(property.key);
    // A bare `ref` is a serial number, and `altitudeMode` mostly tells how a map program draws the points.
    const isOfOther = property.key === "ref" || (property.key === "altitudemode" && property.text !== "absolute");
    return OF_ALL_HEIGHTS.test(subjectOf(property) ?? "?") && !isOfOther;
  };
  const general = properties.filter(isGeneral);
  const own = properties.filter((property) => {
    const subject = subjectOf(property) ?? "";
    return !OF_ALL_HEIGHTS.test(subject) && KEYS[side].test(subject);
  });
  return [...own, ...general];
}

function isHeightLike(property: Property): boolean {
  const { key, label, text } = property;
  if (isDescription(property) || STYLE_KEY.test(key) || QUALIFIER.test(key) || /name$|^title$|名/.test(key))
    return false;
  if (!/[1-9]/.test(text)) return false;
  const words = wordsOf(label);
  const isLength = /\d ?(m|ft|米)$/.test(text) && AMOUNT.test(squashed(text)) && !LEVEL_KEY.test(key);
  return (
    isLength || HEIGHT_WORD.test(words) || HEIGHT_VALUE.test(text) || (LIMIT_WORD.test(words) && isBareLimit(property))
  );
}

/** Like `limit: 50` and `max: 50 m`, but not `maxSpeed: 5`. */
function isBareLimit({ key, text }: Property): boolean {
  return /^(max|maximum|min|minimum|limit|cap)m?$/.test(key) && AMOUNT.test(squashed(text));
}

function lookUp<Value>(table: Array<[RegExp, Value]>, text: string): Value | undefined {
  return table.find(([{ source }]) => new RegExp(`^(?:${source})$`).test(text))?.[1];
}

/** A space between digits stays, so that two numbers do not become one. */
function squashed(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<!\d)\s+|\s+(?![\d\s])|[()]/g, "");
}

function sourceOf({ label, text }: Property): string {
  return `${label}: ${text}`;
}
