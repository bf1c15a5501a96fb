import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { writeVviz } from "#formats/export/vviz.ts";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { lightsOf, skycOf, ticks } from "#kit/skyc.ts";
import { readShow } from "./read-show.ts";

const trajectory = { version: 1, points: [0, 100].map((timeS) => [timeS, [0, 0, 1], []]) };
const wait = (seconds) => [0x02, ...ticks(seconds)];

async function read(file, options = {}) {
  const { pyro, warnings } = await readShow(await memoryFileSet({ show: file }), options);
  return { effects: pyro?.effects ?? [], codes: warnings.map(({ code }) => code) };
}
const readBare = (settings) => {
  const show = { version: 1, swarm: { drones: [{ settings: { trajectory, ...settings } }] } };
  return read(Buffer.from(JSON.stringify(show)));
};
function readVviz(payloadDescription, more = { homeH: 0 }) {
  const agentDescription = { homeX: 0, homeY: 0, homeZ: 0, agentTraversal: [], ...more };
  return read(Buffer.from(JSON.stringify({ performances: [{ agentDescription, payloadDescription }] })));
}

test("a light program gives one effect for each instant at which channels rise", async () => {
  const program = [
    wait(1),
    0x14,
    0x84,
    wait(1),
    0x14,
    0x84,
    wait(1),
    0x15,
    0,
    0x14,
    0x81,
    0x14,
    0x82,
    wait(1),
    0x14,
    3,
  ];
  const file = skycOf([{ trajectory, lights: lightsOf(...program) }, { trajectory }]);
  expect(await read(file, { firstId: 7 })).toMatchObject({
    effects: [
      { droneId: 7, timeS: 1, channel: 3, durationS: null, description: null, pitchDeg: null },
      { droneId: 7, timeS: 3, channel: null },
    ],
    codes: [],
  });
});

test("an event and the ignition that fires it are one effect", async () => {
  const pyro = { events: [[3, 0, "1"]], payloads: { 1: { name: "Gerb", prefireTime: 1 } } };
  const lights = { version: 1, data: Buffer.from([...wait(2), 0x15, 1]).toString("base64") };
  expect((await readBare({ pyro, lights })).effects).toMatchObject([{ timeS: 3, description: "Gerb" }]);
});

test("a damaged event costs only itself, and a bad value only that value", async () => {
  const events = [7, ["soon", 0, "1"], [-1, 0, "1"], [2, 0, "1"], [1, 5, "none"]];
  expect(await readBare({ pyro: { events, payloads: { 1: { name: "Gerb", pitch: 400 } } } })).toMatchObject({
    effects: [
      { timeS: 1, channel: 6, description: null },
      { timeS: 2, description: "Gerb", pitchDeg: null },
    ],
    codes: ["effectsUnreadable", "effectValuesUnusable"],
  });
});

test("VVIZ gives the firing, and only its description gives a delay or a duration", async () => {
  const { effects, codes } = await readVviz([
    { type: " pyro ", eventTime: 4, vdl: "red comet" },
    { type: "Pyro", eventTime: 10, vdl: "30s 0.3 PFT Gold Gerb", pan: 90, tilt: 135 },
    { type: "Pyro", eventTime: 20, vdl: "", tilt: -30 },
  ]);
  expect(effects).toMatchObject([
    { timeS: 4, durationS: null, prefireS: null, yawDeg: null, pitchDeg: null },
    { timeS: 10.3, durationS: 30, prefireS: 0.3, yawDeg: 90, pitchDeg: -45 },
    { timeS: 20, description: null, yawDeg: 180, pitchDeg: 60 },
  ]);
  expect(codes.join()).not.toMatch(/Payloads|effect/);
});

test.each([0, 30])("our VVIZ export has the firing, and reads back alike, at a yaw of %i", async (yawDeg) => {
  const payloads = { 1: { name: "Gerb", duration: 9, prefireTime: 0.8, yaw: 90, pitch: 45 } };
  const events = [0.5, 62.5].map((timeS) => [timeS, 2, "1"]).concat([[70, 0, "none"]]);
  const { effects } = await readBare({ pyro: { events, payloads } });
  const samples = { positionsCm: new Float32Array(3), yawsDeg: Float32Array.of(yawDeg), colors: new Uint8Array(4) };
  const drones = [{ id: 0, name: undefined, effects }];
  const file = await buffer(writeVviz({ name: "A", cues: [], durationS: 0, drones, sample: async () => samples }, 4));
  const [, ...written] = JSON.parse(`${file}`).performances[0].payloadDescription;
  expect(written.map(({ eventTime }) => eventTime)).toEqual([0, 61.7, 70]);
  expect((await read(file)).effects).toEqual(effects);
});

describeWithCorpus("real pyro", () => {
  const json = async (name) => JSON.parse(await readFile(corpusPath(`pyro/${name}`), "utf8"));

  test("a light program's effects are where the maker's player raises channels", async () => {
    const { file, pulses } = await json("live-demo-40-missing-audio.skyc.expected.json");
    const { effects, codes } = await read(await readFile(corpusPath(`pyro/${file}`)));
    const found = effects.map(({ droneId, timeS }) => [droneId, Math.round(timeS * 1000)]);
    expect(found.sort((a, b) => a[0] - b[0])).toEqual(pulses.map((pulse) => pulse.slice(0, 2)));
    expect(codes).not.toContain("skycPyroLeftOut");
  });

  test("events are what was typed into Skybrush Studio", async () => {
    const { fps, inputs } = await json("GENERATED-by-studio-blender.pyro.json.expected.json");
    const { effects } = await readBare({ pyro: await json("GENERATED-by-studio-blender.pyro.json") });
    expect(effects).toMatchObject(
      inputs.toReversed().map(({ channelShownToUser: channel, frame, name, duration, prefire }) => ({
        ...{ channel, description: name, durationS: duration, prefireS: prefire },
        timeS: expect.closeTo(frame / fps, 2),
      })),
    );
    expect(effects.map(({ yawDeg, pitchDeg }) => `${yawDeg} ${pitchDeg}`)).toEqual(["90 45", "0 -90"]);
  });
});
