import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect } from "node:net";
import { create } from "@bufbuild/protobuf";
import { expect, onTestFinished, test } from "vitest";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { RADIANS_PER_DEGREE } from "#core/geo/units.ts";
import { openFileSet } from "#formats/files/open-file-set.ts";
import { readShow } from "#formats/import/read-show.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { FakeSkybrush } from "#kit/skybrush.ts";
import { until } from "#kit/until.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { DroneTable } from "#model/swarm/drone-table.ts";
import { TelemetrySchema } from "#proto";
import { aircraftReportsOf } from "../mavlink/fleet/aircraft-reports.ts";
import { Fleet } from "../mavlink/fleet/fleet.ts";
import { DroneIds } from "./drone-ids.ts";
import { FleetReader } from "./fleet-reader.ts";
import { FlockwaveSession } from "./session.ts";

const RECORDING = "flockwave/GENERATED-virtual-show-20.jsonl";
const MODES = { "": undefined, mission: "Mission" };

/** Sends the server's lines over TCP one by one, each read at its recorded time, and yields what state then holds. */
async function* replay({ originLatDeg: latitude, originLonDeg: longitude, originMslM: altitudeM }) {
  const [drones, ids, faults] = [new DroneTable(), new DroneIds([], () => false), []];
  const [fleet, [own]] = [new Fleet(drones), ids.configure([{ address: "replay:1", idOffset: 0 }])];
  fleet.setAnchor({ latitude, longitude, altitudeM });
  const lights = new Map();
  const reader = new FleetReader("replay:1", {
    idOf: (name) => ids.idOf(own, name),
    fault: (reason) => faults.push(reason),
    telemetry({ telemetry, arrivedAtMs, colors }) {
      const reports = aircraftReportsOf(create(TelemetrySchema, telemetry));
      fleet.apply(reports, [0, 0, 0], arrivedAtMs);
      for (const [row, id] of reports.heardIds.entries()) lights.set(id, [...colors.subarray(row * 4, row * 4 + 3)]);
    },
  });
  const session = new FlockwaveSession(reader, {}, { request() {}, line() {}, fault: (reason) => faults.push(reason) });
  const server = await FakeSkybrush.open();
  onTestFinished(() => server.close());
  const socket = connect(server.port, "127.0.0.1");
  await until("the connection", () => server.clients.size);

  const records = (await readFile(corpusPath(RECORDING), "utf8")).trim().split("\n");
  for (const [index, { atMs, dir, message }] of records.map((record) => JSON.parse(record)).entries()) {
    if (dir === "out") continue;
    // The recorded request had another id than ours.
    if (message.body.type === "SYS-TIME") session.clock.hear(message.body.timestamp, atMs, atMs);
    const bytes = Buffer.from(`${JSON.stringify(message)}\n`);
    server.write(bytes);
    for (let read = 0; read < bytes.length; ) {
      const [chunk] = await once(socket, "data");
      session.read(chunk, atMs);
      read += chunk.length;
    }
    yield { line: index + 1, atMs, body: message.body, aircraft: fleet.aircraft, drones, lights, session, faults };
  }
}

describeWithCorpus("a recording of Skybrush Server", () => {
  test("gives the values that its maker's classes give, and flies its plan", async () => {
    const expected = JSON.parse(await readFile(corpusPath(`${RECORDING}.expected.json`), "utf8"));
    const plan = new CurvePlayer((await readShow(await openFileSet([corpusPath(expected.show.file)]))).show);
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of(expected.show.xAxisBearingDeg * RADIANS_PER_DEGREE));
    const samples = [...expected.samples, expected.highest];
    const [errorChanges, clocks, scopes, deviationsM] = [[], [], [], []];
    let [statuses, checked] = [0, 0];
    let last;
    for await (last of replay(expected.show)) {
      const { line, atMs, body, aircraft, drones, lights, session } = last;
      const { telemetry, status } = aircraft;
      for (const sample of samples.filter((one) => one.line === line)) {
        const id = Number(sample.id);
        const place = [sample.latDeg, sample.lonDeg, sample.mslM, sample.aboveHomeM];
        expect(aircraft.hasFix[id] ? Object.values(aircraft.gpsOf(id)) : [0, 0, null, 0]).toEqual(place);
        if (aircraft.hasFix[id]) expect(aircraft.attitudesDeg[id * 3 + 2]).toBe(sample.headingDeg);
        expect(telemetry.batteryVoltageV[id]).toBeCloseTo(sample.volts, 4);
        expect(telemetry.batteryPercent[id]).toBe(sample.percent);
        expect(TELEMETRY.flightMode.values[telemetry.flightMode[id]]).toBe(MODES[sample.mode]);
        const [red, green, blue] = lights.get(id);
        expect((red << 8) | (green << 3) | (blue >> 3)).toBe(sample.light);
        checked++;
      }
      if (body.type === "CLK-INF" && body.status.show) clocks.push(session.show.timeS(atMs));
      for (const name of body.type === "UAV-INF" ? Object.keys(body.status) : []) {
        const id = Number(name);
        statuses += Number(atMs - aircraft.heardAtMs[id] < 1000);
        const errors = status.errorCodes.get(id);
        if (`${errorChanges.findLast((change) => change.id === name)?.errors}` !== `${errors}`) {
          errorChanges.push({ atMs, id: name, errors });
        }
        const scope = TELEMETRY.authorisation.values[telemetry.authorisation[id]];
        if (scope !== scopes.at(-1)) scopes.push(scope);
        const timeS = session.show.timeS(aircraft.placedAtMs[id]);
        if (!(timeS > 0 && timeS < 110) || name === "04") continue;
        const [x, y, z] = plan.sample(timeS).positionsCm.subarray(id * 3, id * 3 + 3);
        const plannedCm = [x * cos - y * sin, x * sin + y * cos, z];
        deviationsM.push(Math.hypot(...plannedCm.map((cm, axis) => cm - drones.positionCm(id, axis))) / 100);
      }
    }

    const { status } = last.aircraft;
    expect([last.faults, statuses, checked]).toEqual([[], expected.statuses, samples.length]);
    expect(expected.ids.map((_, id) => status.names.get(id))).toEqual(expected.ids);
    expect(["00", "04", "11"].flatMap((name) => errorChanges.filter(({ id }) => id === name))).toEqual(
      expected.errorChanges.map((change) => ({ ...change, errors: change.errors.filter(Boolean) })),
    );
    expect(clocks).toEqual(
      expected.showClock.map(({ running, seconds }) => (running ? expect.closeTo(seconds, 1) : NaN)),
    );
    expect(scopes).toEqual(["none", "live", "none"]);
    for (const { sender, atMs, message } of expected.texts) {
      expect(status.messages.of(Number(sender))).toEqual([{ atMs, severity: 6, text: message }]);
    }
    deviationsM.sort((a, b) => a - b);
    expect(deviationsM.length).toBeGreaterThan(2000);
    expect(deviationsM[deviationsM.length >> 1]).toBeLessThan(0.3);
    expect(deviationsM.at(-1)).toBeLessThan(1.4);
  });
});
