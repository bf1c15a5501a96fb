export interface FetchOrder {
  url: string;
  /** Takes the answer, or nothing if there is none. A message from its other end cancels. */
  port: MessagePort;
}

export type FetchAnswer = { status: number; body: ArrayBuffer } | undefined;

addEventListener("message", async ({ data: { url, port } }: MessageEvent<FetchOrder>) => {
  const giveUp = new AbortController();
  port.onmessage = () => giveUp.abort();
  try {
    const response = await fetch(url, { signal: giveUp.signal, credentials: "omit" });
    const body = await response.arrayBuffer();
    port.postMessage({ status: response.status, body } satisfies FetchAnswer, [body]);
  } catch {
    port.postMessage(undefined);
  }
  port.close();
});
