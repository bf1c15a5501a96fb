/** Decoded sound: an array of samples for each channel, and when it starts in its file. */
export interface SoundPiece {
  timeS: number;
  channels: Float32Array[];
}

/** `fromS` is a time in the sound's file, and may lie before its start or after its end. */
interface SoundCut {
  fromS: number;
  sampleCount: number;
  rateHz: number;
  channelCount: number;
}

/** Exactly the samples of a cut, in short blocks, with silence where the file has none. */
export async function* cutSound(pieces: AsyncIterable<SoundPiece>, cut: SoundCut): AsyncGenerator<Float32Array[]> {
  const { fromS, sampleCount, rateHz, channelCount } = cut;
  let done = 0;
  function* silenceUntil(end: number): Generator<Float32Array[]> {
    while (done < end) {
      const length = Math.min(end - done, rateHz);
      done += length;
      yield Array.from({ length: channelCount }, () => new Float32Array(length));
    }
  }
  // Only the first piece is placed by its timestamp: some files round those to a millisecond, and each join would
  // click.
  let at: number | undefined;
  for await (const { timeS, channels } of pieces) {
    at ??= Math.round((timeS - fromS) * rateHz);
    yield* silenceUntil(Math.min(at, sampleCount));
    if (done === sampleCount) return;
    const first = done - at;
    const block = channels.map((samples) => samples.subarray(first, first + sampleCount - done));
    at += channels[0].length;
    done += block[0].length;
    if (block[0].length > 0) yield block;
  }
  yield* silenceUntil(sampleCount);
}
