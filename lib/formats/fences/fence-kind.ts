// Whether a map's polygon is to be stayed in or out of, from the words that people give it.
import type { Fence } from "#contract/limits/safety-limits.ts";
import { type Property, wordsOf } from "./fence-properties.ts";
import type { ZoneKind } from "./zone.ts";

type KindHint = Fence["kind"] | "unclear";

/** English is matched by whole words. Chinese has no spaces. */
function phrases(english: RegExp[], chinese: RegExp[]): RegExp {
  const anyOf = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join("|");
  return new RegExp(`\\b(?:${anyOf(english)})\\b|${anyOf(chinese)}`, "g");
}

const FORBIDDING = phrases(
  [
    /(no|non|not|do not|don t|never|restricted|prohibited) ?(fly|flight|flying|overflight|drone|uas|uav)s?( ?(zone|area)s?| allowed| permitted)?/,
    /(drone|uas|uav|fly|flight) ?free|red ?zones?|blocked|den(y|ied)/,
    /(not|non) ?(allowed|permitted)|no ?(go|entry)( ?(zone|area)s?)?|do not enter|off limits|out of bounds/,
    /(keep|stay) ?(out|away|clear|off)( ?(zone|area)s?)?|nfzs?|frz|tfr|geo ?fence out/,
    /exclu(sions?|sive|ded?)(zone|area)?|prohibit(ed|ion)?|forbidden|restrict(ed|ions?)|banned|disallowed|avoid(ance)?/,
    /req(uires?)? authori[sz]ation|authori[sz]ation (required|zone)/,
  ],
  [
    /(禁止|严禁|限制|不可|不得|不准|不允许|不能|非)(无人机)?(飞行|飞越|飞|进入|入内)区?/,
    /禁[飞飛航入区區止]|限[飞飛]|(限制|管制|管控)([区區]|空域)|净空|排除|避让/,
  ],
);
/** What drones keep away from. In running text these words say nothing of the polygon itself. */
const HAZARDS = phrases(
  [
    /crowds?|audiences?|spectators?|(grand)?stands|grandstand|bleachers|viewing (area|zone)s?|obstacles?|obstructions?|hazards?|danger(ous)?/,
  ],
  [/观众|觀眾|人群|看台|观礼|观演|观看区|障碍|危险/],
);
const ALLOWING = phrases(
  [
    /(keep|stay) ?in(side)?( ?(zone|area)s?)?|inclu(sions?|sive|ded?)(zone|area)?|allowed|permitted|geo ?cage|containment/,
    /(flight|fly|flying|show|performance|display|operating|operations?|operational) ?(area|zone|box|volume|boundary|geography)s?/,
  ],
  [/飞行(区|范围|空域|边界)|飛行區|可飞区|适飞(区|空域)|允许飞行|表演(区|空域)|作业区|包含区/],
);
/** These turn a phrase into a mention of some other place: "Mast in the flight area", "not restricted". */
const MENTION_BEFORE =
  /\b(no|not|non|without)( \w+)? $|\b(closed|unauthori[sz]ed|illegal|unsafe) $|\b(in|inside|within|outside|near|next|beside|by|around|behind|beyond|from|(north|south|east|west|out|front) of|except|excluding)\b|[非无不未]是?$|(远离|靠近)$/;
const MENTION_AFTER = /^ (buffer|edge)\b|^[区域]*([内外旁里中]|附近|周|以外|之外)/;

const KIND_KEY =
  /^((geo)?(fence|zone)|area|polygon|feature|restriction|airspace)?(kind|type|category|class|classification|restrictions?|role|mode|use|usage|status|rule|layer|purpose)$|^(geo)?(fence|zone)$|类型|类别|种类|性质|用途/;
const MAY_FLY_KEY = /^(flyable|(can|may|allow) ?(fly|flight)|(fly|flight|flying) ?(allowed|permitted)|可飞行?)$/;
const DESCRIPTION_KEY = /^(desc|descr|description|notes?|comments?|remarks?|message|描述|说明|备注)$/;
/** Whole values of a property that gives a kind. All but the first two are of ED-318 and ED-269. */
const CODES = new Map<string, ZoneKind>([
  ["in", "keepIn"],
  ["out", "keepOut"],
  ["conditional", "keepOut"],
  ["uspace", "keepOut"],
  ["norestriction", "unrestricted"],
]);

