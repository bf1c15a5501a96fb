import { createSocket } from "node:dgram";
import { once } from "node:events";
import type { Locator } from "playwright-core";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { HUES, photographStage } from "#kit/browser.ts";
import { globalPosition, gpsRaw, heartbeat, skybrushStatus, statusText, sysStatus } from "#kit/mavlink.ts";
import { Sender } from "#kit/sender.ts";
import { FakeSkybrush, uavInf } from "#kit/skybrush.ts";
import { holdPort } from "#kit/udp.ts";
import { until } from "#kit/until.ts";
import { enterWorkspace, openPanel, openSettings, SCREENS } from "./console.ts";
import { eventually, LEDS, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();
const FIELD = { latitude: 39.9042, longitude: 116.4074, altitudeM: 50 };

beforeEach(async () => {
  await venue.stage.api.resetAnchor();
});

/** Aircraft 9 counts down, until the test ends. It then has no start time, so that the next test finds none. */
function countDown(fromS: number) {
  const socket = createSocket("udp4");
  const startMs = performance.now() + fromS * 1000;
  const report = (clock: { showClockS?: number }) => {
    const status = skybrushStatus({ system: 9, rgb: [0, 0, 0], ...clock });
    socket.send([heartbeat({ system: 9, armed: false }), status], venue.stage.udpPort, "127.0.0.1");
  };
  const timer = setInterval(() => report({ showClockS: Math.trunc((performance.now() - startMs) / 1000) }), 100);
  onTestFinished(async () => {
    clearInterval(timer);
    report({});
    await eventually(async () => expect((await venue.stage.api.getTransport()).fleetStart?.clockS).toBeNull());
    socket.close();
  });
}

/** Aircraft 1, 2, ... report at 2 Hz from a row that runs east, until the test ends. */
function fly(fleet: { batteryPercent?: number; voltageV?: number; fix?: number; heightM?: number }[]) {
  let sequence = 0;
  const report = () => {
    for (const [index, { batteryPercent = 90, voltageV = 0, fix = 6, heightM = 0 }] of fleet.entries()) {
      const place = { ...FIELD, longitude: FIELD.longitude + index * 1e-4, altitudeM: 50 + heightM };
      const fields = { ...place, system: index + 1, relativeAltitudeM: heightM, batteryPercent, fix, voltageV };
      const frames = [heartbeat, globalPosition, gpsRaw, sysStatus].map((write, at) =>
        write({ ...fields, sequence: sequence + at }),
      );
      void venue.sender.raw(Buffer.concat(frames));
    }
    sequence += 4;
  };
  const timer = setInterval(report, 500);
  onTestFinished(() => clearInterval(timer));
}

const untilText = (part: Locator, pattern: RegExp) =>
  eventually(async () => expect(await part.innerText()).toMatch(pattern));

// First, since its problem waits until no drone has been heard for some seconds.
test("an admin who hears only a ground station adds its Skybrush Server from the problem", async () => {
  const server = await FakeSkybrush.open();
  onTestFinished(() => server.close());
  onTestFinished(async () => void (await venue.stage.api.patchConfig({ skybrushServers: [] })));
  const { socket } = await holdPort(0, "127.0.0.1");
  const beat = heartbeat({ system: 254, component: 190, type: 6, autopilot: 8 });
  const timer = setInterval(() => socket.send(beat, venue.stage.udpPort, "127.0.0.1"), 200);
  onTestFinished(() => clearInterval(timer));
  const page = await venue.open();
  const problems = await openPanel(page, "Problems");
  await problems.getByRole("button", { name: "Add a Skybrush Server" }).click();
  expect(await page.getByLabel("Servers 1: Host").inputValue()).toBe("127.0.0.1");
  await page.getByLabel("Servers 1: Port").fill(`${server.port}`);
  await page.getByRole("button", { name: "Apply" }).click();
  await page.getByText(`${server.address} · Connected`).waitFor();

  server.repeat(() => uavInf({ "net-b:7": {}, "net-b:8": { errors: [193] } }));
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: "Search" }).fill("net-b:8");
  await page.getByRole("option", { name: /Drone 8/ }).click();
  await untilText(page.getByRole("region", { name: "Inspector" }), /Drone 8\s+net-b:8.*Fault/s);
  const fleet = await openPanel(page, "Fleet");
  await fleet.getByRole("searchbox").fill("net-b 故障");
  await untilText(fleet, /net-b:8\s+1 of 2/);

  await openSettings(page, "System");
  await page.getByRole("button", { name: "Remove Servers 1" }).click();
  await page.getByRole("button", { name: "Apply" }).click();
  await until("the link to close", () => server.clients.size === 0);
});

