import { statfs } from "node:fs/promises";
import type { ProblemBoard } from "#contract/problems/board.ts";
import type { WriteFailure } from "./write-session.ts";

/** Space is low below this many bytes, or this much recording time at the current rate. */
const LOW = { bytes: 500e6, timeS: 600 };

/** Raises and clears the problems of the disk that recordings go to. */
export class DiskMonitor {
  readonly #folder: string;
  readonly #problems: Pick<ProblemBoard, "report">;
  #isFull = false;

  constructor(folder: string, problems: Pick<ProblemBoard, "report">) {
    this.#folder = folder;
    this.#problems = problems;
  }

  /** `bytesPerS` is unset while nothing records. */
  async check(bytesPerS: number | undefined): Promise<void> {
    if (bytesPerS === undefined) this.#problems.report("diskSpaceLow", undefined);
    if (bytesPerS === undefined && !this.#isFull) return;
    // Some network drives do not report free space. A failed write is still reported.
    const disk = await statfs(this.#folder).catch(() => undefined);
    if (!disk) return;
    const freeBytes = disk.bavail * disk.bsize;
    const isLow = freeBytes < Math.max(LOW.bytes, (bytesPerS ?? 0) * LOW.timeS);
    const params = { folder: this.#folder, freeMb: (freeBytes / 1e6).toFixed(0) };
    this.#problems.report("diskSpaceLow", isLow && bytesPerS !== undefined ? { count: 1, params } : undefined);
    if (!isLow && this.#isFull) this.clearFailure();
  }

  reportFailure(name: string, { isDiskFull, reason }: WriteFailure): void {
    this.#isFull = isDiskFull;
    if (isDiskFull) this.#problems.report("diskFull", { count: 1, params: { name, folder: this.#folder } });
    else this.#problems.report("recordingFailed", { count: 1, params: { name, reason } });
  }

  clearFailure(): void {
    this.#isFull = false;
    this.#problems.report("diskFull", undefined);
    this.#problems.report("recordingFailed", undefined);
  }
}
