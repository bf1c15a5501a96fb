import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { IngestReportSchema } from "#proto";
import { IngestRegistry } from "./ingest-registry.ts";

const report = (epoch, traffic) => create(IngestReportSchema, { epoch, traffic });

test("totals outlive an ingest's restart, and rates do not", () => {
  const ingests = new IngestRegistry();
  ingests.hear(report("first", { packets: 90, lostPackets: 5, packetsPerSecond: 30 }), 0);
  ingests.hear(report("second", { packets: 5, packetsPerSecond: 7 }), 10_000);
  expect(ingests.traffic(10_000)).toMatchObject({ packets: 95, lossPercent: 5, packetsPerSecond: 7 });
  ingests.hear(report("second", { packets: 5 }), 4_000_000);
  expect(ingests.traffic(4_000_000).packets).toBe(95);
});

test("frames that the bus lost are counted, from whichever number state joined at", () => {
  const ingests = new IngestRegistry();
  for (const sequence of [40, 41, 44]) ingests.arrivalOf({ epoch: "a", sequence, sentAtMs: 0, arrivedAtMs: 0 }, 0);
  expect(ingests.droppedFrames).toBe(2);
});

test("an arrival on a machine whose clock is off is put on ours", () => {
  const input = { epoch: "a", sequence: 1, sentAtMs: 9_000_003, arrivedAtMs: 9_000_000 };
  expect(new IngestRegistry().arrivalOf(input, 500)).toBe(497);
});
