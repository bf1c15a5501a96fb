import { createWriteStream, openAsBlob } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { crc32, deflateRawSync } from "node:zlib";
import { writeZip, type ZipFile } from "#formats/files/zip-writer.ts";
import { dataFlashBin, dataFlashRecords } from "#kit/onboard-logs.ts";
import { startStage } from "#kit/stage.ts";
import { peakMemoryMb } from "./import.ts";
import { atLeast, atMost, type Benchmark, noted } from "./report.ts";

const LOGS = 500;
const TARGET_S = 60;
/** Writing a log is slow, so the fleet's are copies of a few that start at different times. */
const ORIGINALS = 5;

/** From the first byte of the upload until the recording is stored. */
export const fleetLogs: Benchmark = async function* () {
  const originals = Array.from({ length: ORIGINALS }, (_, at) => {
    const path = (timeS: number): [number, number, number] => {
      return [47 + 3e-4 * Math.sin(timeS / 20), 8 + at * 1e-4, 400 + Math.min(timeS, 50)];
    };
    const startUnixMs = Date.UTC(2025, 5, 1, 20) + at * 23;
    return dataFlashBin(dataFlashRecords({ startUnixMs, durationS: 1200, fillers: 3, path }));
  });
  async function* files(): AsyncGenerator<ZipFile> {
    for (let id = 1; id <= LOGS; id++) {
      yield { name: `Drone ${id}/APM/LOGS/00000001.BIN`, content: withSystemId(originals[id % ORIGINALS], id) };
    }
  }
  const folder = await mkdtemp(join(tmpdir(), "swarmstage-"));
  const zipPath = join(folder, "logs.zip");
  const deflate = (bytes: Uint8Array) => deflateRawSync(bytes, { level: 1 });
  await pipeline(writeZip(files(), { crc32, deflate }), createWriteStream(zipPath));
  // On NATS the sequencer is a process of its own, whose memory can be told from the others'.
  const stage = await startStage({ bus: "nats" });
  try {
    const zip = await openAsBlob(zipPath);
    const done = new AbortController();
    const peakMb = peakMemoryMb(stage, done.signal);
    const startMs = performance.now();
    const show = await stage.api.importShow(zip).finally(() => done.abort());
    yield {
      title: `Importing a ZIP of ${LOGS} ArduPilot logs of 20 minutes`,
      figures: [
        atMost("time", (performance.now() - startMs) / 1000, TARGET_S, " s", 1),
        atLeast("drones imported", show.droneCount, LOGS, "", 0),
        noted("each log", originals[0].length / 1e6, " MB", 1),
        noted("ZIP", zip.size / 1e6, " MB", 0),
        noted("sequencer: peak memory", await peakMb, " MB", 0),
        noted("stored", show.sizeBytes / 1e6, " MB", 0),
      ],
    };
  } finally {
    await stage.stop();
    await rm(folder, { recursive: true });
  }
};

function withSystemId(log: Buffer, id: number): Buffer {
  const copy = Buffer.from(log);
  // A parameter's value follows the 16 bytes of its name.
  copy.writeFloatLE(id, copy.indexOf("SYSID_THISMAV") + 16);
  return copy;
}
