import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { importEditAndRecord } from "#kit/first-night.ts";
import { scratchFolder, startStage } from "#kit/stage.ts";

const env = { NODE_OPTIONS: `--import ${pathToFileURL("test/kit/windows-rules.js")}` };

test.runIf(process.platform === "linux")("a stage keeps its work under Windows's rules for files", async () => {
  const dataDir = await scratchFolder();
  const { api, udpPort, program, stop } = await startStage({ env, dataDir });
  onTestFinished(() => stop().then(() => rm(dataDir, { recursive: true })));
  const { showId, recordingId } = await importEditAndRecord(api, udpPort);

  await api.loadShow(recordingId);
  await api.play();
  expect(await api.setRecordingPlan(recordingId, { showId, offsetS: 3 })).toEqual({ showId, offsetS: 3 });
  await api.patchShow(recordingId, { name: "Renamed" });
  expect((await api.checkShow(recordingId)).comparison).toMatchObject({ planName: "夜 show" });
  await api.loadShow(null);

  const { id } = await api.startRecording({ name: "Last" });
  await Promise.all([api.deleteShow(showId), api.deleteShow(recordingId)]);
  expect((await api.getProblems()).problems.filter(({ code }) => code.startsWith("stor"))).toEqual([]);
  // As when its console is closed.
  expect(await program.stop("SIGHUP")).toBe(0);
  const stored = await readdir(join(dataDir, "sequencer"), { recursive: true });
  const left = stored.filter((path) => path.includes(showId) || path.includes(recordingId));
  expect(left).toEqual([join("logbook", `${recordingId}.jsonl`)]);
  expect(stored).toContain(join("recordings", `${id}.mcap`));
});
