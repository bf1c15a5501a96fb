import type { Language } from "../problems/definition.ts";

export const EXCUSE_NAMES = ["rounding", "timing", "uncertain", "otherLimits"] as const;
export type Excuse = (typeof EXCUSE_NAMES)[number];

/** Why a worst value that is beyond its limit is no finding. */
export const EXCUSES: Record<Excuse, Record<Language, string>> = {
  rounding: {
    en: "A worst value passes its limit by no more than the rounding of positions in the file can explain.",
    zh: "有极值略超限值，但未超出文件中位置取整所能解释的范围。",
  },
  timing: {
    en: "A worst value passes its limit by no more than the rounding and uneven arrival of positions can explain.",
    zh: "有极值超出限值，但未超出位置取整和到达时间不均所能解释的范围。",
  },
  uncertain: {
    en: "A worst value passes its limit where the positions are too uncertain to tell. That time is listed as not checked.",
    zh: "有极值超出限值，但当时的位置不够确定，无法判断。该时段已列为未检查。",
  },
  otherLimits: {
    en: "A worst value passes the limit shown, but another limit was in force at that time.",
    zh: "有极值超出所列限值，但当时生效的是另一限值。",
  },
};
