import { appendFile, mkdir, readdir, readFile, stat, symlink, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { useStage } from "#kit/fixtures.ts";
import { startStage, type TestStage, timeouts } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

const onLinux = test.runIf(process.platform === "linux");

const ramp = (count: number, scale = 1) => Array.from({ length: count }, (_, i) => ({ timeS: i, value: i * scale }));
const sectionOf = (droneId: number, curves = { z: ramp(11, 100) }) => ({ droneId, isRecording: false, curves });
const showOf = (sections = [sectionOf(7), sectionOf(3)]) => ({
  name: "彩排 <b>",
  cues: [{ timeS: 0, name: "take-off" }],
  tracks: [{ name: "Main", sections }],
});
/** Long enough to be read on a thread, and stored in several blocks. */
const largeShow = () => showOf(Array.from({ length: 3000 }, (_, id) => sectionOf(id, { z: ramp(40, id / 7) })));

const exported = async ({ api }: TestStage, id: string) => (await api.exportShow(id, "json")).json();
const folderOf = ({ dataDir }: TestStage, id = "") => join(dataDir, "sequencer", "shows", id);
const refusal = (status: number, words: RegExp) => ({ status, message: expect.stringMatching(words) });
const problem = ({ api }: TestStage, code: string) =>
  until(code, async () => (await api.getProblems()).problems.find((found) => found.code === code));

function beginUpload({ url }: TestStage, headers = {}) {
  const options = { method: "POST", headers: { "content-type": "application/json", ...headers } };
  const upload = request(`${url}/api/v1/shows`, options).on("error", () => {});
  onTestFinished(() => void upload.destroy());
  return upload;
}

describe("a running stage", async () => {
  const stage = await useStage();
  const { api } = stage;

  afterEach(async () => {
    for (const { id, isRecording } of (await api.getShows()).shows) {
      if (isRecording) await api.stopRecording(id);
      await api.deleteShow(id);
    }
  });

  test("a show is stored, sampled, exported as it came, and deleted", async () => {
    const z = [
      { timeS: 0, value: 0.1, interpolation: "smooth", outSlope: 3 },
      { timeS: 2.5, value: 2000, interpolation: "step" },
    ];
    const document = showOf([sectionOf(7), sectionOf(65_535, { z })]);
    const response = await api.http.request("createShow", { body: document });
    const summary = await response.json();
    expect([response.status, response.headers.get("etag")]).toEqual([201, '"1"']);
    expect(summary).toMatchObject({ name: document.name, kind: "curves", droneCount: 2, durationS: 10, warnings: [] });
    expect((await api.sampleShow(summary.id, 4.5, [7])).drones[0].positionCm.z).toBe(450);
    expect(await (await api.http.request("exportShow", { params: { id: summary.id } })).json()).toEqual(document);
    await expect(api.exportShow(summary.id, "mcap")).rejects.toMatchObject(refusal(400, /json/));

    await api.deleteShow(summary.id);
    await expect(api.getTracks(summary.id)).rejects.toMatchObject(refusal(404, /no show/));
    expect(await readdir(folderOf(stage))).toEqual([]);
  });

  test.each([
    ["short", showOf, 0],
    ["long, at its start", largeShow, 7],
    ["long, at its end", largeShow, 2999],
  ])("a bad key is named, and nothing is left behind: %s", async (_, make, place) => {
    const document = make();
    const { droneId, curves } = document.tracks[0].sections[place];
    curves.z[2].value = "high";
    const words = new RegExp(`Main.*drone ${droneId}, curve z, key 2`);
    await expect(api.createShow(document)).rejects.toMatchObject(refusal(400, words));
    expect(await readdir(folderOf(stage))).toEqual([]);
  });

  test("an upload that is given up leaves nothing behind", async () => {
    const upload = beginUpload(stage);
    upload.write(JSON.stringify(largeShow()).slice(0, -100));
    await until("the upload to begin", async () => (await readdir(folderOf(stage))).length === 1);
    upload.destroy();
    await until("the upload to go", async () => (await readdir(folderOf(stage))).length === 0);
    expect((await api.getShows()).shows).toEqual([]);
  });

  test("a body over 2 GiB is refused before it is sent, and a missing one is a 400", async () => {
    const upload = beginUpload(stage, { "content-length": 2 ** 31 + 1 });
    upload.flushHeaders();
    const answer = await json(await new Promise((resolve) => upload.once("response", resolve)));
    expect(answer).toMatchObject({ status: 413, detail: expect.stringContaining("2 GiB") });
    await expect(api.http.request("createShow", {})).rejects.toMatchObject({ status: 400 });
  });

  test("tracks and sections are added, changed and removed, a revision each", async () => {
    const { id: showId } = await api.createShow(showOf());
    const x = [{ timeS: 20, value: 5, interpolation: "smooth", inSlope: -1 }];
    await api.addTrack(showId, { name: "Under", index: 0, sections: [sectionOf(1), sectionOf(2)] });
    await api.patchTrack(showId, 1, { name: "Over" });
    await api.addSection(showId, 1, { droneId: 9 });
    await api.patchSection({ showId, track: 1, droneId: 7 }, { curves: { x } });
    await api.patchSection({ showId, track: 1, droneId: 3 }, { isRecording: true, curves: { z: [] } });
    const summary = await api.deleteSection({ showId, track: 0, droneId: 1 });
    expect(summary).toMatchObject({ revision: 7, droneCount: 4, durationS: 20 });
    expect((await api.getTracks(showId)).tracks).toEqual([
      { name: "Under", droneIds: [2] },
      { name: "Over", droneIds: [7, 3, 9] },
    ]);

    await api.deleteTrack(showId, 0);
    const response = await api.http.request("getSection", { params: { id: showId, track: 0, droneId: 7 } });
    expect(response.headers.get("etag")).toBe('"8"');
    expect(await response.json()).toEqual({ revision: 8, ...sectionOf(7, { x, z: ramp(11, 100) }) });
    expect(await api.getSections(showId, 0, { offset: 1, limit: 1 })).toEqual({
      revision: 8,
      total: 3,
      sections: [{ droneId: 3, isRecording: true, keyCount: 0, keyTimesS: [] }],
    });
    expect((await api.sampleShow(showId, 20, [7])).drones[0].positionCm).toEqual({ x: 5, y: 0, z: 1000 });
  });

  test("the keys of many drones are moved, scaled or deleted as one edit, which is undone and redone exactly", async () => {
    const document = showOf([sectionOf(7), sectionOf(3), sectionOf(5, { x: ramp(11), z: ramp(11, 1 / 3) })]);
    const { id: showId } = await api.createShow(document);
    const curvesOf = async (droneId: number) => (await api.getSection({ showId, track: 0, droneId })).curves;
    const lowered = await api.editKeys(showId, { ids: "3-5", curves: ["z"], startS: 9, moveValue: -30 });
    expect(lowered).toEqual({ revision: 2, keyCount: 4, droneCount: 2 });
    expect((await curvesOf(3)).z.slice(8).map(({ value }) => value)).toEqual([800, 870, 970]);
    expect([(await curvesOf(5)).x, (await curvesOf(7)).z]).toEqual([ramp(11), ramp(11, 100)]);
    const slowed = await api.editKeys(showId, { scaleTime: 1.7 }, { revision: 2 });
    expect((await api.getShow(showId)).durationS).toBe(17);
    const cleared = await api.editKeys(showId, { startS: 1, delete: true });
    expect(cleared.keyCount).toBe(40);
    const last = await exported(stage, showId);

    const undos = [];
    for (const { revision } of [cleared, slowed, lowered]) undos.unshift(await api.undoKeyEdit(showId, { revision }));
    expect(await exported(stage, showId)).toEqual(document);
    await expect(api.undoKeyEdit(showId, { revision: 2 })).rejects.toMatchObject(refusal(404, /undone already/));
    for (const { revision } of undos) await api.undoKeyEdit(showId, { revision });
    expect(await exported(stage, showId)).toEqual(last);
    expect((await readdir(folderOf(stage, showId))).filter((name) => name.startsWith("undo"))).toHaveLength(3);
  });

  test("an edit of keys that one drone cannot take, or that makes no sense, changes nothing", async () => {
    const document = showOf([sectionOf(7, { z: ramp(3) }), sectionOf(3)]);
    const { id } = await api.createShow(document);
    for (const [edit, status, words] of [
      [{ endS: 2, moveS: 1 }, 409, /^Drone 3, curve z: The keys at 2 s and 3 s would meet or cross/],
      [{ moveS: -1 }, 409, /before the show's start/],
      [{ curves: ["z"], moveValue: 1e7 }, 409, /over 100 km/],
      [{ ids: "9", moveS: 1 }, 409, /Nothing was changed/],
      [{ track: 1, moveS: 1 }, 404, /no track 1/],
      [{ moveValue: 1 }, 400, /one unit/],
      [{ startS: 2, endS: 1, moveS: 1 }, 400, /before its start/],
      [{ moveS: 1, delete: true }, 400, /both delete/],
      [{ scaleTime: 0 }, 400, /scaleTime/],
      [{}, 400, /no change/],
    ] as const) {
      await expect(api.editKeys(id, edit)).rejects.toMatchObject(refusal(status, words));
    }
    await expect(api.editKeys(id, { moveS: 1 }, { revision: 9 })).rejects.toMatchObject({ status: 412 });
    expect([await exported(stage, id), (await api.getShow(id)).revision]).toEqual([document, 1]);
  });

  test("undoing an edit of keys follows its track and drones, and overwrites later edits only if told to", async () => {
    const { id: showId } = await api.createShow(showOf());
    const { revision } = await api.editKeys(showId, { curves: ["z"], startS: 10, moveValue: -30 });
    await api.editKeys(showId, { ids: "3", curves: ["z"], startS: 9, moveValue: 1 });
    const edited = await api.addTrack(showId, { name: "Under", index: 0 });
    await api.patchShow(showId, { firstId: 13, cues: [] });
    expect((await api.getTracks(showId)).editedRevision).toBe(edited.revision);
    await expect(api.undoKeyEdit(showId, { revision })).rejects.toMatchObject(refusal(409, /drone 13 have been/));
    await api.undoKeyEdit(showId, { revision, overwrite: true });
    const { curves } = await api.getSection({ showId, track: 1, droneId: 13 });
    expect(curves.z.slice(9).map(({ value }) => value)).toEqual([901, 1000]);
  });

  test("a refused edit says what is wrong, and changes nothing", async () => {
    const { id: showId } = await api.createShow(showOf());
    const seven = { showId, track: 0, droneId: 7 };
    const refused = [
      [() => api.deleteTrack(showId, 1), refusal(404, /no track 1/)],
      [() => api.getSection({ ...seven, droneId: 8 }), refusal(404, /Main.*drone 8/)],
      [() => api.addSection(showId, 0, { droneId: 7 }), refusal(409, /already holds drone 7/)],
      [() => api.addTrack(showId, { name: "", sections: [sectionOf(1), sectionOf(1)] }), refusal(409, /drone 1 twice/)],
      [() => api.addTrack(showId, { name: "", index: 2 }), refusal(400, /index is 2/)],
      [() => api.patchTrack(showId, 0, { title: "A" }), refusal(400, /name is missing/)],
      [() => api.patchSection(seven, { curves: { r: ramp(3, 200) } }), refusal(400, /drone 7, curve r, key 2/)],
      [() => api.patchSection(seven, { curve: {} }), refusal(400, /no field "curve"/)],
      [() => api.deleteSection(seven, { revision: 5 }), refusal(412, /revision 1, not 5/)],
    ];
    for (const [edit, expected] of refused) await expect(edit()).rejects.toMatchObject(expected);
    expect([(await api.getShow(showId)).revision, await exported(stage, showId)]).toEqual([1, showOf()]);
  });

  test("of edits that race on one revision exactly one wins; without a revision all do", async () => {
    const { id, revision } = await api.createShow(showOf([]));
    const add = (droneId: number, options = {}) => api.addSection(id, 0, { droneId }, options);
    const outcomes = await Promise.allSettled([0, 1, 2, 3].map((droneId) => add(droneId, { revision })));
    expect(outcomes.map(({ reason }) => reason?.status ?? 201).sort()).toEqual([201, 412, 412, 412]);
    await Promise.all([10, 11, 12].map((droneId) => add(droneId)));
    const winner = outcomes.findIndex(({ status }) => status === "fulfilled");
    expect(new Set((await api.getTracks(id)).tracks[0].droneIds)).toEqual(new Set([winner, 10, 11, 12]));
  });

  test("a curve of 60,000 keys is saved whole, and its row is thinned", async () => {
    const { id: showId } = await api.createShow(showOf());
    const seven = { showId, track: 0, droneId: 7 };
    await api.patchSection(seven, { curves: { x: ramp(60_000) } });
    expect(JSON.stringify((await api.getSection(seven)).curves.x)).toBe(JSON.stringify(ramp(60_000)));
    const [{ keyCount, keyTimesS }] = (await api.getSections(showId, 0)).sections;
    expect([keyCount, keyTimesS.length, keyTimesS[0], keyTimesS.at(-1)]).toEqual([60_011, 128, 0, 59_999]);
  });

  test("saving one key of a large show adds a kilobyte to its file", async () => {
    const document = largeShow();
    const { id: showId } = await api.createShow(document);
    const log = join(folderOf(stage, showId), "keys-1.log");
    const [before, { ino }] = [await readFile(log), await stat(log)];
    const { curves } = document.tracks[0].sections[1500];
    curves.z[5].value = -1;
    await api.patchSection({ showId, track: 0, droneId: 1500 }, { curves });

    const after = await readFile(log);
    expect(before.length).toBeGreaterThan(2_000_000);
    expect(after.length - before.length).toBeLessThan(1024);
    expect([(await stat(log)).ino, after.subarray(0, before.length).equals(before)]).toEqual([ino, true]);
    expect(JSON.stringify(await exported(stage, showId))).toBe(JSON.stringify(document));
  });

  test("a recording has no tracks, and the refusal says to bake it", async () => {
    const { id } = await api.startRecording({ name: "Flight" });
    await expect(api.getTracks(id)).rejects.toMatchObject(refusal(409, /bake it/));
    await expect(api.addTrack(id, { name: "Main" })).rejects.toMatchObject(refusal(409, /bake it/));
  });

  onLinux("a full disk is a 507, and the edit can be repeated", async () => {
    const { id } = await api.createShow(showOf());
    await symlink("/dev/full", join(folderOf(stage, id), "show.json.tmp"));
    await expect(api.addSection(id, 0, sectionOf(1))).rejects.toMatchObject(refusal(507, /ENOSPC.*Free some space/));
    expect(await exported(stage, id)).toEqual(showOf());
    expect(await api.addSection(id, 0, sectionOf(2))).toMatchObject({ revision: 2, droneCount: 3 });
  });
});

onLinux("a sequencer that does not answer is a 503 that names it", async () => {
  const stage = await startStage({ bus: "nats", env: timeouts({ serviceHangs: 600_000 }) });
  onTestFinished(stage.stop);
  const { instance } = (await stage.api.getServices()).services.find(({ name }) => name === "sequencer");
  const pid = Number(instance.split("-").at(-1));
  // One that was killed would be started again, perhaps in time to answer.
  process.kill(pid, "SIGSTOP");
  onTestFinished(() => void process.kill(pid, "SIGCONT"));
  await expect(stage.api.createShow(showOf())).rejects.toMatchObject(refusal(503, /sequencer/));
});

describe("after a restart", () => {
  test("every acknowledged edit has survived kill -9, and no edit is half there", async () => {
    const stage = await startStage();
    onTestFinished(stage.stop);
    // Long enough that the log is rewritten every few edits, so a kill may land there too.
    const curvesAt = (revision: number) => ({ x: ramp(2, revision), z: ramp(3000, revision) });
    const fixed = { yaw: ramp(20_000) };
    const { id: showId } = await stage.api.createShow(showOf([sectionOf(7, { ...fixed, ...curvesAt(1) })]));
    const seven = { showId, track: 0, droneId: 7 };
    let acknowledged = 1;
    const other = await stage.api.createShow(showOf());
    const slowed = await stage.api.editKeys(other.id, { scaleTime: 3 });
    for (const killAfter of [9, 20]) {
      const editing = (async () => {
        for (;;) acknowledged = (await stage.api.patchSection(seven, { curves: curvesAt(acknowledged + 1) })).revision;
      })().catch(() => {});
      await until("some edits", () => acknowledged >= killAfter);
      await stage.restart({ signal: "SIGKILL" });
      await editing;

      const { revision, curves } = await stage.api.getSection(seven);
      expect([acknowledged, acknowledged + 1]).toContain(revision);
      expect(JSON.stringify(curves)).toBe(JSON.stringify({ ...curvesAt(revision), ...fixed }));
      acknowledged = revision;
    }
    const files = (await readdir(folderOf(stage, showId))).sort();
    expect(files).toEqual([expect.stringMatching(/^keys-(?!1\.)\d+\.log$/), "show.json"]);
    await stage.api.undoKeyEdit(other.id, { revision: slowed.revision });
    expect(await exported(stage, other.id)).toEqual(showOf());
  });

  test("a torn tail is dropped; damaged and newer shows are named and left untouched", async () => {
    const stage = await startStage();
    onTestFinished(stage.stop);
    const ids = [];
    for (let i = 0; i < 4; i++) ids.push((await stage.api.createShow(showOf())).id);
    const [torn, flipped, short, newer] = ids;
    const logOf = (id: string) => join(folderOf(stage, id), "keys-1.log");
    const rewrite = async (path: string, change) => writeFile(path, change(await readFile(path)));
    await stage.api.patchShow(torn, { name: "Torn" });
    await appendFile(logOf(torn), (await readFile(logOf(torn))).subarray(0, 150));
    await rewrite(logOf(flipped), (bytes) => bytes.with(200, bytes[200] ^ 1));
    await rewrite(logOf(short), (bytes) => bytes.subarray(0, -1));
    const manifest = join(folderOf(stage, newer), "show.json");
    await rewrite(manifest, (bytes) => String(bytes).replace('"format": 3', '"format": 99'));
    await mkdir(folderOf(stage, "half-made.tmp"));
    const damaged = () => Promise.all([logOf(flipped), logOf(short), manifest].map((path) => readFile(path)));
    const before = await damaged();

    await stage.restart({ signal: "SIGKILL" });
    await expect(stage.api.deleteTrack(flipped, 0)).rejects.toMatchObject(refusal(409, new RegExp(flipped)));
    await until("all three to be named", async () => {
      const { message } = await problem(stage, "storedDataUnreadable");
      return [flipped, short, newer].every((id) => message.includes(id));
    });
    await stage.api.addSection(torn, 0, sectionOf(1));

    await stage.restart({ signal: "SIGKILL" });
    expect(await exported(stage, torn)).toEqual({ ...showOf([7, 3, 1].map((id) => sectionOf(id))), name: "Torn" });
    expect([await damaged(), (await readdir(folderOf(stage))).sort()]).toEqual([before, ids.toSorted()]);
  });
});
