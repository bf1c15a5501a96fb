import {
  ALL_FORMATS,
  AudioBufferSink,
  AudioBufferSource,
  type AudioCodec,
  BlobSource,
  Input,
  QUALITY_HIGH,
} from "mediabunny";
import { CaptureError } from "./capture-error.ts";
import { cutSound, type SoundPiece } from "./sound-cut.ts";

/** A format that every encoder and player accepts, whatever the source file has. */
export const SOUND = { sampleRate: 48_000, numberOfChannels: 2 };

/** A video's audio track. The music is decoded as it is needed, so its length costs no memory. */
export interface Soundtrack {
  source: AudioBufferSource;
  /** In the video's own time. */
  writeUntil(timeS: number): Promise<void>;
  close(): void;
}

/** `fromS` is the time in the music at which the video starts. */
export async function openSoundtrack(
  file: Blob,
  codec: AudioCodec,
  fromS: number,
  lengthS: number,
): Promise<Soundtrack> {
  const input = new Input({ source: new BlobSource(file), formats: ALL_FORMATS });
  const { sink, sampleRate, numberOfChannels } = await probe(input).catch((cause: unknown) => {
    input.dispose();
    throw new CaptureError("audio", { cause });
  });
  const blocks = cutSound(piecesOf(sink, fromS), {
    fromS,
    sampleCount: Math.round(lengthS * sampleRate),
    rateHz: sampleRate,
    channelCount: numberOfChannels,
  });
  const source = new AudioBufferSource({ codec, quality: QUALITY_HIGH, transform: SOUND });
  let writtenS = 0;
  const writeUntil = async (timeS: number): Promise<void> => {
    while (writtenS < timeS) {
      const { done, value: channels } = await blocks.next();
      if (done) return;
      const buffer = new AudioBuffer({ length: channels[0].length, sampleRate, numberOfChannels });
      for (const [channel, samples] of channels.entries()) buffer.getChannelData(channel).set(samples);
      await source.add(buffer);
      writtenS += buffer.duration;
    }
  };
  const close = (): void => {
    void blocks.return(undefined);
    input.dispose();
  };
  return { source, writeUntil, close };
}

/** Asks the decoder, since a file's header may state the wrong sample rate. */
async function probe(input: Input): Promise<{ sink: AudioBufferSink } & typeof SOUND> {
  const track = await input.getPrimaryAudioTrack();
  if (track) {
    const sink = new AudioBufferSink(track);
    for await (const { buffer } of sink.buffers()) {
      return { sink, sampleRate: buffer.sampleRate, numberOfChannels: buffer.numberOfChannels };
    }
  }
  throw new Error("The file holds no sound.");
}

async function* piecesOf(sink: AudioBufferSink, fromS: number): AsyncGenerator<SoundPiece> {
  try {
    for await (const { buffer, timestamp } of sink.buffers(Math.max(0, fromS))) {
      const channels = Array.from({ length: buffer.numberOfChannels }, (_, channel) => buffer.getChannelData(channel));
      yield { timeS: timestamp, channels };
    }
  } catch (cause) {
    throw new CaptureError("audio", { cause });
  }
}
