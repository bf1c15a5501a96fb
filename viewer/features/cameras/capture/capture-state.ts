import { signal } from "@preact/signals";
import type { Scene } from "#scene/scene.ts";
import type { PictureSize } from "#scene/viewport/picture-size.ts";
import { perSession } from "#session/session.ts";
import { download } from "#ui/files/download.ts";
import { fileNameFor } from "#ui/files/file-name.ts";
import { CaptureError } from "./capture-error.ts";
import type { VideoRequest } from "./encode-video.ts";
import { frameCountOf } from "./frame-times.ts";
import { VideoRenderer } from "./video-renderer.ts";

export interface VideoProgress {
  doneCount: number;
  frameCount: number;
  canvas: HTMLCanvasElement;
  cancel: AbortController;
}

// Kept outside the panel, so that closing it neither cancels the capture nor loses its outcome.
export const captureStateOf = perSession(() => ({
  videoProgress: signal<VideoProgress | undefined>(),
  outcome: signal<{ savedAs: string } | { error: unknown } | undefined>(),
}));

export async function savePicture({ session, viewport }: Scene, size: PictureSize): Promise<void> {
  const { outcome } = captureStateOf(session);
  outcome.value = undefined;
  const savedAs = fileNameFor(session.link.loadedShow.peek()?.name ?? "", "png");
  const png = await viewport.renderPng(size);
  if (png) download(png, savedAs);
  outcome.value = png ? { savedAs } : { error: new CaptureError("graphics") };
}

export async function saveVideo(scene: Scene, request: VideoRequest): Promise<void> {
  const { videoProgress, outcome } = captureStateOf(scene.session);
  if (videoProgress.peek()) return;
  const cancel = new AbortController();
  let renderer: VideoRenderer | undefined;
  outcome.value = undefined;
  addEventListener("beforeunload", askBeforeLeaving);
  try {
    renderer = new VideoRenderer(scene, request);
    const work = { frameCount: frameCountOf(request), canvas: renderer.canvas, cancel };
    const onFrame = (doneCount: number): void => {
      videoProgress.value = { ...work, doneCount };
    };
    onFrame(0);
    const { encodeVideo } = await import("./encode-video.ts");
    const savedAs = await encodeVideo(request, {
      api: scene.session.link.stage,
      renderer,
      signal: cancel.signal,
      onFrame,
    });
    if (savedAs) outcome.value = { savedAs };
  } catch (error) {
    if (!cancel.signal.aborted) outcome.value = { error };
  }
  removeEventListener("beforeunload", askBeforeLeaving);
  videoProgress.value = undefined;
  renderer?.close();
}

function askBeforeLeaving(event: Event): void {
  event.preventDefault();
}
