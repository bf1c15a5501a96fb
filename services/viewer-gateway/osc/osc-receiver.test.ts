import fc from "fast-check";
import { toBuffer } from "osc-min";
import { expect, test, vi } from "vitest";
import { OscReceiver } from "./osc-receiver.ts";
import { readOscRequests } from "./osc-requests.ts";

const CONTROLLER = { address: "10.0.0.7", port: 9000 };
const bytesOf = (packet) => new Uint8Array(toBuffer(packet).buffer);
const osc = (address, ...args) => bytesOf({ address, args });

function setUp() {
  const time = { nowMs: 0 };
  const run = vi.fn(async (_action, _address) => {});
  const receiver = new OscReceiver(run, () => time.nowMs);
  receiver.allow(["10.0.0.0/24"]);
  return { receiver, run, time };
}

test.each([
  ["/swarmstage/play", [], { verb: "play" }],
  ["/Pause", [1], { verb: "pause" }],
  ["/stop", [true], { verb: "stop" }],
  ["/seek", [0], { verb: "seek", timeS: 0 }],
  ["/seek", [12.1], { verb: "seek", timeS: 12.1 }],
  ["/seek/90", [1], { verb: "seek", timeS: 90 }],
  ["/cue", ["终章"], { verb: "cue", cue: "终章" }],
  ["/cue", [2], { verb: "cue", cue: "2" }],
  ["/cue", [{ type: "integer", value: 2 }], { verb: "cue", cue: "2" }],
  ["/swarmstage/cue/Finale", [1], { verb: "cue", cue: "Finale" }],
])("%s %j is a command", (address, args, action) => {
  expect(readOscRequests(osc(address, ...args))).toMatchObject([{ action }]);
});

test("a button's release does nothing", () => {
  const releases = [osc("/play", 0), osc("/stop", false), osc("/cue", 0), osc("/cue/2", 0), osc("/seek/90", 0)];
  expect(releases.flatMap(readOscRequests)).toEqual([]);
});

test("a command that lacks its value is refused with an example", () => {
  for (const datagram of [osc("/seek"), osc("/seek", " "), osc("/seek", Number.NaN), osc("/cue")]) {
    expect(readOscRequests(datagram)).toMatchObject([
      { refusal: { detail: expect.stringContaining("like /swarmstage/") } },
    ]);
  }
});

test("no damage to a bundle makes the reader throw", () => {
  const bundle = bytesOf({ timetag: [0, 1], elements: [{ address: "/seek", args: [3] }, "/play"] });
  expect(readOscRequests(bundle).map(({ message }) => message)).toEqual(["/seek 3", "/play"]);
  fc.assert(
    fc.property(fc.nat(bundle.length - 1), fc.nat(255), fc.nat(bundle.length), (at, byte, length) => {
      expect(readOscRequests(bundle.with(at, byte).subarray(0, length)).length).toBeLessThan(3);
    }),
  );
});

test("only allowed senders are obeyed, an empty list allows nobody, and the problem passes", () => {
  const { receiver, run, time } = setUp();
  receiver.receive(osc("/ping"), CONTROLLER);
  expect(receiver.refusals()).toBeUndefined();
  receiver.receive(osc("/play"), { ...CONTROLLER, address: "10.0.1.7" });
  receiver.allow([]);
  receiver.receive(osc("/play"), CONTROLLER);
  expect(run).not.toHaveBeenCalled();
  expect(receiver.refusals()).toMatchObject({ count: 2, params: { sender: "10.0.0.7" } });
  time.nowMs = 11_000;
  expect(receiver.refusals()).toBeUndefined();
});

test("of a flood few commands are run, and its last is among them", async () => {
  const { receiver, run } = setUp();
  for (let i = 0; i < 1000; i++) receiver.receive(osc("/cue", i + 1), CONTROLLER);
  for (let i = 0; i < 1000; i++) receiver.receive(osc("/seek", i), CONTROLLER);
  await vi.waitFor(() => expect(receiver.history().lastCommand?.message).toBe("/seek 999"));
  expect(run.mock.calls.length).toBeLessThan(20);
  expect(run.mock.calls.filter(([{ verb }]) => verb === "seek")).toHaveLength(1);
});

test("a play that was stuck behind a slow command is dropped", async () => {
  const { receiver, run, time } = setUp();
  receiver.receive(osc("/pause"), CONTROLLER);
  receiver.receive(osc("/play"), CONTROLLER);
  time.nowMs = 8000;
  await vi.waitFor(() => expect(receiver.history().lastRefusal?.message).toBe("/play"));
  expect(run).toHaveBeenCalledOnce();
});
