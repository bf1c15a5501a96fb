import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { modeOf } from "#model/lighting/rig.ts";
import { readRigFile } from "./read-rig-file.ts";

async function open(name: string) {
  const expected = JSON.parse(readFileSync(corpusPath(`${name}.expected.json`), "utf8"));
  return { expected, ...(await readRigFile(corpusPath(name), name)) };
}

describeWithCorpus("real MVR and GDTF files", () => {
  test.each([
    ["basic_fixture", 0, ["rigFixturesUnpatched"]],
    ["scene_objects", 28, ["rigFixturesUnpatched"]],
    ["capture_demo_show", 2267, new Array(5).fill("rigProfileIsStub")],
  ])("%s has its fixtures, in their places", async (name, pieces, codes) => {
    const { expected, notes, rig } = await open(`mvr/${name}.mvr`);
    expect(notes.map(({ code }) => code)).toEqual(codes);
    expect([rig.fixtures.length, rig.scenery.length]).toEqual([expected.counts.fixtures, pieces]);
    expect(rig.scenery.filter(({ kind }) => kind === "truss")).toHaveLength(expected.counts.trusses);
    const users = rig.profiles.map((profile) => rig.fixtures.filter((each) => each.profile === profile.name).length);
    expect(users).toEqual(Object.values(expected.fixturesByProfile));
    for (const { uuid, name, fixtureId, mode, slotsInMode, patch, u, v, w, originMm } of expected.sampleFixtures) {
      const fixture = rig.fixtures.find(({ id }) => id === uuid);
      const transform = [...u, ...v, ...w, ...originMm.map((mm) => mm / 1000)].map((value) => expect.closeTo(value, 5));
      const addresses = [patch && { universe: patch.universe, address: patch.slot }];
      expect(fixture).toMatchObject({ name, number: fixtureId, mode, transform, addresses });
      expect(modeOf(rig.profiles, fixture).footprints).toEqual([slotsInMode]);
    }
  });

  test.each(["BlenderDMX@BeskydBeam@version10", "Robe_Lighting@Robin_MMX_Blade@2023-07-25__Beam_revision"])(
    "%s has its modes, channels and beam",
    async (name) => {
      const { expected, profile, notes } = await open(`gdtf/${name}.gdtf`);
      expect([profile.name, profile.manufacturer, notes]).toEqual([expected.name, expected.manufacturer, []]);
      expect(profile.modes.map(({ name, footprints }) => ({ name, slots: footprints[0] }))).toEqual(expected.modes);
      const [{ channels, parts }] = profile.modes;
      for (const { attribute, geometry, offsets, functions } of expected.channels) {
        const channel = channels.find((each) => each.attribute === attribute);
        expect([parts[channel.part].name, channel.offsets]).toEqual([geometry, offsets]);
        const [{ dmx, physical }] = functions;
        if (functions.length === 1) expect(channel.ranges).toMatchObject([{ dmx, physical }]);
        else expect(channel.ranges.map((range) => range.dmx[1])).toContain(dmx[1]);
      }
      const origins = expected.pathToBeam.map(({ position }) => position.slice(0, 3).map((row) => row[3]));
      expect(parts.slice(0, 4).map(({ transform }) => transform.slice(9))).toEqual(origins);
      const { beamAngle, radius, lumens } = expected.beam;
      expect(parts[3].beam).toMatchObject({ kind: "spot", angleDeg: beamAngle, radiusM: radius, lumens });
    },
  );

  test("references and breaks give the layout of the source's own table", async () => {
    const { expected, profile } = await open("gdtf/Test@Channel_Layout_Test@v1_first_try.gdtf");
    const [{ channels, parts, footprints }] = profile.modes;
    const layout = channels.map(({ part, attribute, dmxBreak, offsets }) => {
      return { geometry: parts[part].name, attribute, dmxBreak: dmxBreak + 1, offsets };
    });
    expect(footprints).toEqual(Object.values(expected.slotsByBreak));
    expect(new Set(layout)).toEqual(new Set(expected.channels));
  });
});
