import { signal } from "@preact/signals";
import { ApiError, type ImportOptions, type ShowSummary } from "#client/index.ts";
import type { Scene } from "#scene/scene.ts";
import { perSession, type Session } from "#session/session.ts";
import { loadOrAsk } from "#session/shows/interruption.tsx";
import { revealShow } from "#session/shows/reveal-show.ts";
import { type ChosenFile, nameOf } from "#ui/files/chosen-files.ts";
import { canPack, PACK_LIMITS, pack } from "#ui/files/pack.ts";
import { upload } from "#ui/files/upload.ts";
import { errorText } from "#ui/language/messages.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { dismissOutcome, hasOwnJob, ownJobOf, type Step, startJob } from "../jobs/own-job.ts";
import { isGpsLog, openGpsLog } from "./chosen-gps-log.ts";
import { strings } from "./strings.ts";

interface Attempt {
  files: ChosenFile[];
  options: ImportOptions;
  /** The user gave it as a GPS track, so it is tried as one if it is nothing else. */
  isGivenAsGpsLog?: boolean;
  /** The latest show that was made of these files. */
  showId?: string;
}

export const lastImportOf = perSession(() => signal<Attempt | undefined>());

/** Opens files as what they are, whichever way they came. A show or a recording plays, and a GPS track opens its dialog. */
export async function openChosen(
  scene: Scene,
  choice: ChosenFile[] | Promise<ChosenFile[]>,
  { isGivenAsGpsLog = false } = {},
): Promise<void> {
  const { session } = scene;
  dismissOutcome(session);
  try {
    const files = await choice;
    const whyNot = session.access.whyNot("importShow");
    if (whyNot) reportObstacle(session, () => session.access.whyNot("importShow") ?? whyNot);
    else if (files.length === 1 && (await isGpsLog(files[0].file))) openGpsLog(session, files[0].file);
    else await importFiles(scene, { files, options: {}, isGivenAsGpsLog });
  } catch {
    reportObstacle(session, () => strings().unreadable);
  }
}

export async function importFiles(scene: Scene, attempt: Attempt): Promise<void> {
  const { session } = scene;
  const { files, options } = attempt;
  const obstacle = obstacleTo(session, files);
  if (obstacle) return reportObstacle(session, obstacle);
  const lastImport = lastImportOf(session);
  lastImport.value = attempt;
  const filename = nameOf(files);
  await startJob(session, { kind: "open", name: filename }, async (signal, report) => {
    const reportAs = (label: Step["label"]) => (progress: number) =>
      report(progress < 1 ? { label, progress } : undefined);
    const packing = reportAs(() => strings().packing(filename));
    const sending = reportAs(() => strings().sending(filename));
    const file = await pack(files, signal, packing).catch(() => {
      if (!signal.aborted) reportObstacle(session, () => strings().unreadable);
    });
    if (!file) return;
    try {
      const show = await upload(session.link.stage.importUrl({ ...options, filename }), file, signal, sending);
      lastImport.value = { ...attempt, showId: show.id };
      playImported(scene, show, attempt.showId);
    } catch (error) {
      if (!mayBeGpsLog(error, attempt)) throw error;
      openGpsLog(session, new File([file], filename));
    }
  });
}

/** Shows its card, with its warnings. It asks first if playing would stop a show, other than the one that it replaces. */
export function playImported(scene: Scene, show: ShowSummary, replacedId?: string): void {
  const { session } = scene;
  revealShow(session, show);
  if (session.access.whyNot("loadShow")) return;
  const run = (): Promise<void> => loadAndPlay(scene, show);
  if (replacedId && session.link.transport.peek()?.showId === replacedId) void run();
  else void loadOrAsk(session, { action: strings().playImported, run });
}

export async function loadAndPlay({ session, rig }: Scene, { id }: ShowSummary): Promise<void> {
  const { link, playback } = session;
  try {
    await link.stage.loadShow(id);
  } catch (error) {
    return reportObstacle(session, () => strings().notLoaded(errorText(error)));
  }
  rig.returnToSwarm();
  await playback.run((override) => link.stage.play(override));
}

function mayBeGpsLog(refusal: unknown, { isGivenAsGpsLog = false }: Attempt): boolean {
  const code = refusal instanceof ApiError && refusal.details.code;
  return code === "gpsLogIsNoShow" || (isGivenAsGpsLog && code === "unknownShowFormat");
}

function obstacleTo(session: Session, files: ChosenFile[]): (() => string) | undefined {
  if (hasOwnJob(session)) return () => strings().busy;
  if (files.length === 0) return () => strings().noFiles;
  return canPack(files)
    ? undefined
    : () => strings().tooMany(formatCount(PACK_LIMITS.files), PACK_LIMITS.sizeBytes / 1e9);
}

function reportObstacle(session: Session, text: () => string): void {
  ownJobOf(session).obstacle.value = text;
}
