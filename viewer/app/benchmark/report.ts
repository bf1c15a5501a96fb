import { isSoftware } from "#scene/viewport/quality.ts";
import { qualityStrings } from "#ui/language/quality-strings.ts";
import { formatCount, NO_VALUE } from "#ui/language/quantities.ts";
import {
  isCapped,
  type Machine,
  QUALITY_TRIALS,
  type Result,
  SIZE_TRIALS,
  SIZES,
  STAGING,
  TRIALS,
  type Trial,
} from "./results.ts";
import { strings } from "./strings.ts";

/** The results as text, shared by the page and the clipboard. */
export interface Report {
  facts: [name: string, value: string][];
  tables: { columns: string[]; rows: string[][] }[];
  software: string | undefined;
  capped: string | undefined;
}

export function reportOf(machine: Machine | undefined, results: Result[]): Report {
  const text = strings();
  const refresh = machine ? `${Math.round(machine.refreshHz)} Hz` : NO_VALUE;
  const resultOf = (trial: Trial): Result | undefined => {
    const result = results.at(TRIALS.indexOf(trial));
    return result?.quality === trial.quality ? result : undefined;
  };
  const capped = (result: Result): boolean => !!machine && isCapped(result, machine);
  const figuresOf = (trial: Trial): string[] => {
    const result = resultOf(trial);
    if (!result) return Array(4).fill(NO_VALUE);
    return [
      `${result.fps.toFixed(1)} fps${capped(result) ? "*" : ""}`,
      `${result.frameMs.map((timeMs) => timeMs.toFixed(1)).join(" / ")} ms`,
      `${result.mainThreadMs.toFixed(2)} ms`,
      `${result.drawMs.toFixed(1)} ms`,
    ];
  };
  const sizes = SIZES.map(({ drones, publishedFps }, index) => {
    const [rate, ...times] = figuresOf(SIZE_TRIALS[index]);
    return [formatCount(drones), rate, publishedFps ? `${publishedFps} fps` : NO_VALUE, ...times];
  });
  const levels = QUALITY_TRIALS.map((trial) => [qualityStrings().levels[trial.quality], ...figuresOf(trial)]);
  const staged = resultOf(STAGING.trial);
  const staging = [
    text.staged(formatCount(STAGING.fixtures), formatCount(STAGING.effects)),
    figuresOf(STAGING.trial)[0],
    staged?.staging ? `${staged.staging.addedMs.toFixed(2)} ms` : NO_VALUE,
    ...[staged?.drawCalls, staged?.staging?.tenthDrawCalls].map((calls) => `${calls ?? NO_VALUE}`),
  ];
  const [, rate, , ...times] = text.columns;
  return {
    facts: [
      [text.gpu, machine?.gpu ?? NO_VALUE],
      [text.resolution, machine ? `${machine.widthPx} × ${machine.heightPx}` : NO_VALUE],
      [text.refresh, refresh],
    ],
    tables: [
      { columns: text.columns, rows: sizes },
      { columns: [text.qualityWith(formatCount(QUALITY_TRIALS[0].drones)), rate, ...times], rows: levels },
      { columns: [text.addedTo(formatCount(STAGING.trial.drones)), rate, ...text.stagingColumns], rows: [staging] },
    ],
    software: machine && isSoftware(machine.gpu) ? text.software : undefined,
    capped: results.some(capped) ? `* ${text.capped(refresh)}` : undefined,
  };
}

/** As Markdown, which also reads well as plain text. */
export function textOfReport({ facts, tables, software, capped }: Report): string {
  const text = strings();
  const list = [...facts, [text.browser, navigator.userAgent]].map(([name, value]) => `- ${name}: ${value}`);
  const grids = tables.map(({ columns, rows }) =>
    [columns, columns.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n"),
  );
  const paragraphs = [text.title, list.join("\n"), ...grids, software, capped, text.published];
  return paragraphs.filter(Boolean).join("\n\n");
}
