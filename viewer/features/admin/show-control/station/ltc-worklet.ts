// Runs on the audio thread. It decodes every channel, so that the page can say which one has the timecode.
import { LtcReader } from "#formats/timecode/ltc-reader.ts";
import type { ChannelReport } from "./input.ts";

// The audio thread's globals, which TypeScript's libraries lack.
declare const sampleRate: number;
declare const AudioWorkletProcessor: new () => { port: MessagePort };
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

const REPORT_MS = 50;

/** Its times count the audio that has been decoded. */
export interface WorkletReport {
  audioMs: number;
  channels: ChannelReport[];
}

class LtcProcessor extends AudioWorkletProcessor {
  #channels: ({ reader: LtcReader } & Required<ChannelReport>)[] = [];
  #audioMs = 0;
  #startMs = 0;
  #reportedMs = 0;

  process([input]: Float32Array[][]): boolean {
    if (input.length !== this.#channels.length) {
      this.#channels = input.map(() => ({ reader: new LtcReader(sampleRate), peak: 0, reading: undefined }));
      this.#startMs = this.#audioMs;
    }
    for (const [index, samples] of input.entries()) {
      const channel = this.#channels[index];
      for (const sample of samples) channel.peak = Math.max(channel.peak, Math.abs(sample));
      const reading = channel.reader.push(samples).at(-1);
      if (reading) channel.reading = { ...reading, atMs: this.#startMs + reading.atMs };
    }
    this.#audioMs += ((input[0]?.length ?? 0) / sampleRate) * 1000;
    if (this.#audioMs - this.#reportedMs >= REPORT_MS) this.#report();
    return true;
  }

  #report(): void {
    const channels = this.#channels.map(({ peak, reading }) => ({ peak, reading }));
    this.port.postMessage({ audioMs: this.#audioMs, channels } satisfies WorkletReport);
    for (const channel of this.#channels) Object.assign(channel, { peak: 0, reading: undefined });
    this.#reportedMs = this.#audioMs;
  }
}

registerProcessor("ltc", LtcProcessor);
