import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { download, SILENCE_MS } from "./download.ts";

async function serve(answer: RequestListener): Promise<string> {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/tileset.json`;
}

test.each<[string, RequestListener]>([
  ["never answers", () => {}],
  ["stops in the middle of a file", (_, response) => void response.write("{")],
])("a server that %s has timed out", async (_, answer) => {
  expect(await download(await serve(answer), {}, 50)).toEqual({ failure: "timedOut" });
});

test("a server that drops the connection is unreachable", async () => {
  expect(await download(await serve(({ socket }) => void socket.destroy()), {})).toEqual({ failure: "unreachable" });
});

test("a slow file may take longer than the longest silence", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const fetching = vi.spyOn(globalThis, "fetch").mockImplementation(async (_, options) => {
    const start = (stream: ReadableStreamDefaultController): void => {
      options?.signal?.addEventListener("abort", () => stream.error());
      for (const step of [1, 2, 3]) setTimeout(() => stream.enqueue(Uint8Array.of(step)), step * 0.8 * SILENCE_MS);
      setTimeout(() => stream.close(), 3 * SILENCE_MS);
    };
    return new Response(new ReadableStream({ start }));
  });
  onTestFinished(() => fetching.mockRestore());
  const downloading = download("tile.glb", {});
  await vi.advanceTimersByTimeAsync(3 * SILENCE_MS);
  expect(await downloading).toMatchObject({ status: 200, body: { size: 3 } });
});
