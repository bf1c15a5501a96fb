import type { Scene } from "#scene/scene.ts";
import { captureStateOf } from "./capture-state.ts";
import type { VideoRequest } from "./encode-video.ts";
import { frameCountOf } from "./frame-times.ts";
import { VideoRenderer } from "./video-renderer.ts";

export async function saveVideo(scene: Scene, request: VideoRequest): Promise<void> {
  const { videoProgress, outcome, hasMarks, videoQuality } = captureStateOf(scene.session);
  if (videoProgress.peek()) return;
  const cancel = new AbortController();
  let opened: VideoRenderer | undefined;
  outcome.value = undefined;
  addEventListener("beforeunload", askBeforeLeaving);
  try {
    const renderer = new VideoRenderer(scene, request, hasMarks.peek());
    opened = renderer;
    const work = { frameCount: frameCountOf(request), canvas: renderer.canvas, cancel };
    const onFrame = (doneCount: number): void => {
      videoProgress.value = { ...work, doneCount, missing: renderer.missing };
    };
    onFrame(0);
    const { encodeVideo } = await import("./encode-video.ts");
    await renderer.setQuality(videoQuality.peek());
    const api = scene.session.link.stage;
    const savedAs = await encodeVideo(request, { api, renderer, signal: cancel.signal, onFrame });
    if (savedAs) outcome.value = { savedAs, missing: renderer.missing };
  } catch (error) {
    if (!cancel.signal.aborted) outcome.value = { error };
  }
  removeEventListener("beforeunload", askBeforeLeaving);
  videoProgress.value = undefined;
  opened?.close();
}

function askBeforeLeaving(event: Event): void {
  event.preventDefault();
}
