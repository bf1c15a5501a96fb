// What the tests of one file or one `describe` share. Await these at its top; each is stopped after its last test.
// A test may rely on what is set up there and in `beforeEach`, and on nothing that another test did.
import { rm } from "node:fs/promises";
import { afterAll } from "vitest";
import { type ConnectOptions, connect, type Stage } from "#client/index.ts";
import { type Nats, startNats } from "./nats.ts";
import { type Program, swarmstage } from "./program.ts";
import { Sender } from "./sender.ts";
import { localFlags, type StageOptions, scratchFolder, startStage, type TestStage } from "./stage.ts";

export function closeAfterAll<Shared>(shared: Shared, close: (shared: Shared) => unknown): Shared {
  afterAll(() => close(shared));
  return shared;
}

export async function useFolder(): Promise<string> {
  return closeAfterAll(await scratchFolder(), (folder) => rm(folder, { recursive: true, force: true }));
}

export async function useNats(): Promise<Nats> {
  return closeAfterAll(await startNats(), (nats) => nats.stop());
}

export async function useStage(options?: StageOptions): Promise<TestStage> {
  return closeAfterAll(await startStage(options), (stage) => stage.stop());
}

export async function useSender(udpPort: number): Promise<Sender> {
  return closeAfterAll(await Sender.open(udpPort), (sender) => sender.close());
}

export async function useStation(url: string, options?: ConnectOptions): Promise<Stage> {
  return closeAfterAll(await connect(url, options), (station) => station.close());
}

export interface ServiceProcesses {
  nats: Nats;
  dataDir: string;
  /** By the key that each was started under. */
  programs: Record<string, Program>;
  run(name: string, options?: { key?: string; flags?: string[] }): Program;
}

/** NATS and a data folder, for services that the tests start and kill one by one. */
export async function useServices(sharedFlags: string[] = [], env?: NodeJS.ProcessEnv): Promise<ServiceProcesses> {
  const [dataDir, nats] = [await useFolder(), await useNats()];
  const programs: Record<string, Program> = {};
  const all = closeAfterAll<Program[]>([], () => Promise.all(all.map((program) => program.stop())));
  const run: ServiceProcesses["run"] = (name, { key = name, flags = [] } = {}) => {
    programs[key] = swarmstage(
      ["service", name, ...localFlags(dataDir), "--nats", nats.url, ...sharedFlags, ...flags],
      env,
    );
    all.push(programs[key]);
    return programs[key];
  };
  return { nats, dataDir, programs, run };
}