interface Described {
  name: string;
  properties: Property[];
  /** The innermost first. */
  folders: string[];
  /** Of the whole file. */
  title: string;
}

/** Unset if the file gives no hint. */
export function kindOf({ name, properties, folders, title }: Described): ZoneKind | undefined {
  const ownKind = properties.find(({ key }) => key === "kind");
  const own = ownKind && statedBy(ownKind);
  if (own && own !== "unclear") return own;
  const stated = statedKind(properties);
  if (stated) return stated === "keepIn" && hintOf(name, false) === "keepOut" ? "unclear" : stated;

  const descriptions = properties.filter(isDescription).map(({ text }) => hintOf(text, false));
  const ofFolders = folders.map((folder) => hintOf(folder, true));
  const nearest = hintOf(name, true) ?? agreed(descriptions) ?? ofFolders.find(Boolean);
  // A keep-out may sit in its flight area's folder, but a keep-in in a no-fly folder is suspect.
  const isOneOf = (pattern: RegExp): boolean => properties.some(({ text }) => isOnly(wordsOf(text), pattern));
  if (nearest === "keepIn" && (ofFolders.includes("keepOut") || isOneOf(FORBIDDING))) return "unclear";
  if (nearest) return nearest;
  if (isOneOf(FORBIDDING) || isOneOf(HAZARDS) || hintOf(title, false) === "keepOut") return "keepOut";
  return ownKind ? "unclear" : undefined;
}

/** Whether it is said to be a zone, and not merely named after something on the site. */
export function isCalledZone({ name, properties, folders }: Described): boolean {
  return statedKind(properties) !== undefined || [name, ...folders].some((text) => hintOf(text, false) === "keepOut");
}

export function isDescription({ key }: Property): boolean {
  return DESCRIPTION_KEY.test(key);
}

function statedKind(properties: Property[]): ZoneKind | undefined {
  return agreed(properties.map(statedBy));
}

function statedBy({ key, label, text }: Property): ZoneKind | undefined {
  if (KIND_KEY.test(key)) {
    const kind = CODES.get(wordsOf(text).replaceAll(" ", "")) ?? hintOf(text, true);
    if (kind) return kind;
  }
  const isTrue = /^(true|yes|y|1|是)$/i.test(text);
  if (!isTrue && !/^(false|no|n|0|否)$/i.test(text)) return undefined;
  const flag = wordsOf(label).replace(/^(is ?|是否)/, "");
  if (isOnly(flag, ALLOWING)) return isTrue ? "keepIn" : "keepOut";
  if (MAY_FLY_KEY.test(flag)) return isTrue ? "keepIn" : "keepOut";
  if (!isOnly(flag, FORBIDDING)) return undefined;
  // What is not restricted need not be a place to stay in.
  return isTrue ? "keepOut" : /^(exclusion|keep ?out)/.test(flag) ? "keepIn" : undefined;
}

function isOnly(words: string, pattern: RegExp): boolean {
  return words !== "" && /^ ?(zone|area|区)?$/.test(words.replace(pattern, ""));
}

function hintOf(text: string, countsHazards: boolean): KindHint | undefined {
  const words = wordsOf(text);
  const hints: KindHint[] = [];
  let isOnlyMentioned = false;
  let rest = words;
  const find = (pattern: RegExp, hint: KindHint): void => {
    for (const { 0: phrase, index } of rest.matchAll(pattern)) {
      const after = index + phrase.length;
      const isMention =
        MENTION_BEFORE.test(rest.slice(0, index)) || (hint === "keepIn" && MENTION_AFTER.test(words.slice(after)));
      if (isMention) isOnlyMentioned = true;
      else hints.push(hint);
    }
    // "No-fly zone" must not be read again as "fly zone".
    rest = rest.replace(pattern, (phrase) => "-".repeat(phrase.length));
  };
  find(FORBIDDING, "keepOut");
  find(ALLOWING, "keepIn");
  if (countsHazards) find(HAZARDS, "keepOut");
  return agreed(hints) ?? (isOnlyMentioned ? "unclear" : undefined);
}

function agreed<Kind extends ZoneKind>(hints: Array<Kind | undefined>): Kind | "unclear" | undefined {
  const given = new Set(hints.filter(Boolean));
  return given.size > 1 ? "unclear" : [...given][0];
}
