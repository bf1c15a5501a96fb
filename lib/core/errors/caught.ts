// Anything can be thrown, so a `catch` reads what it got through these.

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Node's name for the cause, like `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** For a message that gives the cause in brackets: the code if there is one, else the whole error. */
export function reasonOf(error: unknown): string {
  return codeOf(error) ?? String(error);
}

/** The operating system refused, as opposed to a fault in the data or in the program. */
export function isSystemError(error: unknown): boolean {
  return error instanceof Error && "syscall" in error;
}
