import { writeFile } from "node:fs/promises";
import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import type { NumericLimits } from "#contract/limits/safety-limits.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { UserError } from "#core/errors/user-error.ts";
import { type ReportOptions, reportOf } from "#engines/safety/report/report.ts";
import { isAnyOf } from "../files/user-files.ts";
import { warningLine } from "../terminal/failure.ts";
import { progressBar } from "../terminal/progress-bar.ts";
import { plainJson } from "../terminal/text.ts";
import { checkFile, type FileCheck } from "./check-file.ts";
import { type CheckFlags, readGivenLimits } from "./given-limits.ts";
import { summaryOf } from "./summary.ts";

export interface CheckRun {
  path: string;
  flags: CheckFlags;
  /** From the flags for single limits. */
  numbers: Partial<NumericLimits>;
  options: ImportOptions;
}

interface CheckKind<Result> {
  run(path: string, check: FileCheck): Promise<Result>;
  summarise(result: Result): string;
  /** What its report holds besides the check. */
  reportExtras?(result: Result): Pick<ReportOptions, "dropZone" | "simulated">;
}

export function runCheck(run: CheckRun): Promise<CheckResult> {
  return runAndReport(run, { run: checkFile, summarise: summaryOf });
}

/** Prints the result, and only that, to standard output, and writes the report. */
export async function runAndReport<Result extends CheckResult>(
  { path, flags, numbers, options }: CheckRun,
  { run, summarise, reportExtras }: CheckKind<Result>,
): Promise<Result> {
  if (flags.report && (await isAnyOf(flags.report, [path, flags.limits, flags.fences]))) {
    throw new UserError(`--report would overwrite ${flags.report}, which is being read. Give it a name of its own.`);
  }
  const warnings: CodedMessage[] = [];
  const warn = (warning: CodedMessage): void => void warnings.push(warning);
  const applyOverrides = await readGivenLimits(flags, numbers, warn);

  let place: ReportOptions["place"];
  const bar = progressBar();
  bar.start(1, 0, { step: "Reading" });
  const result = await run(path, {
    ...{ options, applyOverrides, warn, anchor: flags.anchor, maxFindings: flags.maxFindings },
    onPlace: (found) => (place = found),
    onProgress: (step, share) => bar.update(share, { step }),
  }).finally(() => bar.stop());

  for (const warning of warnings) console.error(warningLine(warning));
  console.log(flags.json ? plainJson(result) : summarise(result));
  if (flags.report) {
    const about = { language: flags.language, createdAt: new Date(), showWarnings: warnings, place };
    const page = reportOf(result, { ...about, ...reportExtras?.(result) });
    await writeFile(flags.report, page).catch(({ code }: NodeJS.ErrnoException) => {
      throw new UserError(
        `The report cannot be written to ${flags.report} (${code}). Check its folder and its permissions.`,
      );
    });
  }
  return result;
}
