import { unreadable } from "#formats/files/byte-source.ts";

/** For the `catch` of a file's `stat`, `open` or read: says which file it is, and what to check. */
export function asUnreadable(path: string): (error: unknown) => never {
  return (error) => {
    throw unreadable(path, error);
  };
}
