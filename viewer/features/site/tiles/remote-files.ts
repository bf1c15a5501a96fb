import { wrap } from "comlink";
import type { Download } from "./download.ts";
import type { FetchCalls } from "./fetch-worker.ts";

/**
 * Fetches a tileset from another server. A page's content security policy is fixed when it loads, but a
 * worker gets the gateway's present one. So a new address works without reloading a station in the middle of a show.
 */
export class RemoteFiles {
  readonly #root: URL;
  readonly #worker = new Worker(new URL("./fetch-worker.ts", import.meta.url), { type: "module" });
  readonly #calls = wrap<FetchCalls>(this.#worker);
  #lastId = 0;

  constructor(rootUrl: string) {
    this.#root = new URL(rootUrl);
  }

  download(url: string, { signal }: RequestInit): Promise<Download> {
    const id = ++this.#lastId;
    signal?.addEventListener("abort", () => this.#calls.cancel(id));
    // A worker that cannot load fails the first request, and no other follows.
    const crashed = new Promise<Download>(
      (resolve) => (this.#worker.onerror = () => resolve({ failure: "unreachable" })),
    );
    return Promise.race([this.#calls.download(id, this.#withKey(url)), crashed]);
  }

  dispose(): void {
    this.#worker.terminate();
  }

  /** Servers take their key in the tileset's query, and want it with each tile. */
  #withKey(address: string): string {
    const url = new URL(address);
    if (url.origin !== this.#root.origin) return address;
    // The library doubles the slash for a tileset at a server's root.
    url.pathname = url.pathname.replace(/^\/+/, "/");
    for (const [name, value] of this.#root.searchParams)
      if (!url.searchParams.has(name)) url.searchParams.set(name, value);
    return url.href;
  }
}
