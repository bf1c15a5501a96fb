// Planning a large demo takes seconds, so a station does it off its main thread.
import { expose } from "comlink";
import { createDemoPlayer } from "#engines/demo/demo-player.ts";
import { createDemoShow } from "#engines/demo/demo-show.ts";
import { type DemoStaging, demoStaging } from "#engines/demo/staging/demo-staging.ts";
import { type PathRequest, samplePaths } from "#model/shows/sample-paths.ts";
import type { Player } from "#model/swarm/player.ts";

export type DemoCalls = typeof calls;

let player: Player;

const calls = {
  plan(drones: number): DemoStaging {
    const show = createDemoShow(drones);
    player = createDemoPlayer(drones, show);
    return demoStaging(show);
  },
  pathsOf: (request: PathRequest) => samplePaths(player, request),
};

expose(calls);