test("an operator finds the aircraft with the flat battery, by colour and in the table", async () => {
  fly([{ voltageV: 11.9 }, { batteryPercent: 9, fix: 3 }]);
  const page = await venue.open();
  await untilText(page.locator(".readings"), /Rate\s+(1\.[7-9]|2\.[0-3]) Hz/);
  await page.keyboard.press("c");
  await untilText(page.getByRole("region", { name: "Colour by" }), /Good\s+1.*Critical or faulty\s+1/s);
  await eventually(async () => {
    const find = await photographStage(page);
    expect(find(HUES.red).x - find((r, g, b) => r < 90 && g > 220 && b > 160 && b < 200).x).toBeGreaterThan(50);
  });
  await page.getByRole("button", { name: "Health", exact: true }).click();
  await untilText(page.getByRole("region", { name: "Colour by" }), /Ready.*Fault\s+1/s);
  await untilText(page.getByRole("region", { name: "At a glance" }), /Fault 1/);
  await venue.sender.raw(statusText({ system: 2, severity: 2, text: "<b>Battery</b> failsafe" }));
  await page.keyboard.press("l");
  await page.getByRole("grid").getByRole("button", { name: "Health" }).click();
  await page.getByRole("rowgroup").getByRole("row").first().click();
  const inspector = page.getByRole("region", { name: "Inspector" });
  await untilText(inspector, /Drone 2.*real aircraft.*9%.*3D.*12.*39\.9042000°.*116\.4075000°/is);
  await untilText(inspector, /Voltage\s+—.*Attitude\s+Not reported\s+LED\s+Not reported.*Driven by\s+Live data/s);
  await untilText(
    inspector,
    /Fault.*Armed\s+Yes.*Battery critical.*Replace it.*:\d\d Critical <b>Battery<\/b> failsafe/s,
  );
});

test("an admin learns that an aircraft's health is unknown, and follows its reason to the cell count", async () => {
  const { api } = venue.stage;
  const { health } = await api.getConfig();
  onTestFinished(async () => void (await api.patchConfig({ health })));
  fly([{ voltageV: 16.6 }]);
  const page = await venue.open({}, /status of 400/);
  await untilText(page.getByRole("region", { name: "Alarms" }), /^Health unknown for 1 aircraft/);
  await (await openPanel(page, "Fleet")).getByRole("row", { name: /Cell count unknown/ }).click();
  await page.getByRole("button", { name: "Set the cell count" }).click();
  const cells = page.locator('[data-name="batteryCells"]');
  await cells.locator("input:focus").fill("40");
  await page.keyboard.press("Enter");
  await untilText(cells.getByRole("alert"), /at most 24/);
  await cells.getByLabel("Battery cells").fill("4");
  await page.keyboard.press("Enter");
  await page.getByText("Applied.").waitFor();
  await (await openPanel(page, "Fleet")).getByRole("row", { name: /Ready/ }).waitFor();
});

