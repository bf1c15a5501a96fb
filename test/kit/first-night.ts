import { expect } from "vitest";
import type { Api } from "#client/index.ts";
import { Sender } from "./sender.ts";
import { until } from "./until.ts";

const CSV = "name,time [s],x [m],y [m],z [m]\na,0,0,0,0\na,10,0,0,10\nb,0,5,0,0\nb,10,5,0,10\n";

/** Imports, edits, records and checks on a running stage. Resolves to the ids of what it has stored. */
export async function importEditAndRecord(api: Api, udpPort: number): Promise<{ showId: string; recordingId: string }> {
  const { id: showId } = await api.importShow(Buffer.from(CSV), { filename: "show.csv" });
  await api.patchShow(showId, { name: "夜 show" });
  await api.patchShow(showId, { firstId: 7 });
  await api.patchShowLimits(showId, { maxAltitudeM: 5 });
  expect((await api.checkShow(showId)).findings).toMatchObject([{ droneIds: [7] }, { droneIds: [8] }]);

  const sender = await Sender.open(udpPort);
  try {
    sender.repeat(() => [{ id: 7, at: [0, 0, 3] }]);
    await until("the drone", async () => (await api.getStats()).connectedDrones === 1);
    const { id: recordingId } = await api.startRecording({ name: "Flight" });
    await until("some frames", async () => (await api.getShow(recordingId)).durationS > 0.3);
    await api.stopRecording(recordingId);
    return { showId, recordingId };
  } finally {
    sender.close();
  }
}
