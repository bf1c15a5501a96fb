import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { HeartbeatSchema } from "#proto";
import { Peers } from "#runtime/service/peers.ts";
import { listServices } from "./list-services.ts";

function stage() {
  const peers = new Peers(() => 0);
  const hear = (fields) =>
    peers.hear(create(HeartbeatSchema, { name: "state", instance: "main", ready: true, ...fields }));
  return {
    peers,
    hear,
    listed: () => listServices(peers).map(({ role, ready, generation }) => [role, ready, generation]),
  };
}
const active = (number) => ({ epoch: `epoch ${number}`, generation: { service: "state", number } });

test("a standby is ready only beside a ready active one, and never stands in for it", () => {
  const { peers, hear, listed } = stage();
  hear({ epoch: "waiting", standby: { isUpToDate: true } });
  expect(listed()).toEqual([["standby", false, null]]);
  expect(peers.notReady(["state"])).toEqual(["state"]);
  hear(active(1));
  expect(listed()).toEqual([
    ["active", true, 1],
    ["standby", true, null],
  ]);
});

test("one of a lower generation is not listed, and its leaving does not remove its replacement", () => {
  const { hear, listed } = stage();
  hear({ ...active(1), instance: "old" });
  hear(active(2));
  hear({ ...active(1), leaving: true });
  expect(listed()).toEqual([["active", true, 2]]);
});
