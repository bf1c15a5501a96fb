import { pino } from "pino";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ProblemBoard } from "#contract/problems/board.ts";
import { describeProblem } from "#contract/problems/describe-problem.ts";
import { COMMAND, dronePacket, hex, POLL, packet, range, STATE, SYNC } from "#kit/ldlink-packets.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import { Ingest, TICK_MS } from "./ingest.ts";
import { MAIN_INPUT } from "./network/input-port.ts";
import { RECEIVE_BUFFER_BYTES } from "./network/receive-buffer.ts";
import { MAX_SENDERS, SENDER_EXPIRY_MS } from "./receiver/sender-table.ts";

const DEMO_PORT = 999;
const JUNK = Buffer.from("not a light show");
const sync = packet({ opcode: SYNC });
const drone = (id: number, sequence = 0) => dronePacket({ opcode: STATE, sequence }, [id]);

/** An ingest whose socket, bus and clock are the test's. */
function rig({ receiveBufferBytes = RECEIVE_BUFFER_BYTES } = {}) {
  let nowMs = 0;
  let deliver;
  const published = [];
  const replies = [];
  const logLines: string[] = [];
  const problems = new ProblemBoard(pino({}, { write: (line) => logLines.push(line) }));
  const bus = { publish: (schema, message) => published.push({ type: schema.name, ...structuredClone(message) }) };
  const socket = {
    ...{ address: "::", port: 14555, receiveBufferBytes, kernelDrops: {}, close: async () => {} },
    onDatagram(listener) {
      deliver = listener;
    },
    send: (bytes, to) => replies.push({ bytes, port: to.port }),
  };
  const context = { bus, problems, epoch: "e", instance: "i", options: { stageName: "Harbour" } };
  const ingest = new Ingest(context, socket, () => nowMs);
  onTestFinished(() => ingest.stop());
  const ofType = (type: string) => published.filter((message) => message.type === type);
  return {
    ...{ ingest, socket, published, replies, logLines, problems, ofType },
    codes: () => problems.list().map(({ code }) => code),
    send(port: number, ...datagrams: Uint8Array[]) {
      for (const datagram of datagrams) deliver(datagram, { address: "::ffff:127.0.0.1", port }, MAIN_INPUT);
    },
    pass(ms: number) {
      for (const endMs = nowMs + ms; nowMs < endMs; ingest.tick()) nowMs += TICK_MS;
    },
    report() {
      ingest.report();
      return published.at(-1);
    },
  };
}

describe("senders", () => {
  test("two senders keep their own frames and counters", () => {
    const { send, ofType, report } = rig();
    for (const i of range(20)) {
      send(1, drone(i, 250 + i));
      send(2, drone(100 + i, 7 + i));
    }
    send(2, sync);
    send(1, sync);
    expect(ofType("InputFrame").map((frame) => [frame.sequence, frame.sender, frame.colors.length / 4])).toEqual([
      [1, "127.0.0.1:2", 20],
      [2, "127.0.0.1:1", 20],
    ]);
    const source = { address: "127.0.0.1", protocol: "ldlink", sequenceHabit: "packet", traffic: { lostPackets: 0 } };
    expect(report()).toMatchObject({ traffic: { packets: 42, lostPackets: 0 }, sources: [source, source] });
  });

  test("rates cover the last second, and reports come four times as often while packets arrive", () => {
    const { send, pass, ofType } = rig();
    for (const i of range(8)) {
      send(1, drone(1, i), sync);
      pass(TICK_MS);
    }
    expect(ofType("IngestReport")).toHaveLength(8);
    expect(ofType("IngestReport")[7].sources[0]).toMatchObject({
      framesPerSecond: 4,
      traffic: { packetsPerSecond: 8, bytesPerSecond: 4 * (30 + 12) },
    });
    pass(2000);
    expect(
      ofType("IngestReport")
        .map(({ traffic }) => traffic.packetsPerSecond)
        .slice(8),
    ).toEqual([0, 0]);
  });

  test("junk and Polls from many ports are counted, but displace no show", () => {
    const { send, pass, report } = rig();
    send(1, drone(1), sync);
    pass(1000);
    for (const port of range(1000, 1000)) send(port, port % 2 ? JUNK : packet({ opcode: POLL }));
    const { sources, traffic } = report();
    expect([sources.length, sources[0].port, traffic.errors]).toEqual([MAX_SENDERS, 1, { wrongMagic: 500 }]);
  });

  test("a sender that is displaced hands in its pending frame", () => {
    const { send, pass, ofType } = rig();
    send(1, drone(1));
    pass(TICK_MS);
    for (const port of range(MAX_SENDERS, 2)) send(port, drone(port));
    expect(ofType("InputFrame")).toMatchObject([{ sender: "127.0.0.1:1" }]);
  });

  test("a silent sender expires, and the totals keep what it sent and lost", () => {
    const { send, pass, report } = rig();
    send(1, drone(1, 1), drone(2, 2), drone(4, 4), JUNK);
    pass(SENDER_EXPIRY_MS);
    expect(report()).toMatchObject({
      sources: [],
      traffic: { packets: 4, parseErrors: 1, lostPackets: 1, lossPercent: 25 },
    });
  });

  test("broken MAVLink is rejected for a reason of its own", () => {
    const { send, pass, report } = rig();
    for (const cutShort of ["fd09000000010100000000", "fe09"]) {
      send(1, hex(cutShort));
      pass(2000);
    }
    expect(report().sources).toMatchObject([{ protocol: "unknown", traffic: { errors: { mavlinkTruncated: 2 } } }]);
  });
});

