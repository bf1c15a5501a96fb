import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import { html } from "./markup/html.ts";
import type { Section, Simulated } from "./markup/parts.ts";
import { REPORT_STRINGS } from "./markup/strings.ts";
import { charts } from "./sections/charts.ts";
import { comparison } from "./sections/comparison.ts";
import { dropZone } from "./sections/drop-zone.ts";
import { dropouts } from "./sections/dropouts.ts";
import { extremes } from "./sections/extremes.ts";
import { fences } from "./sections/fences.ts";
import { findings } from "./sections/findings.ts";
import { heading } from "./sections/heading.ts";
import { identity } from "./sections/identity.ts";
import { simulation } from "./sections/simulation.ts";
import { topView } from "./sections/top-view.ts";
import { unchecked } from "./sections/unchecked.ts";
import { verdict } from "./sections/verdict.ts";
import { warnings } from "./sections/warnings.ts";
import { STYLE } from "./style.ts";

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

export interface ReportOptions {
  language: "en" | "zh";
  createdAt: Date;
  dropZone?: DropZone | undefined;
  simulated?: Simulated | undefined;
}

/** A check as one HTML page that needs nothing else. */
export function reportOf(result: CheckResult, { language, ...rest }: ReportOptions): string {
  const strings = REPORT_STRINGS[language];
  return html`<!doctype html>
<html lang="${strings.tag}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${result.show.name} – ${rest.simulated ? strings.simulated.title : strings.title}</title>
<style>${STYLE}</style>
</head>
<body><main>${SECTIONS.map((section) => section({ result, strings, ...rest }))}</main></body>
</html>
`.text;
}
