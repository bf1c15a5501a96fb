import { access, constants, stat, statfs } from "node:fs/promises";
import { dirname } from "node:path";
import type { ProblemBoard } from "#contract/problems/board.ts";
import { RESERVE_BYTES } from "./disk-space.ts";
import type { WriteFailure } from "./write-session.ts";

/** While recording, space is low below the reserve, or below this much time at the current rate. */
const LOW_S = 600;
/** With less than this, another recording would only fill the disk again. */
const ROOM_BYTES = 50e6;

/** Watches the disk that recordings go to, and raises and clears its problems. */
export class DiskMonitor {
  /** False from when the disk is full until some space has been freed. */
  hasRoom = true;
  readonly #folder: string;
  readonly #problems: Pick<ProblemBoard, "report">;
  #failure: WriteFailure | undefined;

  constructor(folder: string, problems: Pick<ProblemBoard, "report">) {
    this.#folder = folder;
    this.#problems = problems;
  }

  /** Unset on the network drives that do not tell. A failed write is still reported. */
  async freeBytes(): Promise<number | undefined> {
    // The folder is made with the first recording.
    const disk = await statfs(this.#folder)
      .catch(() => statfs(dirname(this.#folder)))
      .catch(() => undefined);
    return disk && disk.blocks > 0 ? disk.bavail * disk.bsize : undefined;
  }

  async isFull(): Promise<boolean> {
    return ((await this.freeBytes()) ?? ROOM_BYTES) < ROOM_BYTES;
  }

  /** The last recording failed, or the next could not be made. */
  async isFailing(): Promise<boolean> {
    const found = await stat(this.#folder).catch(() => undefined);
    if (this.#failure || found?.isDirectory() === false) return true;
    return access(found ? this.#folder : dirname(this.#folder), constants.W_OK).then(
      () => false,
      () => true,
    );
  }

  /** `bytesPerS` is unset while nothing records. */
  async check(bytesPerS: number | undefined): Promise<void> {
    if (bytesPerS === undefined) this.#problems.report("diskSpaceLow", undefined);
    if (bytesPerS === undefined && !this.#failure?.isDiskFull) return;
    const freeBytes = await this.freeBytes();
    this.hasRoom = (freeBytes ?? ROOM_BYTES) >= ROOM_BYTES;
    if (freeBytes === undefined) return;
    const isLow = freeBytes < Math.max(RESERVE_BYTES, (bytesPerS ?? 0) * LOW_S);
    const params = { folder: this.#folder, freeMb: (freeBytes / 1e6).toFixed(0) };
    this.#problems.report("diskSpaceLow", isLow && bytesPerS !== undefined ? { count: 1, params } : undefined);
    if (!isLow && this.#failure?.isDiskFull) this.clearFailure();
  }

  reportFailure(name: string, failure: WriteFailure): void {
    const { isDiskFull, reason } = failure;
    this.#failure = failure;
    this.hasRoom = !isDiskFull;
    if (isDiskFull) this.#problems.report("diskFull", { count: 1, params: { name, folder: this.#folder } });
    else this.#problems.report("recordingFailed", { count: 1, params: { name, reason } });
  }

  clearFailure(): void {
    this.#failure = undefined;
    this.hasRoom = true;
    this.#problems.report("diskFull", undefined);
    this.#problems.report("recordingFailed", undefined);
  }
}
