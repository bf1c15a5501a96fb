/** Resolves at SIGINT or SIGTERM. Later ones are ignored: a terminal and npm each pass on the same Ctrl-C. */
export function exitSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => resolve());
  });
}

/** Aborts at SIGINT or SIGTERM. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  void exitSignal().then(() => stopping.abort());
  return stopping.signal;
}
