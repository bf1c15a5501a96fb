import { signal } from "@preact/signals";
import type { QualityChoice } from "#contract/limits/picture.ts";
import { attributionOf } from "#scene/maps/attribution.ts";
import type { Scene } from "#scene/scene.ts";
import type { AssetMessage } from "#scene/scenery/asset-error.ts";
import type { PictureSize } from "#scene/viewport/picture-size.ts";
import { perSession } from "#session/session.ts";
import { download } from "#ui/files/download.ts";
import { fileNameFor } from "#ui/files/file-name.ts";
import { CaptureError } from "./capture-error.ts";
import { credited } from "./credited.ts";
import { SIZES } from "./sizes.ts";
import { strings } from "./strings.ts";

export interface VideoProgress {
  doneCount: number;
  frameCount: number;
  canvas: HTMLCanvasElement;
  /** The scenery that the frames so far lack. */
  missing: AssetMessage[];
  cancel: AbortController;
}

export type Outcome = { savedAs: string; missing: AssetMessage[] } | { error: unknown };

const USUAL_RATE_HZ = 30;

// Kept outside the panel, so that closing it neither cancels the capture nor loses its options or its outcome.
export const captureStateOf = perSession(() => ({
  hasMarks: signal(false),
  /** Undefined for the stage's own size. */
  pictureSize: signal<PictureSize | undefined>(),
  videoSize: signal(SIZES.fullHd),
  videoQuality: signal<QualityChoice>("auto"),
  rateHz: signal(USUAL_RATE_HZ),
  hasMusic: signal(true),
  /** Undefined until the user has chosen. */
  fits: signal<boolean | undefined>(),
  followsTrack: signal<boolean | undefined>(),
  videoProgress: signal<VideoProgress | undefined>(),
  outcome: signal<Outcome | undefined>(),
}));

/** What the stage lacks just now, and so a picture of it would too. */
export function missingOnStage({ scenery }: Scene): AssetMessage[] {
  const loading = { name: strings().tileset, text: () => strings().stillLoading };
  return [...scenery.messages.all.value, ...(scenery.isLoading.value ? [loading] : [])];
}

export async function savePicture(scene: Scene): Promise<void> {
  const { session, viewport } = scene;
  const { outcome, pictureSize, hasMarks } = captureStateOf(session);
  outcome.value = undefined;
  const savedAs = fileNameFor(session.link.loadedShow.peek()?.name ?? "", "png");
  const size = pictureSize.peek() ?? { widthPx: viewport.picture.width, heightPx: viewport.picture.height };
  const missing = missingOnStage(scene);
  const attribution = attributionOf(session.link.venue.peek());
  const png = await viewport.renderPng(size, hasMarks.peek(), (picture) => credited(picture, attribution));
  if (png) download(png, savedAs);
  outcome.value = png ? { savedAs, missing } : { error: new CaptureError("graphics") };
}
