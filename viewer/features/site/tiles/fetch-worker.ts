import { expose } from "comlink";
import { type Download, download } from "./download.ts";

const running = new Map<number, AbortController>();

const calls = {
  download(id: number, url: string): Promise<Download> {
    const request = new AbortController();
    running.set(id, request);
    return download(url, { signal: request.signal, credentials: "omit" }).finally(() => running.delete(id));
  },
  cancel: (id: number) => running.get(id)?.abort(),
};
export type FetchCalls = typeof calls;

expose(calls);
