import { type ChildProcess, spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { until } from "./until.ts";

const running = new Set<ChildProcess>();
process.once("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

/** A child process, and all that it has printed. */
export class Program {
  readonly child: ChildProcess;
  /** Resolves to the exit code, or to null if a signal ended it. */
  readonly exited: Promise<number | null>;
  stdout = "";
  stderr = "";
  #hasExited = false;

  constructor(command: string, args: readonly string[], env: NodeJS.ProcessEnv = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("SWARMSTAGE_"));
    this.child = spawn(command, args, { env: { ...Object.fromEntries(inherited), ...env } });
    running.add(this.child);
    this.child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      this.stdout += text;
    });
    this.child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.stderr += text;
    });
    // One that cannot be started closes too, and its output then says why.
    this.child.on("error", (error) => {
      this.stderr += `${error.message}\n`;
    });
    this.exited = new Promise((resolve) => {
      this.child.once("close", (code) => {
        this.#hasExited = true;
        running.delete(this.child);
        resolve(code);
      });
    });
  }

  get output(): string {
    return this.stdout + this.stderr;
  }

  /** Waits until the program has printed a match. */
  async printed(pattern: RegExp): Promise<RegExpExecArray> {
    await until(`${pattern}`, () => pattern.test(this.output) || this.#hasExited, 40_000).catch(() => {});
    const match = pattern.exec(this.output);
    if (!match) throw new Error(`The program did not print ${pattern}:\n${this.output}`);
    return match;
  }

  stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

/** From the source tree and from the benchmark's own build alike. */
export function repositoryPath(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url.replace(/(dist\/)?test\/kit\/[^/]*$/, "")));
}

export const CLI = repositoryPath("dist/cli/main.js");

/**
 * A test's stage lives for seconds, and would spend a tenth of its CPU time on optimising code that it hardly runs
 * again. With this only hot loops are optimised. Benchmarks measure V8's own setting, and later Nodes lack the flag.
 */
const OPTIMISE_LATE = process.env.VITEST && process.version.startsWith("v20.") ? ["--interrupt-budget=2000000"] : [];

/** Runs the built `swarmstage` command. */
export function swarmstage(args: readonly string[], env?: NodeJS.ProcessEnv): Program {
  const nodeFlags = args[0] === "start" || args[0] === "service" ? OPTIMISE_LATE : [];
  return new Program(process.execPath, [...nodeFlags, CLI, ...args], env);
}
