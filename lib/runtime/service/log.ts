import { isatty } from "node:tty";
import { destination, type Logger, pino } from "pino";

const STDOUT = 1;

/** Whether a person is reading. It asks the descriptor, since a worker thread's `process.stdout` is never a terminal. */
export const isTerminal = isatty(STDOUT);

/** Readable lines on a terminal, JSON elsewhere. */
export async function createLog(name: string, level: string): Promise<Logger> {
  if (!isTerminal) return pino({ name, level }, destination({ dest: STDOUT, sync: true }));
  const { build } = await import("pino-pretty");
  return pino({ name, level }, build({ destination: STDOUT, sync: true, ignore: "pid,hostname", singleLine: true }));
}
