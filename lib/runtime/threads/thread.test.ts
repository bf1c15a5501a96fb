import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "rolldown";
import { afterAll, expect, test, vi } from "vitest";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Thread } from "./thread.ts";
import { runInThread } from "./thread-task.ts";

const folder = await mkdtemp(join(tmpdir(), "swarmstage-thread-"));
afterAll(() => rm(folder, { recursive: true }));

const pathOf = (relative) => JSON.stringify(join(import.meta.dirname, relative));
await writeFile(
  join(folder, "source.js"),
  `import { readFileSync } from "node:fs";
  import { exposeTask } from ${pathOf("thread-task.ts")};
  import { RequestFailure } from ${pathOf("../../core/errors/request-failure.ts")};
  const TASKS = {
    double: ({ bytes }) => bytes.map((byte) => byte * 2),
    refuse({ reason }) { throw new RequestFailure(409, reason, { field: "name" }); },
    read: ({ path }) => readFileSync(path),
    allocate: () => new ArrayBuffer(2 ** 52),
    overflow: () => Buffer.allocUnsafe(2 ** 29).toString("latin1"),
    exit: () => process.exit(),
    spin(_, onProgress) { onProgress(0.5); for (;;); },
  };
  exposeTask((order, onProgress) => TASKS[order.kind](order, onProgress));`,
);
// Node 20 runs no TypeScript, so the thread is bundled, as in the product.
await build({ input: join(folder, "source.js"), platform: "node", output: { file: join(folder, "entry.mjs") } });
const ENTRY = pathToFileURL(join(folder, "entry.mjs"));

test("a task gets the buffers that are handed over, and gives its result", async () => {
  const bytes = Uint8Array.of(1, 2);
  const result = await runInThread(ENTRY, { kind: "double", bytes }, { transferList: [bytes.buffer] });
  expect([[...result], bytes.length]).toEqual([[2, 4], 0]);
});

test("a refusal crosses whole, and a system error keeps its code", async () => {
  const reason = runtimeMessages.busDown({ service: "state" });
  const refusal = await runInThread(ENTRY, { kind: "refuse", reason }).catch((error) => error);
  expect(refusal).toBeInstanceOf(RequestFailure);
  expect(refusal).toMatchObject({ status: 409, reason, message: reason.detail, fields: { field: "name" } });
  const reading = runInThread(ENTRY, { kind: "read", path: join(folder, "absent") });
  await expect(reading).rejects.toMatchObject({ code: "ENOENT", syscall: "open" });
});

test.each(["overflow", "allocate"])("running out of memory is a 413 (%s)", async (kind) => {
  const overflow = runInThread(ENTRY, { kind });
  await expect(overflow).rejects.toMatchObject({ status: 413, reason: { code: "outOfMemory" } });
});

test("a task that never yields reports its progress, and can be cancelled", async () => {
  const cancel = new AbortController();
  const onProgress = (share) => cancel.abort(new Error(`Cancelled at ${share}.`));
  await expect(runInThread(ENTRY, { kind: "spin" }, { onProgress, signal: cancel.signal })).rejects.toThrow("at 0.5");
});

test("a thread that dies rejects its calls, and says so once", async () => {
  const onCrash = vi.fn();
  const thread = new Thread(ENTRY, { onCrash });
  await expect(thread.call("run", { kind: "exit" })).rejects.toThrow("ended unexpectedly");
  await expect(thread.call("run", { kind: "double" })).rejects.toThrow("ended unexpectedly");
  expect(onCrash).toHaveBeenCalledOnce();
});
