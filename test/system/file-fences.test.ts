import { readFile } from "node:fs/promises";
import { beforeEach, expect, test } from "vitest";
import { useStage } from "#kit/fixtures.ts";
import { localPosition, tlogRecord } from "#kit/mavlink.ts";
import { skycOf } from "#kit/skyc.ts";

const points = [
  [-10, -10],
  [30, -10],
  [30, 10],
  [-10, 10],
];
const flyingTo = (x, geofence = {}) =>
  skycOf(
    [
      {
        trajectory: {
          version: 1,
          points: [
            [0, [0, 0, 0], []],
            [20, [0, 0, 10], []],
            [60, [x, 0, 10], []],
          ],
        },
      },
    ],
    {
      settings: { geofence: { version: 1, polygons: [{ isInclusion: true, points }], ...geofence } },
    },
  );

const stage = await useStage();
beforeEach(() => stage.api.setAnchor({ latitude: 46.5, longitude: 7.5, altitudeM: 0 }));

const exported = async (id) =>
  (await stage.api.importShow(new Uint8Array(await (await stage.api.exportShow(id, "json")).arrayBuffer()))).id;

test("a .skyc's geofence follows its show through an edit, a move and an export", async () => {
  const { api } = stage;
  const { id } = await api.importShow(flyingTo(40));
  const breach = { verdict: "failed", findings: [{ kind: "fence", value: expect.closeTo(10, 2) }] };
  expect(await api.checkShow(id)).toMatchObject(breach);

  await api.patchShow(id, { placement: { bearingDeg: 90 } });
  const { fences } = await api.getShowLimits(id);
  await api.patchShowLimits(id, { fences: fences.map((fence) => ({ ...fence, name: "Renamed" })) });
  await api.patchShow(id, { placement: { offsetCm: { x: 0, y: -2000, z: 0 } } });
  await api.setAnchor({ latitude: 46.501, longitude: 7.5, altitudeM: 0 });
  expect(await api.checkShow(id)).toMatchObject(breach);
  expect(await api.checkShow(await exported(id))).toMatchObject({
    ...breach,
    limits: { fences: [{ name: "Renamed" }] },
  });
});

test("what an import left out keeps the show from passing, also once it is renumbered and exported", async () => {
  const { api } = stage;
  expect((await api.checkShow((await api.importShow(flyingTo(20))).id)).verdict).toBe("passed");
  const { id } = await api.importShow(flyingTo(20, { circles: [{}] }));
  await api.patchShow(id, { firstId: 7 });
  const incomplete = { verdict: "incomplete", unchecked: [{ code: "geofenceNotUnderstood" }] };
  expect(await api.checkShow(id)).toMatchObject(incomplete);
  expect(await api.checkShow(await exported(id))).toMatchObject(incomplete);
});

test("the API asks for the kinds that a map does not give", async () => {
  const map = Buffer.from(
    (await readFile("test/fixtures/faults/fence-kind.kml", "utf8")).replace("No-fly zone 1", "Lake"),
  );
  await expect(stage.api.readFences(map)).rejects.toMatchObject({
    status: 400,
    details: { code: "fenceKindUnknown", polygons: [{ number: 2, name: "Lake" }] },
  });
  await expect(stage.api.readFences(map, { kinds: "maybe" })).rejects.toThrow(/Give keepIn, keepOut or leaveOut/);
  const { fences } = await stage.api.readFences(map, { kinds: "keepOut" });
  expect(fences.map(({ kind }) => kind)).toEqual(["keepIn", "keepOut"]);
});

test("a map is read in the encoding that is given, and a guess is warned of", async () => {
  const text = await readFile("test/fixtures/faults/fence-kind.kml", "utf8");
  const map = Buffer.from(text.replace("No-fly zone 1", "No-fly zone Müller"), "latin1");
  expect((await stage.api.readFences(map)).warnings.join()).toContain("read as gb18030");
  const { fences, warnings } = await stage.api.readFences(map, { encoding: "windows-1252" });
  expect(fences[1].name).toBe("No-fly zone Müller");
  expect(warnings.join()).not.toContain("UTF-8");
  await expect(stage.api.readFences(map, { encoding: "klingon" })).rejects.toMatchObject({ status: 400 });
});

test("a bake keeps what its recording lacks", async () => {
  const { api } = stage;
  const hover = localPosition({ system: 1, northM: 0, eastM: 0, downM: -10 });
  const log = Buffer.concat([0, 1, 2, 3, 4].map((step) => tlogRecord(1.7e15 + step * 250_000, hover)));
  const whole = await (await api.exportShow((await api.importShow(log)).id, "mcap")).arrayBuffer();
  const cutShort = await api.importShow(new Uint8Array(whole).subarray(0, -40));
  const { unchecked } = await api.checkShow((await api.bakeShow(cutShort.id)).id);
  expect(unchecked).toMatchObject([{ code: "recordingCutShort" }]);
});
