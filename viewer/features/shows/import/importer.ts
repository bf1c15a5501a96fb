import { signal } from "@preact/signals";
import type { ImportOptions, ShowSummary } from "#client/index.ts";
import type { Scene } from "#scene/scene.ts";
import { perSession, type Session } from "#session/session.ts";
import { type ChosenFile, nameOf } from "#ui/files/chosen-files.ts";
import { canPack, PACK_LIMITS, pack } from "#ui/files/pack.ts";
import { upload } from "#ui/files/upload.ts";
import { errorText } from "#ui/language/messages.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { hasOwnJob, type Step, startJob } from "../jobs/jobs.tsx";
import { isGpsLog, openGpsLog } from "./chosen-gps-log.ts";
import { strings } from "./strings.ts";

interface Attempt {
  files: ChosenFile[];
  options: ImportOptions;
  /** The latest show that was made of these files. */
  showId?: string;
}

export const importStateOf = perSession(() => ({
  lastAttempt: signal<Attempt | undefined>(),
  /** Why the files never reached the gateway. A function, so that it follows the language. */
  obstacle: signal<(() => string) | undefined>(),
  /** An imported show that would stop another, until the user has confirmed. */
  waitingShow: signal<ShowSummary | undefined>(),
}));

/** Imports with the defaults, and plays. The library shows the progress. A GPS log opens its own dialog. */
export async function importChosen(scene: Scene, choice: ChosenFile[] | Promise<ChosenFile[]>): Promise<void> {
  scene.session.layout.show("shows");
  try {
    const files = await choice;
    if (files.length === 1 && (await isGpsLog(files[0].file))) openGpsLog(scene.session, files[0].file);
    else await importFiles(scene, { files, options: {} });
  } catch {
    reportUnreadable(scene.session);
  }
}

export async function importFiles(scene: Scene, attempt: Attempt): Promise<void> {
  const { files, options } = attempt;
  const { lastAttempt, obstacle } = importStateOf(scene.session);
  obstacle.value = obstacleTo(scene.session, files);
  if (obstacle.value) return;
  lastAttempt.value = attempt;
  const { link } = scene.session;
  const filename = nameOf(files);
  await startJob(scene.session, "open", filename, async (signal, report) => {
    const reportAs = (label: Step["label"]) => (progress: number) =>
      report(progress < 1 ? { label, progress } : undefined);
    const packing = reportAs(() => strings().packing(filename));
    const sending = reportAs(() => strings().sending(filename));
    const file = await pack(files, signal, packing).catch(() => {
      if (!signal.aborted) reportUnreadable(scene.session);
    });
    if (!file) return;
    const show = await upload(link.stage.importUrl({ ...options, filename }), file, signal, sending);
    lastAttempt.value = { ...attempt, showId: show.id };
    playImported(scene, show, attempt.showId);
  });
}

/** Asks first if that would stop a show, other than the one that it replaces. */
export function playImported(scene: Scene, show: ShowSummary, replacedId?: string): void {
  const { link, access } = scene.session;
  if (access.whyNot("loadShow")) return;
  if (link.isPlaying.peek() && link.transport.peek()?.showId !== replacedId)
    importStateOf(scene.session).waitingShow.value = show;
  else void loadAndPlay(scene, show);
}

export async function loadAndPlay({ session, rig }: Scene, { id }: ShowSummary): Promise<void> {
  const { link, playback } = session;
  try {
    await link.stage.loadShow(id);
  } catch (error) {
    importStateOf(session).obstacle.value = () => strings().notLoaded(errorText(error));
    return;
  }
  rig.returnToSwarm();
  await playback.run((override) => link.stage.play(override));
}

function obstacleTo(session: Session, files: ChosenFile[]): (() => string) | undefined {
  if (hasOwnJob(session)) return () => strings().busy;
  if (files.length === 0) return () => strings().noFiles;
  return canPack(files)
    ? undefined
    : () => strings().tooMany(formatCount(PACK_LIMITS.files), PACK_LIMITS.sizeBytes / 1e9);
}

function reportUnreadable(session: Session): void {
  importStateOf(session).obstacle.value = () => strings().unreadable;
}
