// Loaded only when a video is asked for: the muxers and demuxers are large.
import {
  type AudioCodec,
  CanvasSource,
  canEncodeAudio,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  type OutputFormat,
  QUALITY_HIGH,
  QUALITY_VERY_HIGH,
  type VideoCodec,
  WebMOutputFormat,
} from "mediabunny";
import type { Api, Poses, ShowSummary } from "#client/index.ts";
import type { CameraTrack } from "#contract/api/camera-schemas.ts";
import type { PictureSize } from "#scene/viewport/picture-size.ts";
import { fileNameFor } from "#ui/files/file-name.ts";
import { CaptureError } from "./capture-error.ts";
import { chooseDestination } from "./destination.ts";
import { fetchAhead, frameCountOf, type Span } from "./frame-times.ts";
import { openSoundtrack, SOUND, type Soundtrack } from "./soundtrack.ts";
import type { VideoRenderer } from "./video-renderer.ts";

export interface VideoRequest extends Span, PictureSize {
  show: ShowSummary;
  hasMusic: boolean;
  /** First fit the camera to the whole span, unless the director controls it. */
  fits: boolean;
  /** The camera track to film by, in place of the stage's camera. */
  track: CameraTrack | undefined;
}

interface EncodeContext {
  api: Api;
  renderer: VideoRenderer;
  signal: AbortSignal;
  onFrame(doneCount: number): void;
}

interface Encoding {
  format: OutputFormat;
  video: VideoCodec;
  audio: AudioCodec;
}

const FRAMES_AHEAD = 3;
/** How many samples of the span the camera is fitted to. */
const FITTED_MOMENTS = 100;
/** How long the director runs before the first frame, if the show has that much before it. */
const PRE_ROLL_S = 1;
/** Small lights on a dark gradient are the first things that an encoder smears. */
const PICTURE_QUALITY = QUALITY_VERY_HIGH;

/** Resolves to the name of the saved file, or to undefined if the user chose none. */
export async function encodeVideo(request: VideoRequest, context: EncodeContext): Promise<string | undefined> {
  const { show, startS, rateHz } = request;
  const { api, renderer, signal } = context;
  const music = request.hasMusic ? show.audio : null;
  const { format, video, audio } = await chooseEncoding(request, music !== null);
  const destination = await chooseDestination(fileNameFor(show.name, format.fileExtension.slice(1)), format.mimeType);
  if (!destination) return undefined;

  const posesAt = (count: number, stepS: number, fromS = startS): AsyncIterable<Poses> =>
    fetchAhead(count, FRAMES_AHEAD, (index) => api.getPoses(show.id, fromS + index * stepS, { signal }));
  const frameCount = frameCountOf(request);
  const output = new Output({ format, target: destination.target });
  let soundtrack: Soundtrack | undefined;
  try {
    await renderer.prepare(show, request.track, signal);
    const pictures = new CanvasSource(renderer.canvas, { codec: video, quality: PICTURE_QUALITY });
    output.addVideoTrack(pictures, { frameRate: rateHz });
    if (music) {
      const file = await (await api.getAudio(show.id, { signal })).blob();
      soundtrack = await openSoundtrack(file, audio, startS - music.offsetS, frameCount / rateHz);
      output.addAudioTrack(soundtrack.source);
    }
    if (renderer.isDirected || renderer.hasAirframes) {
      let left = Math.floor(Math.min(startS, PRE_ROLL_S) * rateHz);
      for await (const poses of posesAt(left, 1 / rateHz, Math.max(0, startS - left / rateHz))) {
        renderer.preRoll(poses, startS - left-- / rateHz);
      }
    }
    if (!renderer.isDirected && request.fits) {
      const count = Math.min(FITTED_MOMENTS, frameCount + 1);
      await renderer.frame(posesAt(count, (request.endS - startS) / (count - 1)), request, signal);
    }
    await output.start();
    let frame = 0;
    for await (const poses of posesAt(frameCount, 1 / rateHz)) {
      await renderer.draw(poses, startS + frame / rateHz, signal);
      await pictures.add(frame / rateHz, 1 / rateHz);
      context.onFrame(++frame);
      // Interleaved with the video, or the muxer would buffer one track in memory while it waits for the other.
      await soundtrack?.writeUntil(frame / rateHz);
      signal.throwIfAborted();
    }
    await output.finalize();
    signal.throwIfAborted();
    await destination.keep();
    return destination.name;
  } catch (error) {
    // Report the original error, even if the clean-up fails too.
    await Promise.allSettled([output.state === "finalized" || output.cancel(), destination.discard()]);
    throw error;
  } finally {
    soundtrack?.close();
  }
}

/** MP4 only with the codecs that every player expects in it. */
async function chooseEncoding({ widthPx, heightPx, rateHz }: VideoRequest, hasSound: boolean): Promise<Encoding> {
  const choices: { format: OutputFormat; videos: VideoCodec[]; audio: AudioCodec }[] = [
    { format: new Mp4OutputFormat(), videos: ["avc"], audio: "aac" },
    { format: new WebMOutputFormat(), videos: ["vp9", "vp8"], audio: "opus" },
  ];
  const picture = { width: widthPx, height: heightPx, frameRate: rateHz, quality: PICTURE_QUALITY };
  for (const { format, videos, audio } of choices) {
    if (hasSound && !(await canEncodeAudio(audio, { ...SOUND, quality: QUALITY_HIGH }))) continue;
    const video = await getFirstEncodableVideoCodec(videos, picture);
    if (video) return { format, video, audio };
  }
  throw new CaptureError("encoder");
}
