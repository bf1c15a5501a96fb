import { signal } from "@preact/signals";
import type { ImportOptions, ShowSummary } from "#client/index.ts";
import { messageOf } from "#core/errors/caught.ts";
import type { Scene } from "#scene/scene.ts";
import { type ChosenFile, nameOf } from "#ui/files/chosen-files.ts";
import { canPack, PACK_LIMITS, pack } from "#ui/files/pack.ts";
import { upload } from "#ui/files/upload.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { serverText } from "#ui/language/server-text.ts";
import { LIBRARY } from "#ui/layout/panel.ts";
import { isWorking, type Step, startWork } from "../jobs/jobs.tsx";
import { isTrack, openTrack } from "./chosen-gps-log.ts";
import { strings } from "./strings.ts";

interface Attempt {
  files: ChosenFile[];
  options: ImportOptions;
  /** The latest show that was made of these files. */
  showId?: string;
}

// Outside the panel, so that closing it loses nothing.
export const lastAttempt = signal<Attempt | undefined>();
/** Why the files never reached the gateway. A function, so that it follows the language. */
export const obstacle = signal<(() => string) | undefined>();
/** An imported show that would stop another, until the user has said whether it may. */
export const waitingShow = signal<ShowSummary | undefined>();

/** Imports with the defaults, and plays. The library tells how it goes. A GPS track opens its own dialog. */
export async function importChosen(scene: Scene, choice: ChosenFile[] | Promise<ChosenFile[]>): Promise<void> {
  scene.session.layout.show(LIBRARY);
  try {
    const files = await choice;
    if (files.length === 1 && (await isTrack(files[0].file))) openTrack(files[0].file);
    else await importFiles(scene, { files, options: {} });
  } catch (error) {
    reportUnreadable(error);
  }
}

export async function importFiles(scene: Scene, attempt: Attempt): Promise<void> {
  const { files, options } = attempt;
  obstacle.value = obstacleTo(files);
  if (obstacle.value) return;
  lastAttempt.value = attempt;
  const { link } = scene.session;
  const filename = nameOf(files);
  await startWork("open", filename, async (signal, report) => {
    const reportAs = (label: Step["label"]) => (progress: number) =>
      report(progress < 1 ? { label, progress } : undefined);
    const file = await pack(
      files,
      signal,
      reportAs(() => strings().packing(filename)),
    ).catch((error: unknown) => {
      if (!signal.aborted) reportUnreadable(error);
    });
    if (!file) return;
    const url = link.stage.importUrl({ ...options, filename });
    const show = await upload(
      url,
      file,
      signal,
      reportAs(() => strings().sending(filename)),
    );
    lastAttempt.value = { ...attempt, showId: show.id };
    playImported(scene, show, attempt.showId);
  });
}

/** Asks first if that would stop a show, other than the one that it replaces. */
export function playImported(scene: Scene, show: ShowSummary, replacedId?: string): void {
  const { link, access } = scene.session;
  if (access.whyNot("transport")) return;
  if (link.isPlaying.peek() && link.transport.peek()?.showId !== replacedId) waitingShow.value = show;
  else void loadAndPlay(scene, show);
}

export async function loadAndPlay({ session: { link, playback }, rig }: Scene, { id }: ShowSummary): Promise<void> {
  try {
    await link.stage.loadShow(id);
  } catch (error) {
    obstacle.value = () => strings().notLoaded(serverText(messageOf(error)));
    return;
  }
  rig.endDetour();
  await playback.run((override) => link.stage.play(override));
}

function obstacleTo(files: ChosenFile[]): (() => string) | undefined {
  if (isWorking()) return () => strings().busy;
  if (files.length === 0) return () => strings().noFiles;
  return canPack(files)
    ? undefined
    : () => strings().tooMany(formatCount(PACK_LIMITS.files), PACK_LIMITS.sizeBytes / 1e9);
}

function reportUnreadable(error: unknown): void {
  obstacle.value = () => strings().unreadable(messageOf(error));
}
