import { fieldLabel } from "#contract/messages/field-labels.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { defineStrings, language } from "#ui/language/strings.ts";
import { type FieldName, isThreshold, type ThresholdName } from "./fields.ts";
import { type FieldWords, strings } from "./strings.ts";

type ByThreshold = Partial<Record<ThresholdName, string>>;

const UNITS: ByThreshold = {
  cellFullV: "V",
  cellLowV: "V",
  cellCriticalV: "V",
  batteryLowPercent: "%",
  batteryCriticalPercent: "%",
  silenceS: "s",
  reportAgeS: "s",
  rtkAgeS: "s",
  signalWeakPercent: "%",
  signalBadPercent: "%",
  vibrationWarningMps2: "m/s²",
  vibrationErrorMps2: "m/s²",
};

const hints = defineStrings<ByThreshold>(
  {
    batteryCells:
      "In series; 0 goes by the fleet's voltages. Where a percentage cannot be trusted, a battery goes by the voltage of each.",
    cellFullV: "4.35 for high-voltage cells.",
    reportAgeS: "With an older battery, fix or status, an aircraft is unknown.",
    signalBadPercent: "0 switches either off.",
  },
  {
    batteryCells: "串联节数；填 0 则按机队电压推断。电量百分比不可信时，按单芯电压判断电池。",
    cellFullV: "高压电芯请填 4.35。",
    reportAgeS: "电量、定位或状态的报告超过此时间，飞行器即为未知。",
    signalBadPercent: "填 0 即关闭该项。",
  },
);

/** A threshold has the label that a refusal gives it. */
function thresholdWordsOf(name: ThresholdName): FieldWords {
  const label = fieldLabel(name, language.value);
  const fixes = Object.entries(TELEMETRY.gpsFix.valueLabels).map(([fix, words]) => [fix, words[language.value]]);
  return {
    label: UNITS[name] ? `${label} (${UNITS[name]})` : label,
    hint: hints()[name],
    ...(name === "leastFix" && { choices: Object.fromEntries(fixes) }),
  };
}

export function wordsOf(name: FieldName): FieldWords {
  return isThreshold(name) ? thresholdWordsOf(name) : strings().fields[name];
}
