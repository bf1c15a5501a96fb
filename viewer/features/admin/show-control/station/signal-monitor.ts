import { PullDownDetector } from "#formats/timecode/pull-down.ts";
import type { TimecodeReading } from "#formats/timecode/reading.ts";
import type { ChannelReport } from "./input.ts";

const FRESH_MS = 1000;
const SILENT_DBFS = -60;

export type SignalStatus =
  | { kind: "timecode"; reading: TimecodeReading; isPulledDown: boolean }
  | { kind: "otherChannel"; channel: number }
  | { kind: "noAudio" | "silence" | "notTimecode" | "noMidi" };

/** What an open input has lately carried. Channels count from 0. */
export class SignalMonitor {
  #channels: (ChannelReport & { pullDown: PullDownDetector })[] = [];
  #reportedAtMs = Number.NEGATIVE_INFINITY;

  get channelCount(): number {
    return this.#channels.length;
  }

  hear(reports: ChannelReport[], nowMs: number): void {
    this.#reportedAtMs = nowMs;
    this.#channels = reports.map((report, index) => {
      const { reading, pullDown = new PullDownDetector() } = this.#channels.at(index) ?? {};
      if (report.reading) pullDown.hear(report.reading);
      return { ...report, reading: report.reading ?? reading, pullDown };
    });
  }

  /** No lower than what counts as silence. */
  levelDbfs(channel: number, nowMs: number): number {
    const peak = nowMs - this.#reportedAtMs < FRESH_MS ? (this.#channels.at(channel)?.peak ?? 0) : 0;
    return Math.max(20 * Math.log10(peak), SILENT_DBFS);
  }

  status(input: "ltc" | "mtc", channel: number, nowMs: number): SignalStatus {
    const fresh = this.#channels.map(({ reading }) =>
      reading && nowMs - reading.atMs < FRESH_MS ? reading : undefined,
    );
    const reading = fresh.at(channel);
    if (reading) return { kind: "timecode", reading, isPulledDown: this.#channels[channel].pullDown.isPulledDown };
    if (input === "mtc") return { kind: "noMidi" };
    if (nowMs - this.#reportedAtMs >= FRESH_MS) return { kind: "noAudio" };
    if (fresh.some(Boolean)) return { kind: "otherChannel", channel: fresh.findIndex(Boolean) };
    return { kind: this.levelDbfs(channel, nowMs) > SILENT_DBFS ? "notTimecode" : "silence" };
  }
}
