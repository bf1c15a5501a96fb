// Senders of LTC and MIDI timecode, written apart from the readers.
import { frameLengthS, TIMECODE_RATES, type Timecode, type TimecodeRate, timecodeAt } from "#core/time/timecode.ts";

/** Labels from a frame count since midnight, `step` frames apart. */
export function labelsFrom(frame: number, count: number, rate: TimecodeRate, step = 1): Timecode[] {
  return Array.from({ length: count }, (_, index) => timecodeAt((frame + index * step) * frameLengthS(rate), rate));
}

/** The 80 bits as they are sent. `userBits` fills all eight groups. */
export function ltcBits({ hours, minutes, seconds, frames, rate }: Timecode, userBits = 0): number[] {
  const digits = [frames, seconds, minutes, hours].flatMap((number) => [number % 10, Math.floor(number / 10)]);
  if (rate === 29.97) digits[1] += 4;
  const data = digits.flatMap((digit) =>
    [0, 1, 2, 3, 4, 5, 6, 7].map((place) => ((digit + 16 * userBits) >> place) & 1),
  );
  return [...data, ...[..."0011111111111101"].map(Number)];
}

/** A square wave from -1 to 1. */
export function ltcAudio(labels: Timecode[], sampleRateHz: number, { speed = 1, userBits = 0 } = {}): Float32Array {
  let level = -1;
  const flip = (): number => (level = -level);
  const halves = labels.flatMap((label) => ltcBits(label, userBits)).flatMap((bit) => [flip(), bit ? flip() : level]);
  const halfSamples = (frameLengthS(labels[0].rate) * sampleRateHz) / 160 / speed;
  const length = Math.floor(halves.length * halfSamples);
  return Float32Array.from({ length }, (_, sample) => halves[Math.floor(sample / halfSamples)]);
}

/** 16-bit PCM. */
export function wavOf(channels: Float32Array[], sampleRateHz: number): Buffer {
  const blockBytes = 2 * channels.length;
  const wav = Buffer.alloc(44 + channels[0].length * blockBytes);
  wav.write("RIFF....WAVEfmt ....................data");
  const fields = { 4: wav.length - 8, 16: 16, 20: 1 + (channels.length << 16), 24: sampleRateHz };
  const more = { 28: sampleRateHz * blockBytes, 32: blockBytes + (16 << 16), 40: wav.length - 44 };
  for (const [at, value] of Object.entries({ ...fields, ...more })) wav.writeUInt32LE(value, Number(at));
  for (const [channel, samples] of channels.entries()) {
    for (const [at, sample] of samples.entries()) {
      wav.writeInt16LE(Math.round(sample * 32_767), 44 + at * blockBytes + 2 * channel);
    }
  }
  return wav;
}

export function quarterFrames({ hours, minutes, seconds, frames, rate }: Timecode): number[][] {
  const bytes = [frames, seconds, minutes, hours + 32 * TIMECODE_RATES.indexOf(rate)];
  return bytes.flatMap((byte) => [byte & 15, byte >> 4]).map((data, piece) => [0xf1, 16 * piece + data]);
}
