import { json } from "node:stream/consumers";
import { demoShowRequest } from "#contract/api/demo-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { Mutex } from "#core/time/mutex.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { storeDemoTask } from "../demo/store-demo-thread.ts";
import { type Parts, summaryAnswer } from "./parts.ts";

const THREAD = new URL("../demo/store-demo-thread.js", import.meta.url);

export function serveDemoShow({ curves, jobs, files }: Parts): void {
  // One at a time, since each takes a core.
  const mutex = new Mutex();
  files.handle("add-demo-show", async ({ body, signal }) => {
    const order = parseRequest(demoShowRequest, await json(body));
    const summary = await jobs.run("bake", order.name, (onProgress) =>
      mutex.run(() =>
        curves.addWritten((logPath) =>
          runInThread<typeof storeDemoTask>(THREAD, { ...order, logPath }, { onProgress, signal }),
        ),
      ),
    );
    return summaryAnswer(201, summary);
  });
}
