import { create, fromBinary } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { FrameDecoder } from "#contract/stream/frame-decoder.ts";
import { bytesOf } from "#core/drones/columns.ts";
import { Mode, StreamMessageSchema, SwarmFrameSchema } from "#proto";
import { Broadcast } from "./broadcast.ts";
import { Station } from "./station.ts";

function setUp() {
  const clock = { timeMs: 1000 };
  const broadcast = new Broadcast(() => clock.timeMs);
  let sequence = 0;

  /** Publishes frames 25 ms apart, in which drone 0 is as many centimetres north as the frame's number. */
  function play(count, afterEach = () => {}, changes = {}) {
    for (let i = 0; i < count; i++) {
      clock.timeMs += 25;
      const { timeMs } = clock;
      sequence++;
      const stamp = bytesOf(Uint32Array.of(timeMs));
      broadcast.frame(
        create(SwarmFrameSchema, {
          ...{ epoch: "a", sequence, sentAtMs: timeMs, feeds: [{ mode: Mode.LIVE, sampledAtMs: timeMs }] },
          ...{ ids: new Uint8Array(2), positionsCm: bytesOf(Int32Array.of(sequence, 0, 0)), colors: new Uint8Array(4) },
          ...{ placedAtMs: stamp, heardAtMs: stamp, ...changes },
        }),
      );
      afterEach();
    }
  }

  function join() {
    const decoder = new FrameDecoder();
    const screen = { bufferedAmount: 0, shown: [], messages: [], frame: decoder.frame };
    screen.send = (bytes) => {
      const message = fromBinary(StreamMessageSchema, bytes);
      screen.messages.push(message);
      if (message.body.case !== "frame") return;
      decoder.decode(message.body.value, message.timeMs);
      screen.shown.push(decoder.frame.positionsCm[0]);
    };
    const station = new Station(screen);
    screen.acknowledge = (more) => station.receive({ acknowledgedMs: screen.messages.at(-1).timeMs, ...more });
    broadcast.join(station);
    return screen;
  }
  return { clock, broadcast, play, join };
}

test("a station that joins a still swarm gets it at once, stamped with the present but as old as it is", () => {
  const { clock, play, join } = setUp();
  play(3);
  clock.timeMs += 3000;
  const screen = join();
  expect(screen.shown).toEqual([3]);
  expect(screen.frame.timeMs - screen.frame.feeds[0].sampledAtMs).toBe(3000);
});

test("a station 500 ms behind is skipped, then gets the present and no backlog, while another misses nothing", () => {
  const { play, join } = setUp();
  const [slow, quick] = [join(), join()];
  slow.acknowledge();
  play(100, quick.acknowledge);
  expect(slow.shown).toHaveLength(21);
  slow.acknowledge();
  play(2, quick.acknowledge);
  expect(slow.shown.slice(20)).toEqual([21, 101, 102]);
  expect(quick.shown).toHaveLength(102);
});

test("a station that never acknowledges is served until its socket fills, and again once that has drained", () => {
  const { broadcast, play, join } = setUp();
  const screen = join();
  play(100);
  screen.bufferedAmount = 3e6;
  const received = screen.messages.length;
  play(50, () => broadcast.tick());
  broadcast.notify({ case: "status", value: { connectedDrones: 1 } });
  expect(screen.messages).toHaveLength(received);
  screen.bufferedAmount = 0;
  broadcast.tick();
  expect(screen.shown.slice(99)).toEqual([100, 150]);
  expect(screen.messages.at(-1).body.case).toBe("status");
});

test("a paused station gets the time but no frames, and resumes at the present", () => {
  const { clock, broadcast, play, join } = setUp();
  const screen = join();
  play(1);
  screen.acknowledge({ paused: true });
  play(40, () => broadcast.tick());
  expect(screen.messages.at(-1).timeMs).toBe(clock.timeMs);
  screen.acknowledge({ paused: false });
  broadcast.tick();
  expect(screen.shown).toEqual([1, 41]);
});

test("a repeat is not forwarded, and a restarted state is a cut", () => {
  const { play, join } = setUp();
  const screen = join();
  play(2);
  play(1, undefined, { sequence: 2 });
  expect(screen.shown).toEqual([1, 2]);
  expect(screen.frame.cut).toBe(false);
  play(1, undefined, { epoch: "b", sequence: 2 });
  expect(screen.frame.cut).toBe(true);
});

test("of two states that publish in turn, one is followed until it falls silent", () => {
  const { clock, play, join } = setUp();
  const screen = join();
  for (let i = 0; i < 10; i++) play(1, undefined, { epoch: i % 2 ? "b" : "a" });
  expect(screen.shown).toEqual([1, 2, 4, 6, 8, 10]);
  clock.timeMs += 3000;
  play(1, undefined, { epoch: "a" });
  expect(screen.shown.at(-1)).toBe(11);
});

test("a station gets the attitudes that it watches when they change, and the others get none", () => {
  const { broadcast, play, join } = setUp();
  const [watcher, other] = [join(), join()];
  const ids = Uint16Array.from({ length: 65_535 }, (_, row) => row + 1);
  const degrees = Float32Array.from({ length: ids.length * 3 }, (_, at) => at);
  const turned = { attitudeIds: bytesOf(ids), attitudesDeg: bytesOf(degrees) };
  const told = ({ messages }) =>
    messages
      .filter(({ body }) => body.case === "attitudes")
      .map(({ body }) => [...new Float32Array(new Uint8Array(body.value.attitudesDeg).buffer)]);
  play(1, undefined, turned);
  watcher.acknowledge({ watchedAttitudes: { ids: [65_535, 2, 0, 2, 70_000] } });
  broadcast.tick();
  play(2, undefined, turned);
  play(1);
  watcher.acknowledge({ watchedAttitudes: { ids: [] } });
  play(1, undefined, turned);
  expect(told(watcher)).toEqual([[0, 0, 0, 3, 4, 5, 196_602, 196_603, 196_604], Array(9).fill(0)]);
  expect(told(other)).toEqual([]);
});
