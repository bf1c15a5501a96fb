import { expect, test, vi } from "vitest";
import type { Config } from "#client/index.ts";
import { DEFAULT_THRESHOLDS } from "#contract/health/thresholds.ts";
import { cellsOf, changeOf, FIELDS, type FieldName, fieldAtFault } from "./fields.ts";
import { SystemForm } from "./form.ts";

const CONFIG: Config = {
  udpPort: 14_555,
  udpBind: "0.0.0.0",
  enableInput: true,
  mavlinkVersion: "v2",
  mavlinkPorts: [{ port: 14_550, idOffset: 1000 }],
  universeZero: "auto",
  allowedSenders: ["127.0.0.1"],
  aircraftSenders: ["127.0.0.2"],
  skybrushServers: [{ host: "127.0.0.1", port: 5001, idOffset: 100, user: "crew", hasPassword: true }],
  flightRecorder: true,
  heightReference: "auto",
  dmxArtnetPort: 6454,
  dmxSacnPort: null,
  dmxArtnetOffset: 1,
  dmxArtnetMerge: "htp",
  dmxSacnPreview: false,
  enableOutput: false,
  outputs: [{ host: "localhost", port: 9000 }],
  heartbeatTimeoutS: 5,
  smoothing: 0.8,
  localOriginCm: { x: 110, y: -7, z: 0 },
  localAxes: "neu",
  expectedIds: "1,5-9",
  health: DEFAULT_THRESHOLDS,
};

async function openForm(instances = ["west", "east"]) {
  const patchConfig = vi.fn(async (change) => ({ ...CONFIG, ...change }));
  const form = new SystemForm({
    getServices: async () => ({
      services: instances.map((instance) => ({ name: "ingest", instance, version: "", url: "", ready: true })),
    }),
    getConfig: async () => CONFIG,
    getInterfaces: async () => ({ interfaces: [] }),
    getSettingFlags: async () => ({ flags: [{ setting: "udpPort", flag: "--udp-port", value: "14555" }] }),
    patchConfig,
  });
  await form.load();
  return { form, patchConfig };
}

test.each(Object.keys(FIELDS) as FieldName[])("%s comes back from its text as it was", (name) => {
  const { health, ...others } = changeOf(name, cellsOf(name, CONFIG));
  expect({ ...others, ...health }).toEqual({ [name]: { ...CONFIG, ...CONFIG.health }[name] });
});

test("edited thresholds are sent together, and a refusal goes to the one that it names", async () => {
  const { form, patchConfig } = await openForm();
  form.edit("batteryCells", [["4"]]);
  form.edit("cellLowV", [["3"]]);
  await form.apply();
  expect(patchConfig.mock.calls[0][0]).toEqual({ health: { batteryCells: 4, cellLowV: 3 } });
  expect(fieldAtFault("health.cellCriticalV", ["batteryCells", "cellLowV"])).toBe("cellCriticalV");
});

test("each ingest keeps its own edits, and only those are sent, in centimetres", async () => {
  const { form, patchConfig } = await openForm();
  form.edit("udpPort", [["1"]]);
  form.choose("west");
  form.edit("localOriginCm", [["1.1", "0", "−2"]]);
  await form.apply();
  expect(patchConfig.mock.calls).toEqual([[{ localOriginCm: { x: 110, y: 0, z: -200 } }, { ingest: "west" }]]);
  form.choose("east");
  await form.load();
  expect(form.edits.value).toEqual({ udpPort: [["1"]] });
});

test("an empty number is not sent as 0", async () => {
  const { form, patchConfig } = await openForm();
  form.edit("smoothing", [[""]]);
  await form.apply();
  expect([form.fault.value?.field, patchConfig.mock.calls]).toEqual(["smoothing", []]);
});

test("what is typed while a change is on its way is kept", async () => {
  const { form } = await openForm();
  form.edit("udpPort", [["1"]]);
  form.edit("smoothing", [["0"]]);
  const applied = form.apply();
  form.edit("udpPort", [["12"]]);
  await applied;
  expect(form.edits.value).toEqual({ udpPort: [["12"]] });
});

test.each([
  ["its successor after a restart", ["desk-41"], ["desk-77"], "desk-77"],
  ["its successor among others", ["desk-41", "west"], ["desk-77", "west"], "desk-77"],
  ["no other that was there already", ["east", "west"], ["west"], "east"],
])("an ingest's edits go to %s", async (_, before, after, ingest) => {
  const instances = [...before];
  const { form, patchConfig } = await openForm(instances);
  form.edit("smoothing", [["0.3"]]);
  instances.splice(0, Infinity, ...after);
  await form.apply();
  expect(patchConfig.mock.calls).toEqual([[{ smoothing: 0.3 }, { ingest }]]);
});

test("a change that a flag will undo is told from one that lasts", async () => {
  const { form } = await openForm();
  form.edit("udpPort", [["15000"]]);
  form.edit("smoothing", [["0.3"]]);
  await form.apply();
  expect(form.overridden.value).toEqual(["udpPort"]);
  form.edit("udpPort", [["14555"]]);
  await form.apply();
  expect(form.overridden.value).toEqual([]);
});
