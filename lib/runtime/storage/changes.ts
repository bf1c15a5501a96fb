// Ties what a request stores to its answer. It does nothing unless a folder is replicated.
import { AsyncLocalStorage } from "node:async_hooks";
import { resolve, sep } from "node:path";
import type { RequestFailure } from "#core/errors/request-failure.ts";

/** What keeps a copy of a service's folder on other machines. Paths are absolute, and may be folders. */
export interface Replication {
  /** Rejects with a `RequestFailure` unless a change can be replicated now. */
  admit(): Promise<void>;
  /** The bytes from `fromByte` on may differ, even if the file's size and times do not. */
  note(path: string, fromByte: number): void;
  /** Resolves once what was noted at these paths is replicated, or rejects with a `RequestFailure`. */
  commit(paths: Iterable<string>): Promise<void>;
}

interface RequestChanges {
  paths: Map<Replication, Set<string>>;
  hasStored?: true;
  failure?: RequestFailure;
}

const replicated = new Map<Replication, string>();
const request = new AsyncLocalStorage<RequestChanges | undefined>();

/** Tells `replication` of this thread's changes in `folder`. Returns the function that ends this. */
export function followChanges(folder: string, replication: Replication): () => void {
  replicated.set(replication, resolve(folder) + sep);
  return () => replicated.delete(replication);
}

/**
 * Call it after changing a file or folder in any way but by `DataFolder`, `writeAtomically`, `renamePatiently` or
 * `remove`. Without `fromByte`, a file that is still the same file is taken to have changed only at its end.
 */
export function noteChange(path: string, fromByte = Number.POSITIVE_INFINITY): void {
  for (const [replication, folder] of replicated) {
    const absolute = resolve(path);
    if (!absolute.startsWith(folder)) continue;
    replication.note(absolute, fromByte);
    const paths = request.getStore()?.paths;
    paths?.set(replication, (paths.get(replication) ?? new Set<string>()).add(absolute));
  }
}

/** Call it once a step of the present request is in the folder. */
export function noteStored(): void {
  const changes = request.getStore();
  if (changes) changes.hasStored = true;
}

export function hasRequestStored(): boolean {
  return request.getStore()?.hasStored ?? false;
}

/** Keeps the present request from succeeding, even if its handler carries on without what it could not store. */
export function withholdAcknowledgement(failure: RequestFailure): void {
  const changes = request.getStore();
  if (changes) changes.failure = failure;
}

/** Runs a request's handler, and gives its result once all that it stored is replicated. */
export function acknowledged<Result>(handle: () => Result | Promise<Result>): Result | Promise<Result> {
  if (replicated.size === 0) return handle();
  const changes: RequestChanges = { paths: new Map() };
  return request.run(changes, async () => {
    const result = await handle();
    if (changes.failure) throw changes.failure;
    for (const [replication, paths] of changes.paths) await replication.commit(paths);
    return result;
  });
}

/** For storing that the present request starts, but does not depend on. */
export function apartFromRequest<Result>(work: () => Result): Result {
  return replicated.size === 0 ? work() : request.run(undefined, work);
}
