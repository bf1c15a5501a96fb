/** Resolves at SIGINT or SIGTERM. Later ones are ignored: a terminal and npm each pass on the same Ctrl-C. */
export function exitSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => resolve());
  });
}
