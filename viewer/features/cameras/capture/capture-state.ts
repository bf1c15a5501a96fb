import { signal } from "@preact/signals";
import type { Scene } from "#scene/scene.ts";
import type { PictureSize } from "#scene/viewport/picture-size.ts";
import { download } from "#ui/files/download.ts";
import { fileNameFor } from "#ui/files/file-name.ts";
import { CaptureError } from "./capture-error.ts";
import type { VideoOrder } from "./film.ts";
import { frameCountOf } from "./frame-times.ts";
import { VideoRenderer } from "./video-renderer.ts";

export interface Filming {
  doneCount: number;
  frameCount: number;
  canvas: HTMLCanvasElement;
  cancel: AbortController;
}

// Outside the panel, so that closing it neither ends the work nor loses how it ended.
export const filming = signal<Filming | undefined>();
export const outcome = signal<{ savedAs: string } | { error: unknown } | undefined>();

export async function savePicture({ session: { link }, viewport }: Scene, size: PictureSize): Promise<void> {
  outcome.value = undefined;
  const savedAs = fileNameFor(link.loadedShow.peek()?.name ?? "", "png");
  const png = await viewport.photograph(size);
  if (png) download(png, savedAs);
  outcome.value = png ? { savedAs } : { error: new CaptureError("graphics") };
}

export async function saveVideo(scene: Scene, order: VideoOrder): Promise<void> {
  if (filming.peek()) return;
  const cancel = new AbortController();
  let renderer: VideoRenderer | undefined;
  outcome.value = undefined;
  addEventListener("beforeunload", askBeforeLeaving);
  try {
    renderer = new VideoRenderer(scene, order);
    const work = { frameCount: frameCountOf(order), canvas: renderer.canvas, cancel };
    const onFrame = (doneCount: number): void => {
      filming.value = { ...work, doneCount };
    };
    onFrame(0);
    const { film } = await import("./film.ts");
    const savedAs = await film(order, { api: scene.session.link.stage, renderer, signal: cancel.signal, onFrame });
    if (savedAs) outcome.value = { savedAs };
  } catch (error) {
    if (!cancel.signal.aborted) outcome.value = { error };
  }
  removeEventListener("beforeunload", askBeforeLeaving);
  filming.value = undefined;
  renderer?.close();
}

function askBeforeLeaving(event: Event): void {
  event.preventDefault();
}
