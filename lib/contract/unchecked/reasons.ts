import type { Language } from "../problems/definition.ts";
import { CHECK_REASONS } from "./check-reasons.ts";
import { IMPORT_REASONS } from "./import-reasons.ts";
import type { StoredOmission } from "./omissions.ts";
import { RECORDING_REASONS } from "./recording-reasons.ts";
import type { Wording } from "./wording.ts";

/** Every reason for which a check is incomplete, by its code. */
const REASONS: Record<string, Wording<string>> = { ...CHECK_REASONS, ...IMPORT_REASONS, ...RECORDING_REASONS };

const UNKNOWN_REASON: Wording<"code"> = {
  en: ({ code }) => `A newer version noted that something is missing (${code}). Update Swarmstage.`,
  zh: ({ code }) => `更新的版本记录了一项缺失（${code}）。请升级 Swarmstage。`,
};

export function describeReason({ code, params }: StoredOmission, language: Language): string {
  return Object.hasOwn(REASONS, code) ? REASONS[code][language](params) : UNKNOWN_REASON[language]({ code });
}
