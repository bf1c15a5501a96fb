import { rm } from "node:fs/promises";
import { join } from "node:path";
import { connect } from "@nats-io/transport-node";
import { afterAll, expect, it } from "vitest";
import { useSender, useStage } from "#kit/fixtures.ts";
import { contentOf } from "#kit/folder.ts";
import { startJetStream } from "#kit/nats.ts";
import { greyPng } from "#kit/scenery.ts";
import { scratchFolder } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { DEFAULT_PREFIX } from "#runtime/bus/carrier.ts";
import { JetStream } from "#runtime/bus/jetstream.ts";
import { FolderMirror } from "#runtime/replica/folder-mirror.ts";
import { FolderRecord } from "#runtime/replica/folder-record.ts";
import { ReplicaStore } from "#runtime/replica/replica-store.ts";

const OWNERS = ["state", "sequencer", "safety", "control"];
/** What a service writes in its own time. */
const UNASKED = /^(audit|checkpoints|logbook)\/|^(services|anchors|alarms|compared-show)\.json|\.tmp/;
const WAV = Buffer.concat([Buffer.from("RIFF\0\0\0\0WAVEfmt "), Buffer.alloc(600_000, 1)]);

const [nats, standbyDir] = await Promise.all([startJetStream(), scratchFolder()]);
const connection = await connect({ servers: nats.url });
afterAll(async () => {
  await connection.close();
  await nats.stop();
  await rm(standbyDir, { recursive: true });
});
const stage = await useStage({ flags: ["--nats", nats.url] });
const sender = await useSender(stage.udpPort);

/** A standby's folder for each owner. It reads the head once, when asked, so a commit that comes late is missed. */
async function openStandbys(): Promise<() => Promise<void>> {
  const jetStream = new JetStream({ connection }, DEFAULT_PREFIX);
  const mirrors = await Promise.all(
    OWNERS.map(async (name) => {
      const [folder, store] = [join(standbyDir, name), new ReplicaStore(jetStream, name)];
      const mirror = new FolderMirror(folder, store, await FolderRecord.open(folder), () => expect.unreachable());
      return async () => mirror.bringTo(((await store.readHead()) ?? expect.unreachable()).head, false);
    }),
  );
  return async () => void (await Promise.all(mirrors.map((follow) => follow())));
}

async function filesIn(dataDir: string, skipped?: RegExp): Promise<string[]> {
  const lists = OWNERS.map(async (name) =>
    Object.entries(await contentOf(join(dataDir, name))).flatMap(([path, content]) =>
      skipped?.test(path) ? [] : `${name}/${path} ${content}`,
    ),
  );
  return (await Promise.all(lists)).flat();
}

it("has every kind of stored change in JetStream by the time it is acknowledged", async () => {
  const { api } = stage;
  const follow = await openStandbys();
  await until("every service", async () => (await api.getServices()).services.every(({ ready }) => ready));
  let before: string[] = [];
  const stored = async <Result>(change: () => Promise<Result>): Promise<Result> => {
    const result = await change();
    await follow();
    const copied = await filesIn(standbyDir, UNASKED);
    // A file may be renamed while the folder is read.
    expect(copied, String(change)).toEqual(await until("the folder", () => filesIn(stage.dataDir, UNASKED)));
    expect(copied, String(change)).not.toEqual(before);
    before = copied;
    return result;
  };

  await stored(() => api.patchConfig({ heartbeatTimeoutS: 7 }));
  await stored(() => api.setAnchor({ latitude: 46, longitude: 7, altitudeM: 500 }));
  await stored(() => api.patchLiveLimits({ minDistanceM: 2.5 }));
  const token = await stored(() => api.createToken({ name: "Guest", role: "viewer" }));
  await stored(() => api.deleteToken(token.id));
  await stored(() => api.lock());
  await stored(() => api.unlock());
  await stored(() => api.groundAircraft({ params: { droneId: 1 }, body: { note: "Cracked arm" } }));
  const site = await stored(() => api.createSite({ body: { name: "Arena" } }));
  await stored(() => api.deleteSite({ params: { id: site.id } }));
  const asset = await stored(() =>
    api.addAsset(
      greyPng([
        [0, 9],
        [9, 0],
      ]),
      { kind: "heightMap", filename: "a.png" },
    ),
  );
  await stored(() => api.deleteAsset(asset.id));
  await stored(() => api.addMap({ body: { url: `${stage.url}/{z}/{x}/{y}.png` } }));
  await stored(() => api.addFixtures({ body: { profile: "Plain PAR", count: 2 } }));
  await stored(() => api.clearRig());

  const z = [0, 10].map((timeS) => ({ timeS, value: timeS * 100 }));
  const tracks = [{ sections: [{ droneId: 1, curves: { z } }] }];
  const { id } = await stored(() => api.createShow({ name: "Climb", tracks }));
  await stored(() => api.editKeys(id, { ids: "1", curves: ["z"], moveValue: 100 }));
  await stored(() => api.patchShow(id, { name: "Opening night" }));
  await stored(() => api.setSlots(id, [{ slot: 1, aircraftId: 2 }]));
  await stored(() => api.setAudio(id, WAV, { filename: "曲.wav" }));
  await stored(() => api.setCameras(id, { cameras: [{ id: "a", name: "A", kind: "director" }], cuts: [] }));
  const bytesOf = async (showId: string, format: string) =>
    new Uint8Array(await (await api.exportShow(showId, format)).arrayBuffer());
  const exported = await bytesOf(id, "json");
  const copy = await stored(() => api.importShow(exported, { filename: "copy.json" }));
  await stored(() => api.addVersion({ params: { id: copy.id }, query: {}, file: exported }));
  await stored(() => api.deleteShow(copy.id));

  sender.repeat((frame) => [{ id: 1, at: [0, 0, frame / 10], color: [9, 9, 9, 255] }]);
  const recording = await api.startRecording({ name: "Flight" });
  await follow();
  expect((await filesIn(standbyDir)).join()).toContain(`recordings/${recording.id}.mcap`);
  await until("a frame", async () => (await api.getShow(recording.id)).droneCount > 0);
  await stored(() => api.stopRecording(recording.id));
  await stored(() => api.patchShow(recording.id, { name: "First flight" }));
  const mcap = await bytesOf(recording.id, "mcap");
  await stored(() => api.importShow(mcap, { filename: "flight.mcap" }));
  await stored(() => api.deleteShow(recording.id));

  await until("the rest", async () => {
    await follow();
    expect(await filesIn(standbyDir)).toEqual(await filesIn(stage.dataDir));
    return true;
  });
  expect((await filesIn(standbyDir)).join()).toContain("control/audit/");
});
