// A fence's name, kind and heights, from a map feature's properties as people name them.
import { quote } from "../../api/describe-issue.ts";
import { M_PER_FOOT } from "../../geo/units.ts";
import { fittedName } from "../../text/fitted-name.ts";
import type { Fence } from "../limits.ts";

/** Written as `squashed` leaves them. The first that is there counts. */
const KEYS = {
  name: ["name", "title", "名称"],
  floorM: ["floorm", "floor", "minaltitudem", "minaltitude", "下限"],
  ceilingM: ["ceilingm", "ceiling", "maxaltitudem", "maxaltitude", "上限"],
};
const KIND_WORDS: Record<Fence["kind"], string[]> = {
  keepIn: ["keepin", "inclusion", "include", "飞行区"],
  keepOut: ["keepout", "exclusion", "exclude", "nofly", "noflyzone", "禁飞区"],
};

export interface FenceProperties extends Pick<Fence, "name" | "floorM" | "ceilingM"> {
  kind: Fence["kind"] | undefined;
}

/** `refuse` is given whole sentences. */
export function readFenceProperties(
  properties: Record<string, unknown>,
  refuse: (name: string, cause: string) => Error,
): FenceProperties {
  const given = new Map(Object.entries(properties).map(([key, value]) => [squashed(key), String(value ?? "").trim()]));
  const first = (keys: string[]): string => keys.map((key) => given.get(key)).find(Boolean) ?? "";
  const name = fittedName(first(KEYS.name)) ?? "";

  function heightM(key: "floorM" | "ceilingM"): number | null {
    const text = first(KEYS[key]);
    if (text === "") return null;
    const [, number, unit] = /^([-+]?\d+(?:\.\d+)?)\s*(m|米|ft)?$/i.exec(text) ?? [];
    if (number) return Number(number) * (unit?.toLowerCase() === "ft" ? M_PER_FOOT : 1);
    throw refuse(name, `${key} is ${quote(text)}. Give metres above the anchor, like 120.5.`);
  }

  const stated = first(["kind"]);
  if (stated && !kindOf(stated)) throw refuse(name, `kind is ${quote(stated)}. Give keepIn or keepOut.`);
  // A type or a name may be about anything, so it counts only if it is exactly a kind.
  const kind = kindOf(stated) ?? kindOf(first(["type"])) ?? kindOf(name);
  return { name, kind, floorM: heightM("floorM"), ceilingM: heightM("ceilingM") };
}

function kindOf(text: string): Fence["kind"] | undefined {
  return (["keepIn", "keepOut"] as const).find((kind) => KIND_WORDS[kind].includes(squashed(text)));
}

function squashed(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
