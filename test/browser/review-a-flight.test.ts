import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { globalPosition, gpsRaw, heartbeat, statusText, sysStatus } from "#kit/mavlink.ts";
import { swarmstage } from "#kit/program.ts";
import { scratchFolder } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { enterWorkspace, openPanel, SCREENS } from "./console.ts";
import { eventually, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();

// Aircraft that fall silent in the air would keep it running into the next test.
beforeEach(async () => {
  const { recordingId } = await venue.stage.api.getRecorder();
  if (recordingId) await venue.stage.api.stopRecording(recordingId);
});

test("a station reviews a flight that still runs, sees what was known then, and leaves the stage alone", async () => {
  const { api } = venue.stage;
  let [batteryPercent, sequence] = [90, 0];
  const send = (...writers: ((fields: typeof aircraft) => Buffer)[]) =>
    venue.sender.raw(Buffer.concat(writers.map((write) => write({ ...aircraft, sequence: sequence++ & 255 }))));
  const aircraft = { system: 7, sequence, latitude: 39.9, longitude: 116.4, altitudeM: 60, relativeAltitudeM: 10 };
  const battery = (fields: typeof aircraft) => sysStatus({ ...fields, batteryPercent });
  const timer = setInterval(
    () => send((one) => heartbeat({ ...one, armed: true }), globalPosition, gpsRaw, battery),
    200,
  );
  onTestFinished(() => clearInterval(timer));
  const { id } = await until("the flight recorder", async () =>
    (await api.getShows()).shows.find(({ isRecording }) => isRecording),
  );
  const recordedPercent = async () => (await api.sampleShow(id, 3600)).drones.at(0)?.battery?.percent;
  await until("a full battery in the file", async () => (await recordedPercent()) === 90);
  const earlyS = (await api.getShow(id)).durationS;
  await until("a later frame", async () => (await api.getShow(id)).durationS > earlyS + 1);
  batteryPercent = 55;
  await send((fields) => statusText({ ...fields, severity: 2, text: "Cell 3 is sagging" }));

  const page = await venue.open(SCREENS[0][1], undefined, `/#recording=${id}&t=${earlyS}&drone=7`);
  const inspector = page.getByRole("region", { name: "Inspector" });
  await untilBanner(page, /^REVIEW/);
  await until("the later battery in the file", async () => (await recordedPercent()) === 55);
  await eventually(async () => expect(await inspector.innerText()).toMatch(/90%/));
  expect(await inspector.innerText()).not.toContain("sagging");

  const messages = page.getByRole("slider", { name: "Messages" });
  await eventually(async () => expect(await messages.getAttribute("aria-valuetext")).toContain("sagging"));
  await messages.press("End");
  await inspector.getByText("Cell 3 is sagging").waitFor();
  await page.keyboard.press(" ");
  await eventually(async () => expect(await inspector.innerText()).toMatch(/55%/));
  expect(await api.getTransport()).toMatchObject({ showId: null, state: "stopped" });

  await page.keyboard.press("Backspace");
  await untilBanner(page, /^LIVE/);
  await page.getByRole("button", { name: "Review", exact: true }).click();
  await untilBanner(page, /^REVIEW/);
  await enterWorkspace(page, "Site");
  await untilBanner(page, /^LIVE/);
});

test("nobody presses Record, and while the fleet flies a second station finds the failing battery and its position", async () => {
  const { api, udpPort } = venue.stage;
  const keys = [0, 1, 2, 3].flatMap((row) =>
    [0, 1, 900].map((timeS) => `D${row},${timeS},5,${row * 8},${timeS && 3},9,9,9`),
  );
  const path = join(await scratchFolder(), "hover.csv");
  await writeFile(path, ["drone,time [s],north [m],east [m],up [m],red,green,blue", ...keys].join("\n"));
  const flags = ["--mavlink", "--first-id", "315", "--origin", "39.9,116.4,50"];
  const trainer = swarmstage(["send", path, "--to", `127.0.0.1:${udpPort}`, ...flags]);
  onTestFinished(async () => void (await trainer.stop()));
  await until("the fleet", () => api.getDrone(318));
  trainer.child.stdin?.write("start 0\n");
  const first = await venue.open(SCREENS[0][1]);
  const id = await until("the flight recorder", async () => (await api.getRecorder()).recordingId);
  const ask = { params: { id, droneId: 317 }, query: {} };
  await until("the take-off", async () => (await api.getDroneSeries(ask)).lastKnown?.isAirborne);
  trainer.child.stdin?.write("fault critical-battery:317\n");

  const second = await venue.open({ viewport: { width: 1366, height: 768 } });
  await enterWorkspace(second, "Review");
  const running = second.getByRole("region", { name: "Recordings" }).getByRole("listitem").first();
  await running.getByRole("button", { name: "Review", exact: true }).click();
  const top = second.getByRole("region", { name: "What was unusual" }).getByRole("listitem").first();
  await eventually(async () => expect(await top.innerText()).toMatch(/^Drone 317.*battery.*First sign/is));
  await top.getByRole("button").click();
  const page = second.getByRole("region", { name: "Drone page" });
  await page.getByText(/In flight: Battery critical/i).waitFor();
  const position = page.getByRole("region", { name: "Last known position" });
  await position.getByText("Still in the air then").waitFor();
  const { data, width, height } = PNG.sync.read(await position.getByRole("img").screenshot());
  const scanned = /^geo:([\d.]+),([\d.]+)/.exec(jsQR.default(new Uint8ClampedArray(data), width, height)?.data ?? "");
  // It hovers 5 m north and 16 m east of the origin.
  const place = [expect.closeTo(39.900045, 5), expect.closeTo(116.400187, 5)];
  expect(scanned?.slice(1).map(Number)).toEqual(place);
  expect((await position.locator("b").innerText()).split(", ").map(Number)).toEqual(place);
  expect(await first.locator(".mode-banner").innerText()).toMatch(/^\s*LIVE/);
  expect((await api.getShow(id)).isRecording).toBe(true);

  await page.getByRole("button", { name: "Add to report" }).click();
  await second.getByLabel("Notes").fill("Pack <b>7</b> was warm");
  await eventually(async () => expect(second.url()).toContain("recording="));
  await second.reload();
  await second.getByRole("region", { name: "What was unusual" }).getByRole("listitem").first().waitFor();
  const report = await openPanel(second, "Incident report");
  await eventually(async () =>
    expect(await report.getByRole("textbox", { name: "Notes" }).inputValue()).toContain("warm"),
  );
  const saved = second.waitForEvent("download");
  await report.getByRole("button", { name: "Save the report" }).click();
  const html = await readFile(await (await saved).path(), "utf8");
  for (const text of ["Pack &#60;b&#62;7", "Drone 317", "SIMULATED", "still being recorded"])
    expect(html).toContain(text);
});
