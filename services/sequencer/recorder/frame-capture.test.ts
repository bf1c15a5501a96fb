import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { until } from "#kit/until.ts";
import { GapCause, SwarmFrameSchema } from "#proto";
import { Bus } from "#runtime/bus/bus.ts";
import { EmbeddedCarrier } from "#runtime/bus/embedded-carrier.ts";
import { Backlog } from "./backlog.ts";
import { captureFrames } from "./frame-capture.ts";
import { OutageDetector } from "./outage-detector.ts";
import { RecordingClock } from "./recording-clock.ts";

function capture() {
  const bus = new Bus(new EmbeddedCarrier(), { prefix: randomUUID(), onError: (error) => expect.fail(`${error}`) });
  onTestFinished(() => bus.close());
  const taken = [];
  captureFrames(bus, "shown", (captured) => taken.push(captured));
  return { bus, taken };
}

test("skipped numbers and a new epoch are gaps; a repeat and a wrap are not", async () => {
  const { bus, taken } = capture();
  for (const sequence of [2 ** 32 - 1, 0, 0, 4]) bus.publish(SwarmFrameSchema, { epoch: "a", sequence });
  bus.publish(SwarmFrameSchema, { epoch: "b", sequence: 5 });
  await until("the frames", () => taken.length >= 7);
  expect(taken.map(({ kind, gap }) => gap ?? kind)).toEqual([
    ...["frame", "frame", "frame", { cause: GapCause.LOST_ON_BUS, frames: 3 }],
    ...["frame", { cause: GapCause.STATE_RESTARTED, frames: 0 }, "frame"],
  ]);
});

test("frames that a slow writer has no room for become one gap of their number", async () => {
  const sent = [];
  const written = [];
  const backlog = new Backlog((captured) => {
    sent.push(captured);
    return new Promise((resolve) => written.push(resolve));
  });
  const frame = { kind: "frame", frame: { ids: new Uint16Array(65_536) } };
  for (let count = 0; count < 1000; count++) backlog.offer(frame);
  const queued = sent.length;
  expect(queued).toBeLessThan(100);
  written[0]();
  await Promise.resolve();
  backlog.offer(frame);
  expect(sent.slice(queued).map(({ kind, gap }) => gap ?? kind)).toEqual([
    { cause: GapCause.DISK_TOO_SLOW, frames: 1000 - queued },
    "frame",
  ]);
});

test.each([-3_600_000, -500, 0, 90_000_000])(
  "a step of %i ms across a restart of state changes no duration",
  (stepMs) => {
    const clock = new RecordingClock();
    const logTimeOf = (epoch, sentAtMs, receivedAtMs) => sentAtMs + clock.offsetOf({ epoch, sentAtMs }, receivedAtMs);
    const timesMs = [0, 100].map((atMs) => logTimeOf("a", 1e12 + atMs, 5000 + atMs));
    timesMs.push(...[3000, 3100].map((atMs) => logTimeOf("b", 1e12 + stepMs + atMs, 5000 + atMs)));
    expect(timesMs.map((timeMs) => timeMs - 1e12)).toEqual([0, 100, 3000, 3100]);
  },
);

test.each([-3_600_000, 90_000_000])("nor does one of %i ms across a restart of the sequencer", (stepMs) => {
  const before = new RecordingClock();
  before.offsetOf({ epoch: "a", sentAtMs: 1e12 });
  const { savedAtMs, boot, logTimeMs } = before.reading;
  const reading = { logTimeMs, savedAtMs: savedAtMs - stepMs - 4000, boot: { id: boot.id, atMs: boot.atMs - stepMs } };
  const offsetMs = RecordingClock.resumed(1e12, reading).offsetOf({ epoch: "b", sentAtMs: 1e12 + stepMs });
  // Without a boot id, a step that is longer than the uptime looks like a reboot.
  if (boot.id || stepMs < 0) expect(Math.abs(stepMs + offsetMs - 4000)).toBeLessThan(1100);
  expect(stepMs + offsetMs).toBeLessThan(30 * 60_000);
});

test("each outage is marked once, and a steady stage has no mark", () => {
  const causes = [];
  const watch = new OutageDetector(new Map([["a", 7]]), ({ cause }) => causes.push(cause));
  const report = { instance: "main", epoch: "a", kernelDrops: 7, stalledMs: 0 };
  const frame = { atMs: 0, isLive: true, connections: 1 };
  const marksOf = (seconds, { hasFrames = true, hasReports = true } = {}) => {
    for (let second = 0; second < seconds; second++) {
      for (let tick = 0; tick < 4; tick++) watch.tick();
      if (hasFrames) watch.onFrame({ ...frame }, false);
      if (hasReports) watch.onIngestReport(report);
    }
    return causes.splice(0);
  };
  expect(marksOf(5)).toEqual([]);
  expect(marksOf(5, { hasReports: false })).toEqual([GapCause.INGEST_SILENT]);
  watch.onIngestReport({ ...report, stalledMs: 5000 });
  expect(marksOf(2)).toEqual([]);
  watch.onIngestReport({ ...report, stalledMs: 1200 });
  report.kernelDrops = 9;
  expect(marksOf(2)).toEqual([GapCause.INGEST_SILENT, GapCause.KERNEL_DROPS]);
  marksOf(4, { hasFrames: false, hasReports: false });
  expect(marksOf(2)).toEqual([GapCause.STATE_SILENT]);
  frame.connections++;
  expect(marksOf(2)).toEqual([GapCause.BUS_DOWN]);
  for (const count of [0, 3, 3]) watch.onStatus({ problems: count ? [{ code: "framesDropped", count }] : [] });
  expect(marksOf(1)).toEqual([GapCause.LOST_BEFORE_STATE]);
});
