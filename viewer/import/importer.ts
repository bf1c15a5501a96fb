import { signal } from "@preact/signals";
import type { ImportOptions, ShowSummary } from "#client/index.ts";
import { messageOf } from "#core/errors/caught.ts";
import { formatCount } from "../language/quantities.ts";
import { serverText } from "../language/server-text.ts";
import { isWorking, type Step, startWork } from "../library/long-work.tsx";
import { LIBRARY } from "../library/place.ts";
import { isTrack, openTrack } from "../routes/chosen-track.ts";
import type { Station } from "../station.ts";
import { type ChosenFile, nameOf } from "./chosen-files.ts";
import { canPack, PACK_LIMITS, pack } from "./pack.ts";
import { strings } from "./strings.ts";
import { upload } from "./upload.ts";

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
export async function importChosen(station: Station, choice: ChosenFile[] | Promise<ChosenFile[]>): Promise<void> {
  station.layout.show(LIBRARY);
  try {
    const files = await choice;
    if (files.length === 1 && (await isTrack(files[0].file))) openTrack(files[0].file);
    else await importFiles(station, { files, options: {} });
  } catch (error) {
    reportUnreadable(error);
  }
}

export async function importFiles(station: Station, attempt: Attempt): Promise<void> {
  const { files, options } = attempt;
  obstacle.value = obstacleTo(files);
  if (obstacle.value) return;
  lastAttempt.value = attempt;
  const { link } = station;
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
    playImported(station, show, attempt.showId);
  });
}

/** Asks first if that would stop a show, other than the one that it replaces. */
export function playImported(station: Station, show: ShowSummary, replacedId?: string): void {
  const { link, access } = station;
  if (access.whyNot("transport")) return;
  if (link.isPlaying.peek() && link.transport.peek()?.showId !== replacedId) waitingShow.value = show;
  else void loadAndPlay(station, show);
}

export async function loadAndPlay({ link, playback, director }: Station, { id }: ShowSummary): Promise<void> {
  try {
    await link.stage.loadShow(id);
  } catch (error) {
    obstacle.value = () => strings().notLoaded(serverText(messageOf(error)));
    return;
  }
  director.endDetour();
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
