import { expose, transfer } from "comlink";

const running = new Map<number, AbortController>();

const calls = {
  async fetch(id: number, url: string): Promise<{ status: number; body: ArrayBuffer }> {
    const request = new AbortController();
    running.set(id, request);
    try {
      const response = await fetch(url, { signal: request.signal, credentials: "omit" });
      const body = await response.arrayBuffer();
      return transfer({ status: response.status, body }, [body]);
    } finally {
      running.delete(id);
    }
  },
  cancel: (id: number) => running.get(id)?.abort(),
};
export type FetchCalls = typeof calls;

expose(calls);