test("an operator pastes last week's anchor, mends it with two clicks, and resets it", async () => {
  fly([{ heightM: 40 }]);
  const page = await venue.open({}, /status of 400/);
  const anchor = await openPanel(page, "Anchor");
  await anchor.getByLabel("Latitude, longitude").fill("131.23, 121.47");
  await anchor.getByLabel("Altitude, m MSL").fill("4");
  await page.keyboard.press("Enter");
  await untilText(anchor.getByRole("alert"), /Nothing was changed. Latitude: at most 90°/);
  await anchor.getByLabel("Latitude, longitude").fill("31.23, 121.47");
  await page.keyboard.press("Enter");
  await untilText(anchor, /31\.2300000°.*121\.4700000°.*4\.00 m/s);

  const problems = await openPanel(page, "Problems");
  await problems.getByRole("button", { name: "Move to the first drone" }).click();
  await problems.getByRole("button", { name: "Lower the anchor to 50" }).click();
  await eventually(async () => {
    expect(await venue.stage.api.getAnchor()).toEqual({ ...FIELD, isSet: true });
    const { x = NaN, width = NaN } = (await page.locator("canvas.stage").boundingBox()) ?? {};
    expect(Math.abs((await photographStage(page))(HUES.white).x - (x + width / 2))).toBeLessThan(20);
  });

  await openPanel(page, "Anchor");
  await anchor.getByRole("button", { name: "Reset" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Reset" }).click();
  await untilText(anchor, /90\.00 m/);
});

test("an operator whose fleet is parked 30 m above the stage sets the ground with one click", async () => {
  await venue.stage.api.setAnchor({ ...FIELD, altitudeM: 20 });
  const parked = [1, 2, 3].flatMap((system) => [
    heartbeat({ system, armed: false }),
    globalPosition({ ...FIELD, system, longitude: FIELD.longitude + system * 1e-4 }),
  ]);
  const timer = setInterval(() => void venue.sender.raw(Buffer.concat(parked)), 500);
  onTestFinished(() => clearInterval(timer));
  const problems = await openPanel(await venue.open(), "Problems");
  await untilText(problems, /Parked aircraft are 30\.0 m above/);
  await problems.getByRole("button", { name: "Set the ground to the parked fleet" }).click();
  await eventually(async () => expect((await venue.stage.api.getDrone(2)).positionCm?.z).toBe(0));
});

test("an operator picks a port that is taken, loses nothing, and then changes the system's smoothing", async () => {
  const holder = createSocket("udp4");
  await once(holder.bind(0, "127.0.0.1"), "listening");
  onTestFinished(() => void holder.close());
  const taken = `${holder.address().port}`;
  venue.sender.repeat(() => [{ id: 1, at: [0, 0, 10], color: LEDS.red }]);
  const before = await venue.stage.api.getConfig();
  const page = await venue.open({}, /status of 4\d\d/);
  const system = await openSettings(page, "System");
  await system.getByLabel("UDP port").fill(taken);
  await system.getByLabel("Default smoothing").fill("0.3");
  await system.getByRole("button", { name: "Apply" }).click();
  await untilText(system.getByRole("alert"), new RegExp(`Nothing was changed.*${taken}`));
  expect(await system.getByLabel("UDP port").getAttribute("aria-invalid")).toBe("true");
  expect(await venue.stage.api.getConfig()).toEqual(before);
  await untilBanner(page, /^LIVE$/);

  const station = await openSettings(page, "This station");
  await untilText(station, /Smoothing\s+0\.80/);
  await openSettings(page, "System");
  expect(await system.getByLabel("UDP port").inputValue()).toBe(taken);
  await system.getByLabel("UDP port").fill(`${before.udpPort}`);
  await system.getByRole("button", { name: "Add to Allowed senders" }).click();
  await system.getByLabel("Allowed senders 1: Address").fill("127.0.0.1");
  await page.keyboard.press("Enter");
  await system.getByText("Applied.").waitFor();
  expect(await venue.stage.api.getConfig()).toEqual({ ...before, smoothing: 0.3, allowedSenders: ["127.0.0.1"] });

  await openSettings(page, "This station");
  await untilText(station, /Smoothing\s+0\.30/);
  await station.getByLabel("Smoothing").fill("1");
  await untilText(station, /Smoothing\s+1\.00/);
  await station.getByLabel("Follow the system").check();
  await untilText(station, /Smoothing\s+0\.30/);
});

test.each(SCREENS)("an operator on %s calls the roll, and looks up a sender's bad packets", async (_, screen) => {
  onTestFinished(async () => void (await venue.stage.api.patchConfig({ expectedIds: "" })));
  // Its own sender, since errors are counted for as long as the stage runs.
  const sender = await Sender.open(venue.stage.udpPort);
  onTestFinished(() => sender.close());
  const drones = [0, 1, 2, 6, 20, 21].map((id) => ({ id, at: [0, id * 5, 10], color: LEDS.red }));
  sender.repeat(() => drones, { rateHz: 5 });
  const page = await venue.open(screen);
  await enterWorkspace(page, "Pre-flight");
  const roll = await openPanel(page, "Roll call");
  await untilText(roll, /6 of 6 heard so far\s+Give the ids/);
  await roll.getByLabel("Expected ids").fill("０～４、５－９");
  await page.keyboard.press("Enter");
  await untilText(roll, /4 of 10; these 6 are missing.*3–5, 7–9/s);
  await untilText(await openPanel(page, "At a glance"), /6\s+of 12 connected.*Absent 6/s);
  await roll.getByRole("button", { name: "20–21" }).click();
  await page.getByText("2 of 6").waitFor();

  await sender.packet(0x77);
  const network = await openPanel(page, "Network");
  await untilText(
    network.getByRole("article").filter({ hasText: `127.0.0.1:${sender.socket.address().port}` }),
    /1 × The opcode is unknown/,
  );
  await eventually(async () =>
    expect(await network.getByRole("img").first().locator("path").getAttribute("d")).toContain("L"),
  );
});

test.each(SCREENS)(
  "an operator on %s reads the show clock, and picks the drones in alarm from the grid",
  async (_, screen) => {
    const { api } = venue.stage;
    const sections = [0, 1000, 1050].map((eastCm, index) => ({
      droneId: index + 1,
      curves: { y: [{ timeS: 0, value: eastCm }], z: [0, 300].map((timeS) => ({ timeS, value: 1000 })) },
    }));
    const { id } = await api.createShow({
      name: "Harbour",
      cues: [{ timeS: 90, name: "Dragon" }],
      tracks: [{ sections }],
    });
    onTestFinished(async () => {
      await api.loadShow(null);
      await api.deleteShow(id);
    });
    const page = await venue.open(screen);
    const clock = page.getByRole("region", { name: "Clock" });
    await untilText(clock, /\d\d:\d\d:\d\d\s+Time of day/);
    await api.loadShow(id);
    await api.seek(65);
    await untilText(clock, /1:05\s+Paused\s+3:55 left\s+of 5:00\s+Harbour\s+Own clock\s+Next Dragon\s+in 0:25/);

    const glance = page.getByRole("region", { name: "At a glance" });
    await untilText(glance, /3\s+of 3 connected\s+Playback\s+Alarm 2/);
    await glance.locator("canvas")[screen.hasTouch ? "tap" : "click"]({ position: { x: 5, y: 5 } });
    const inspector = page.getByRole("region", { name: "Inspector" });
    await untilText(inspector, /Drone 1.*Attitude\s+Not reported.*Driven by\s+Harbour/s);
    await (await openPanel(page, "At a glance")).getByRole("listbox").press("PageDown");
    await glance.getByRole("option", { name: "Drone 2 · Connected · In alarm" }).waitFor();

    await api.stop();
    countDown(600);
    await openPanel(page, "Clock");
    await untilText(clock, /−(10:0|9:\d)\d\s+Fleet’s start.*Next Dragon\s+in 1[01]:\d\d\s+Start not authorised/s);
    await clock.getByRole("button", { name: "Follow the fleet" }).click();
    await untilText(clock, /Countdown\s+Harbour\s+Follows the fleet/);
    await untilText(page.locator(".transport-bar"), /−(10:0|9:\d)\d.*Countdown/s);
  },
);
