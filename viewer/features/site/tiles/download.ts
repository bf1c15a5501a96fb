/** A server that sends nothing for this long has hung. A slow one may take as long as it likes. */
export const SILENCE_MS = 10_000;

export type Download = { status: number; body: Blob } | { failure: "timedOut" | "unreachable" };

/** Reads a whole file, and gives up when no byte of it has come for `silenceMs`. It never rejects. */
export async function download(url: string, options: RequestInit, silenceMs = SILENCE_MS): Promise<Download> {
  const silence = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waitAgain = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), silenceMs);
  };
  try {
    waitAgain();
    const signal = options.signal ? AbortSignal.any([options.signal, silence.signal]) : silence.signal;
    const { status, body } = await fetch(url, { ...options, signal });
    const reader = body?.getReader();
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    for (;;) {
      waitAgain();
      const chunk = (await reader?.read())?.value;
      if (!chunk) return { status, body: new Blob(chunks) };
      chunks.push(chunk);
    }
  } catch {
    return { failure: silence.signal.aborted ? "timedOut" : "unreachable" };
  } finally {
    clearTimeout(timer);
  }
}
