import { mkdtemp, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unreadable } from "#formats/files/byte-source.ts";
import { discard } from "#runtime/storage/discard.ts";

/** For the `catch` of a file's `stat`, `open` or read: says which file it is, and what to check. */
export function asUnreadable(path: string): (error: unknown) => never {
  return (error) => {
    throw unreadable(path, error);
  };
}

/** Whether `path` is the same file as one of `others`. It compares inodes, since a link would pass a test of names. */
export async function isAnyOf(path: string, others: Array<string | undefined>): Promise<boolean> {
  const [file, ...files] = await Promise.all(
    [path, ...others].map((each) => (each === undefined ? undefined : stat(each, { bigint: true }).catch(() => {}))),
  );
  return Boolean(file && files.some((other) => other?.dev === file.dev && other.ino === file.ino));
}

export async function withScratchFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "swarmstage-"));
  return use(folder).finally(() => discard(folder));
}
