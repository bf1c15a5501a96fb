import { signal } from "@preact/signals";
import type { PictureSize } from "../stage/picture-size.ts";
import type { Station } from "../station.ts";
import { CaptureError } from "./capture-error.ts";
import { download } from "./download.ts";
import { fileNameFor } from "./file-name.ts";
import type { VideoOrder } from "./film.ts";
import { frameCountOf } from "./frame-times.ts";
import { Studio } from "./studio.ts";

export interface Filming {
  doneCount: number;
  frameCount: number;
  canvas: HTMLCanvasElement;
  cancel: AbortController;
}

// Outside the panel, so that closing it neither ends the work nor loses how it ended.
export const filming = signal<Filming | undefined>();
export const outcome = signal<{ savedAs: string } | { error: unknown } | undefined>();

export async function savePicture({ view, link }: Station, size: PictureSize): Promise<void> {
  outcome.value = undefined;
  const savedAs = fileNameFor(link.loadedShow.peek()?.name ?? "", "png");
  const png = await view.photograph(size);
  if (png) download(png, savedAs);
  outcome.value = png ? { savedAs } : { error: new CaptureError("graphics") };
}

export async function saveVideo(station: Station, order: VideoOrder): Promise<void> {
  if (filming.peek()) return;
  const cancel = new AbortController();
  let studio: Studio | undefined;
  outcome.value = undefined;
  addEventListener("beforeunload", askBeforeLeaving);
  try {
    studio = new Studio(station, order);
    const work = { frameCount: frameCountOf(order), canvas: studio.canvas, cancel };
    const onFrame = (doneCount: number): void => {
      filming.value = { ...work, doneCount };
    };
    onFrame(0);
    const { film } = await import("./film.ts");
    const savedAs = await film(order, { api: station.link.stage, studio, signal: cancel.signal, onFrame });
    if (savedAs) outcome.value = { savedAs };
  } catch (error) {
    if (!cancel.signal.aborted) outcome.value = { error };
  }
  removeEventListener("beforeunload", askBeforeLeaving);
  filming.value = undefined;
  studio?.close();
}

function askBeforeLeaving(event: Event): void {
  event.preventDefault();
}
