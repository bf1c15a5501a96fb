import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { type Hue, patchesOf } from "#kit/browser.ts";
import { artDmx } from "#kit/dmx.ts";
import { freePort } from "#kit/ports.ts";
import { holdPort } from "#kit/udp.ts";
import { eventually, LEDS, untilStill, useVenue } from "./venue.ts";

const artNetPort = await freePort();
const venue = useVenue(["--dmx-artnet-port", `${artNetPort}`]);

const [WIDTH, HEIGHT] = [320, 200];
/** Facing north, so west is on the left. The ground under the fixture is 160 pixels down. */
const FROM_SOUTH = { headingDeg: 0, pitchDeg: 0, targetCm: { x: 0, y: 0, z: 500 }, distanceCm: 2000 };
const RED: Hue = (r, g, b) => r > 70 && r > 2 * Math.max(g, b);
const GREEN: Hue = (r, g, b) => g > 70 && g > 2 * Math.max(r, b);

/** A plain moving head's slots. From hanging, a tilt of 45° turns it to the north, and a pan of 90° on to the west. */
function head(panDeg: number, rgb: number[]): number[] {
  return [128 + (panDeg / 540) * 256, 0, 128 + (45 / 270) * 256, 0, 255, 0, 50, ...rgb];
}

function untilBeam(page: Page, hue: Hue, otherHue: Hue, side: "left" | "right"): Promise<unknown> {
  return eventually(async () => {
    const find = patchesOf(await page.screenshot({ omitBackground: true }));
    const { pixels, x } = find(hue);
    expect([pixels > 300, find(otherHue).pixels]).toEqual([true, 0]);
    expect((x - WIDTH / 2) * (side === "left" ? -1 : 1)).toBeGreaterThan(25);
  });
}

test("a desk's Art-Net gives a beam its colour and side, through lost graphics, until the rig is removed", async () => {
  const { api } = venue.stage;
  const { socket } = await holdPort();
  let levels = head(90, [255, 0, 0]);
  const desk = setInterval(() => socket.send(artDmx(0, levels), artNetPort, "127.0.0.1"), 50);
  onTestFinished(() => {
    clearInterval(desk);
    socket.close();
  });
  venue.sender.repeat(() => [{ id: 1, at: [0, 0, 12], color: LEDS.blue }]);
  await api.patchProgramme({ view: { camera: FROM_SOUTH } });
  const hanging = { positionCm: { x: 0, y: 0, z: 900 }, aim: { bearingDeg: 0, pitchDeg: -90 } };
  await api.addFixtures({ body: { profile: "Plain moving head", universe: 1, address: 1, ...hanging } });
  const viewport = { width: WIDTH, height: HEIGHT };
  const wall = await venue.open({ viewport }, undefined, "/programme?background=transparent");
  await untilBeam(wall, RED, GREEN, "left");
  await untilStill(wall);
  const underground = await wall.screenshot({ omitBackground: true, clip: { x: 0, y: 175, ...viewport } });
  expect(patchesOf(underground)(RED).pixels).toBe(0);

  levels = head(-90, [0, 255, 0]);
  await wall.evaluate(`{
    const canvas = document.querySelector("canvas");
    const graphics = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => graphics.restoreContext()));
    graphics.loseContext();
  }`);
  await untilBeam(wall, GREEN, RED, "right");

  await api.clearRig();
  await eventually(async () =>
    expect(patchesOf(await wall.screenshot({ omitBackground: true }))(GREEN).pixels).toBe(0),
  );
});
