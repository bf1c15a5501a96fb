import { runInThread, type TaskOptions } from "#runtime/threads/thread-task.ts";
import type { ContextResults, ContextTask } from "./context-thread.ts";

const THREAD = new URL("./context-thread.js", import.meta.url);

/** Reads or changes a recording's context in a thread of its own. */
export function runContextTask<Task extends ContextTask>(
  task: Task,
  options: TaskOptions = {},
): Promise<ContextResults[Task["kind"]]> {
  return runInThread(THREAD, task, options);
}
