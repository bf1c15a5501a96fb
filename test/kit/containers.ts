// Runs a compose file's services as local processes. Each gets a loopback address of its own, as a container would,
// so every port stays as written. That takes Linux.
import { randomInt } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Program } from "./program.ts";

/** A service as `docker compose config` gives it. */
export interface ComposeService {
  image?: string;
  command?: string[];
  environment?: Record<string, string | null | undefined>;
  volumes?: Array<{ type: string; source: string; target: string }>;
  healthcheck: { test: string[] };
}

/** What stands in for an image, with the arguments that it has by default. */
const PROGRAM_OF_IMAGE: Record<string, string[]> = {
  nats: [process.env.SWARMSTAGE_NATS_SERVER ?? "nats-server"],
  haproxy: [process.env.SWARMSTAGE_HAPROXY ?? "haproxy", "-db"],
};

export class Containers {
  readonly programs = new Map<string, Program>();
  readonly #services: Record<string, ComposeService>;
  readonly #folder: string;
  readonly #appFolder: string;
  readonly #hostAddress: string | undefined;
  readonly #subnet = `127.${randomInt(1, 255)}.${randomInt(1, 255)}`;

  /** `folder` takes the volumes. `appFolder` stands for the image's /app. With `hostAddress`, all share that. */
  constructor(services: Record<string, ComposeService>, folder: string, appFolder = ".", hostAddress?: string) {
    this.#hostAddress = hostAddress;
    this.#services = services;
    this.#folder = folder;
    this.#appFolder = appFolder;
  }

  addressOf(name: string): string {
    return this.#hostAddress ?? `${this.#subnet}.${Object.keys(this.#services).indexOf(name) + 1}`;
  }

  folderOf(volume: string): string {
    return join(this.#folder, volume);
  }

  start(name: string): Program {
    const { image, command = [], volumes = [] } = this.#services[name];
    const args = command.map((word) => {
      const mounted = volumes.find(({ type, target }) => type === "bind" && target === word);
      if (!mounted) return word;
      const copy = join(this.#folder, `${name}-${basename(word)}`);
      writeFileSync(copy, this.#localise(name, readFileSync(mounted.source, "utf8")));
      return copy;
    });
    const [file, ...first] = image
      ? PROGRAM_OF_IMAGE[image.split(":")[0]]
      : [process.execPath, join(this.#appFolder, "dist/cli/main.js")];
    const program = new Program(file, [...first, ...args], this.#environmentOf(name));
    this.programs.set(name, program);
    return program;
  }

  /** Runs the service's own health check; for `wget`, the request that it would make. */
  async isHealthy(name: string): Promise<boolean> {
    const [, tool, ...args] = this.#services[name].healthcheck.test;
    if (tool === "node") {
      const [script, ...rest] = args;
      const check = new Program(process.execPath, [join(this.#appFolder, script), ...rest], this.#environmentOf(name));
      return (await check.exited) === 0;
    }
    const answer = await fetch(this.#localise(name, args[args.length - 1])).catch(() => undefined);
    return answer?.ok ?? false;
  }

  get output(): string {
    return [...this.programs].map(([name, { output }]) => `${name}:\n${output}`).join("\n");
  }

  stop(): Promise<unknown> {
    return Promise.all([...this.programs.values()].map((program) => program.stop()));
  }

  #environmentOf(name: string): NodeJS.ProcessEnv {
    const { environment = {}, volumes = [] } = this.#services[name];
    const inVolumes = (text: string): string =>
      volumes.reduce((result, { source, target }) => result.replace(`'${target}'`, `'${this.folderOf(source)}'`), text);
    const given = Object.entries(environment).flatMap(([key, value]) =>
      typeof value === "string" ? [[key, this.#localise(name, inVolumes(value))]] : [],
    );
    const volume = volumes.find(({ target }) => target === "/data")?.source ?? `${name}-unkept`;
    return {
      SWARMSTAGE_DATA_DIR: this.folderOf(volume),
      SWARMSTAGE_UDP_BIND: this.addressOf(name),
      ...Object.fromEntries(given),
    };
  }

  /** Turns the container's own addresses, and the others' host names, into loopback addresses. */
  #localise(name: string, text: string): string {
    return text
      .replace(/\b(0\.0\.0\.0|127\.0\.0\.1)\b/g, this.addressOf(name))
      .replace(/[\w-]+(?=:\d{4}\b)/g, (host) => (host in this.#services ? this.addressOf(host) : host));
  }
}
