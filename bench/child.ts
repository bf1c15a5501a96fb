import { fork } from "node:child_process";
import { once } from "node:events";

/** A process of the benchmark's own, which takes its orders as JSON and answers with messages. */
export interface Child<Answer> {
  next(): Promise<Answer>;
  tell(): void;
  stop(): Promise<unknown>;
}

export function startChild<Answer>(file: URL, orders: unknown): Child<Answer> {
  const child = fork(file, [JSON.stringify(orders)]);
  const exited = once(child, "exit");
  const died = exited.then(() => Promise.reject(new Error(`${file.pathname} ended early`)));
  died.catch(() => {});
  return {
    next: async () => (await Promise.race([once(child, "message"), died]))[0],
    tell: () => void child.send({}),
    stop: () => {
      child.kill();
      return exited;
    },
  };
}

/** In the child: its orders. It also ends with its parent. */
export function ordersOfChild<Orders>(): Orders {
  process.once("disconnect", () => process.exit(0));
  return JSON.parse(process.argv[2]);
}

/** One clock for all processes of a machine. */
export function machineMs(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}
