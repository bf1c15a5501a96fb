import { Stage } from "#client/stage.ts";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import type { ShowSummary } from "#contract/api/show-schemas.ts";
import { codedWarnings } from "#contract/messages/warnings.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { UserError } from "#core/errors/user-error.ts";
import { describeFailure, warningLine } from "../terminal/failure.ts";
import { progressBar } from "../terminal/progress-bar.ts";
import { counted, plain, plainJson } from "../terminal/text.ts";
import { upload } from "./post-upload.ts";
import { groupByShow, openShowUpload } from "./show-upload.ts";

interface ImportRun {
  gatewayUrl: string;
  token: string | undefined;
  options: ImportOptions;
  asJson: boolean;
  signal: AbortSignal;
}

/** Carries on after a show is refused. Resolves to whether all were imported. */
export async function importShows(paths: string[], run: ImportRun): Promise<boolean> {
  const groups = await groupByShow(paths);
  const shows: ShowSummary[] = [];
  try {
    for (const group of groups) {
      try {
        const show = await importOne(group, run);
        shows.push(show);
        if (!run.asJson) print(show);
      } catch (error) {
        if (run.signal.aborted) throw new UserError("The import was cancelled.");
        if (!(error instanceof RequestFailure)) throw error;
        console.error(describeFailure(error));
      }
    }
  } finally {
    if (run.asJson) console.log(plainJson({ shows }));
  }
  return shows.length === groups.length;
}

/** On a terminal, a bar follows first the upload and then the sequencer's job. */
async function importOne(paths: string[], { gatewayUrl, token, options, signal }: ImportRun): Promise<ShowSummary> {
  const stage = process.stderr.isTTY ? new Stage(gatewayUrl, { token }) : undefined;
  stage?.pauseFrames();
  const bar = progressBar();
  bar.start(1, 0, { step: "Uploading" });
  let isUploaded = false;
  try {
    const showUpload = await openShowUpload(paths, (share) => {
      isUploaded = share >= 1;
      bar.update(share);
    });
    // The answer to an import comes only at its end, so until then its job is known by the file's name.
    stage?.on("shows", ({ jobs }) => {
      const job = jobs.findLast(({ kind, name }) => kind === "import" && showUpload.filename.startsWith(name));
      if (job && isUploaded) bar.update(job.progress ?? 0, { step: "Importing" });
    });
    return await upload({ gatewayUrl, token }, showUpload, options, signal).finally(() => showUpload.close());
  } finally {
    stage?.close();
    bar.stop();
  }
}

function print({ id, name, kind, droneCount, durationS, cues, audio, ...summary }: ShowSummary): void {
  const facts = [
    counted(droneCount, "drone"),
    `${durationS.toFixed(1)} s`,
    ...(cues.length > 0 ? [counted(cues.length, "cue")] : []),
    ...(audio ? ["with music"] : []),
    ...(kind === "recording" ? ["a recording"] : []),
  ];
  console.log(plain(`${id}  ${name}: ${facts.join(", ")}`));
  for (const warning of codedWarnings(summary)) console.log(`  ${warningLine(warning)}`);
}
