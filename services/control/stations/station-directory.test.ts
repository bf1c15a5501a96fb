import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { GatewayStationsSchema } from "#proto";
import { StationDirectory } from "./station-directory.ts";

test("a station that has moved is listed once, where it is now, and a silent gateway's stations go", () => {
  let nowMs = 0;
  const directory = new StationDirectory(() => nowMs);
  const hear = (gateway: string, ids: string[], connectedForMs: number) =>
    directory.hear(
      create(GatewayStationsSchema, { epoch: gateway, stations: ids.map((id) => ({ id, gateway, connectedForMs })) }),
    );
  const places = () => directory.list().map(({ id, gateway }) => `${id} ${gateway}`);
  hear("west", ["a"], 100);
  nowMs = 1000;
  hear("east", ["a", "b"], 60_000);
  expect(places()).toEqual(["a west", "b east"]);
  nowMs = 4000;
  hear("west", ["a"], 4100);
  expect(places()).toEqual(["a west"]);
});
