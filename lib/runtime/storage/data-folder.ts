import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { z } from "zod";
import { replicaMessages } from "#contract/messages/replica.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import type { ProblemBoard } from "#contract/problems/board.ts";
import { codeOf, isSystemError, reasonOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type FileContent, writeAtomically } from "./atomic-file.ts";
import { hasRequestStored, noteChange, noteStored, type Replication, withholdAcknowledgement } from "./changes.ts";
import { remove } from "./discard.ts";

/** A small JSON file, stored as `{ "format": 1, "value": … }`. */
export interface StoredDocument<Value> {
  /** What it held when it was opened. Unset if there was no file, or it could not be read. */
  initial: Value | undefined;
  /** Resolves once the value is safe on disk, and replicated if the folder is, or rejects with a `RequestFailure`. Saves keep their order. */
  save(value: Value): Promise<void>;
}

export type Formats<Value> = Partial<Record<number, z.ZodType<Value>>>;

/** One service's own folder. A file that is damaged, or from a newer version, is a problem and is never overwritten. */
export class DataFolder {
  readonly path: string;
  readonly #problems: Pick<ProblemBoard, "report">;
  readonly #unreadable = new Set<string>();
  readonly #replication: Replication | undefined;

  constructor(path: string, problems: Pick<ProblemBoard, "report">, replication?: Replication) {
    this.#replication = replication;
    this.path = path;
    this.#problems = problems;
  }

  get isReplicated(): boolean {
    return this.#replication !== undefined;
  }

  /** `earlier` reads files of earlier formats, by their number. The next save writes the present one, with `mode`. */
  async open<Value>(
    name: string,
    format: number,
    schema: z.ZodType<Value>,
    earlier: Formats<Value> = {},
    mode?: number,
  ): Promise<StoredDocument<Value>> {
    const path = join(this.path, name);
    const mutex = new Mutex();
    const write = async (value: Value): Promise<void> => {
      // The user may have moved it away by now. One that was put right is read at the next start, so it stays too.
      if (this.#unreadable.has(path) && (await readText(path)) !== undefined) {
        throw new RequestFailure(409, runtimeMessages.storedDataUnreadable({ files: path }));
      }
      this.noteUnreadable(path, false);
      await this.write(path, `${JSON.stringify({ format, value }, null, 2)}\n`, mode);
    };

    const text = await readText(path);
    const initial = text === undefined ? undefined : parse(text, { ...earlier, [format]: schema });
    this.noteUnreadable(path, text !== undefined && initial === undefined);
    return { initial, save: (value) => mutex.run(() => write(value)) };
  }

  /**
   * Writes a file atomically. A failure is a problem until the next success, and rejects as a 507. If it cannot be
   * replicated, the file keeps its old content.
   */
  async write(path: string, content: FileContent, mode?: number): Promise<void> {
    const replication = this.#replication;
    if (!replication) return this.onDisk(path, () => writeAtomically(path, content, mode));
    await this.admit();
    const before = await this.onDisk(path, async () => {
      const held = await readFile(path).catch((error: unknown) => {
        if (!isAbsent(error)) throw error;
      });
      await writeAtomically(path, content, mode);
      return held;
    });
    await replication.commit([path]).catch(async (error: unknown) => {
      await this.onDisk(path, () => (before ? writeAtomically(path, before, mode) : remove(path)));
      refuse(error);
    });
    noteStored();
  }

  /**
   * For other ways of writing to `path`. An error that is not the file system's passes through. If the quorum goes
   * during the work, this still resolves, so that memory follows the disk; the request's answer then says so.
   */
  async storing<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
    await this.admit();
    const result = await this.onDisk(path, work);
    noteChange(path);
    noteStored();
    await this.#replication?.commit([path]).catch((error: unknown) => {
      if (!(error instanceof RequestFailure && error.status === 503)) refuse(error);
    });
    return result;
  }

  /** Rejects with a 503 while nothing can be replicated. `write` and `storing` ask by themselves. */
  async admit(): Promise<void> {
    // After an earlier step of the same request, it would be untrue that nothing was changed.
    await this.#replication?.admit().catch((error: unknown) => refuse(hasRequestStored() ? unconfirmed() : error));
  }

  /** As `storing`, for scratch files, which need no quorum. */
  async onDisk<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
    try {
      const result = await work();
      this.#problems.report("storeFailed", undefined);
      return result;
    } catch (error) {
      if (!isSystemError(error)) throw error;
      const finding = { count: 1, params: { file: path, reason: reasonOf(error) } };
      this.#problems.report("storeFailed", finding);
      throw new RequestFailure(507, runtimeMessages.storeFailed(finding.params));
    }
  }

  isUnreadable(path: string): boolean {
    return this.#unreadable.has(path);
  }

  noteUnreadable(path: string, isUnreadable: boolean): void {
    if (isUnreadable) this.#unreadable.add(path);
    else this.#unreadable.delete(path);
    const files = [...this.#unreadable].join(", ");
    this.#problems.report("storedDataUnreadable", { count: this.#unreadable.size, params: { files } });
  }
}

/** A handler that catches this and carries on has made a change that is not replicated. */
function refuse(error: unknown): never {
  withholdAcknowledgement(unconfirmed());
  throw error;
}

function unconfirmed(): RequestFailure {
  return new RequestFailure(503, replicaMessages.changeUnconfirmed());
}

function isAbsent(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "");
}

/** Unset if there is no such file. One that cannot be opened reads as empty, and so as damaged. */
function readText(path: string): Promise<string | undefined> {
  return readFile(path, "utf8").catch((error: unknown) => (isAbsent(error) ? undefined : ""));
}

function parse<Value>(text: string, formats: Formats<Value>): Value | undefined {
  try {
    // Notepad adds a byte-order mark to a file that was edited by hand.
    const stored: { format?: unknown; value?: unknown } = JSON.parse(text.replace(/^\uFEFF/, ""));
    return typeof stored.format === "number" ? formats[stored.format]?.parse(stored.value) : undefined;
  } catch {
    return undefined;
  }
}

/** Catches a failed write that must not fail its caller. The data folder has raised a problem; a bug is rethrown. */
export function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof RequestFailure)) throw error;
}

/** As `ignoreRefusal`, for a change that may go on without this disk, but not without its replicas. */
export function ignoreDiskFailure(error: unknown): undefined {
  if (!(error instanceof RequestFailure) || error.reason.code in replicaMessages) throw error;
}