test("Polls are answered to their senders, ten times a second in all", () => {
  const { send, pass, replies } = rig();
  for (const port of range(30, 1)) send(port, packet({ opcode: POLL }));
  pass(750);
  send(50, packet({ opcode: POLL }));
  pass(250);
  send(60, packet({ opcode: POLL }));
  expect(replies.map(({ port }) => port)).toEqual([...range(10, 1), 60]);
});

test("Commands are all counted, and published at a bounded rate", () => {
  const { ingest, send, ofType } = rig();
  for (const i of range(1000)) send(1, packet({ opcode: COMMAND, universe: 3 }, Uint8Array.of(i)));
  expect([ingest.receiver.commands, ofType("CommandReceived").length]).toEqual([1000, 50]);
  expect(ofType("CommandReceived")[1]).toMatchObject({ sender: "127.0.0.1:1", universe: 3, payload: { 0: 1 } });
});

describe("the demo", () => {
  function rigWithDemo() {
    const stage = rig();
    const stop = vi.fn(async () => {});
    stage.ingest.demo.run({ port: DEMO_PORT, stop });
    stage.send(DEMO_PORT, drone(1), sync, drone(2));
    return { ...stage, stop };
  }

  test("is flagged, and outlives junk and Polls", () => {
    const { send, ofType, report } = rigWithDemo();
    send(1, JUNK, packet({ opcode: POLL }), packet({ opcode: STATE }, Buffer.alloc(3)));
    expect(ofType("InputFrame")).toMatchObject([{ demo: true }]);
    expect(report()).toMatchObject({ demo: true, sources: [{ demo: true }, { demo: false }] });
  });

  test("is reported gone before the first real frame, and nothing more of it gets through", async () => {
    const { ingest, send, published, report, stop } = rigWithDemo();
    send(1, Buffer.concat([drone(7), sync]));
    send(DEMO_PORT, drone(3), sync);
    await ingest.stop();
    expect(published.slice(1)).toMatchObject([
      { type: "IngestReport", demo: false },
      { type: "InputFrame", demo: false },
    ]);
    expect(report().sources).toMatchObject([{ port: 1 }]);
    expect(stop).toHaveBeenCalledOnce();
  });

  test("never runs if real data came while it was starting", () => {
    const { ingest, send, report } = rig();
    const stop = vi.fn(async () => {});
    send(1, sync);
    ingest.demo.run({ port: DEMO_PORT, stop });
    expect([report().demo, stop.mock.calls.length]).toEqual([false, 1]);
  });

  test("leaves its port to a later sender", async () => {
    const { ingest, send, pass, ofType } = rigWithDemo();
    await ingest.demo.stop();
    pass(3000);
    send(DEMO_PORT, drone(3), sync);
    expect(ofType("InputFrame").map(({ demo }) => demo)).toEqual([true, false]);
  });
});

describe("problems", () => {
  test("a thousand bad packets are one problem and one log line, which clears after them", () => {
    const { send, pass, problems, logLines } = rig();
    for (const _ of range(10)) {
      send(5, ...range(100).map(() => sync.subarray(0, 11)));
      pass(TICK_MS);
    }
    const [problem] = problems.list();
    expect(problem.message).toMatch(/1,000.*127\.0\.0\.1:5.*reserved byte/);
    expect(describeProblem(problem, "zh")).toMatch(/1,000.*127\.0\.0\.1:5.*保留字节/);
    expect(logLines).toHaveLength(1);
    pass(TIMEOUTS_MS.problemClears);
    expect(problems.list()).toEqual([]);
  });

  test("a lost packet is a problem for a while, and a late one is none", () => {
    const { send, pass, problems, logLines } = rig();
    send(5, drone(1, 1), drone(2, 2), drone(4, 4));
    pass(TICK_MS);
    send(5, drone(3, 3));
    pass(2 * TICK_MS);
    expect(logLines).toEqual([]);
    send(5, drone(7, 7));
    pass(2 * TICK_MS);
    expect(problems.list()).toMatchObject([{ code: "packetLoss", count: 2, params: { sender: "127.0.0.1:5" } }]);
    pass(TIMEOUTS_MS.problemClears);
    expect(problems.list()).toEqual([]);
  });

  test.each([
    [RECEIVE_BUFFER_BYTES, ["kernelDrops"]],
    [212_992, ["kernelDrops", "receiveBufferSmall"]],
  ])("kernel drops from a buffer of %i bytes raise %j", (receiveBufferBytes, expected) => {
    const { socket, pass, codes } = rig({ receiveBufferBytes });
    pass(1000);
    expect(codes()).toEqual([]);
    socket.kernelDrops.total = 12;
    pass(TICK_MS);
    expect(codes()).toEqual(expected);
    pass(TIMEOUTS_MS.problemClears);
    expect(codes()).toEqual([]);
  });

  test("a small buffer is a problem under heavy traffic, even where drops cannot be seen", () => {
    const { send, pass, codes } = rig({ receiveBufferBytes: 65_536 });
    send(1, ...range(20).map(() => Buffer.concat([sync], 60_000)));
    pass(TICK_MS);
    expect(codes()).toEqual(["receiveBufferSmall"]);
  });
});
