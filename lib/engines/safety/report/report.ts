import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { Language } from "#contract/messages/define-messages.ts";
import { distinctWarnings } from "#contract/messages/warnings.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { Report, Section } from "./markup/parts.ts";
import { REPORT_STRINGS } from "./markup/strings.ts";
import { pageOf } from "./page.ts";
import { dropZone, fences, topView } from "./sections/maps.ts";
import { extremes, heading, identity, simulation, unchecked, verdict, warnings } from "./sections/summary.ts";
import { charts, comparison, dropouts, findings } from "./sections/timeline.ts";

/** In the order of the page. */
const SECTIONS: Section[] = [
  heading,
  simulation,
  verdict,
  unchecked,
  extremes,
  topView,
  fences,
  dropZone,
  warnings,
  charts,
  comparison,
  dropouts,
  findings,
  identity,
];

export interface ReportOptions extends Omit<Report, "result" | "strings"> {
  language: Language;
  /** From the show's import. They are listed with those of the check. */
  showWarnings?: CodedMessage[];
}

/** A check as one HTML page that needs nothing else. */
export function reportOf(checked: CheckResult, { language, showWarnings = [], ...rest }: ReportOptions): string {
  const result = { ...checked, notes: distinctWarnings([...checked.notes, ...showWarnings]) };
  const strings = REPORT_STRINGS[language];
  const title = `${result.show.name} – ${rest.simulated ? strings.simulated.title : strings.title}`;
  const body = SECTIONS.map((section) => section({ result, strings, ...rest }));
  return pageOf({ tag: strings.tag, title }, body);
}
