import { once } from "node:events";
import { createServer } from "node:http";
import { NodeIO } from "@gltf-transform/core";
import type { Page } from "playwright-core";
import { SphereGeometry } from "three";
import { expect, onTestFinished, test } from "vitest";
import { HUES, type Hue, photographStage } from "#kit/browser.ts";
import { glbOf, pngOf } from "#kit/gltf.ts";
import { zipOf } from "#kit/import.ts";
import { markerDocument } from "#kit/scenery.ts";
import { enterWorkspace } from "./console.ts";
import { eventually, LEDS, useVenue } from "./venue.ts";

const venue = useVenue();
const MAGENTA: Hue = (r, g, b) => r > 150 && g < 90 && b > 150;

async function choose(page: Page, button: string, name: string, bytes: Uint8Array): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).click();
  await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
}

function untilCentredOn(page: Page, scenery: Hue, drone: Hue): Promise<unknown> {
  return eventually(async () => {
    const [a, b] = [scenery, drone].map(await photographStage(page));
    expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeLessThan(8);
  });
}

test("an admin dresses the venue, and each part stands where the drones say it should", async () => {
  const { api } = venue.stage;
  venue.sender.repeat(
    () => [
      { id: 1, at: [20, 10, 0.5], color: LEDS.blue },
      { id: 2, at: [10, -20, 0.5], color: LEDS.red },
      { id: 3, at: [-20, 20, 0.5], color: LEDS.dark },
    ],
    { rateHz: 10 },
  );
  const silent = createServer(() => {});
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void silent.close().closeAllConnections());
  const url = `http://127.0.0.1:${silent.address().port}/tileset.json`;
  const page = await venue.open({ viewport: { width: 820, height: 560 } }, /404|tileset\.json|timedOut/);
  await enterWorkspace(page, "Site");
  // It times out while the rest is arranged.
  await page.getByRole("tab", { name: "Tiles" }).click();
  await page.getByLabel("Or the address of a tileset.json").fill(url);
  await page.getByRole("button", { name: "Apply" }).click();
  await page.getByRole("progressbar", { name: "Loading 3D Tiles" }).waitFor();
  await page.getByRole("tab", { name: "Models" }).click();
  await page.keyboard.press("2");

  // 20 m north and 10 m east. It is green by its texture alone, and fine enough for its tree to need the worker.
  const dome = new SphereGeometry(2, 80, 80).scale(1, 0.1, 1).translate(10, 0, -20);
  const model = await glbOf([{ geometry: dome, glow: [1, 1, 1], glowTexture: pngOf(2, 2, () => [0, 255, 0]) }]);
  await choose(page, "Add a model…", "dome.glb", model);
  await untilCentredOn(page, HUES.green, HUES.blue);
  await page.getByLabel("Bearing").fill("270");
  await api.patchVenue({ models: [{ ...(await api.getVenue()).models[0], scale: 1.01 }] });
  await eventually(async () => expect(await page.getByLabel("Scale").inputValue()).toBe("1.01"));
  await page.getByRole("button", { name: "Apply" }).click();
  await untilCentredOn(page, HUES.green, HUES.red);
  expect((await api.getVenue()).models).toMatchObject([{ name: "dome", bearingDeg: 270, scale: 1.01 }]);

  await page.getByRole("tab", { name: "Places" }).click();
  await page.getByRole("button", { name: "Add by a click" }).first().click();
  await page.getByText("Click the place on the stage.").waitFor();
  await page.locator('canvas[style*="crosshair"]').waitFor();
  await eventually(async () => {
    const [before, after] = [(await photographStage(page))(HUES.green), (await photographStage(page))(HUES.green)];
    expect(Math.hypot(before.x - after.x, before.y - after.y)).toBeLessThan(0.5);
    await page.mouse.click(after.x, after.y);
  });
  await page.locator(".place-labels").getByText("Point 1").waitFor();
  expect((await api.getVenue()).points[0].positionCm.z).toBe(20);

  // A pixel is 2 m, and the patch lies around the blue drone, whose colour must stay true by day.
  const plan = pngOf(40, 30, (x, y) =>
    Math.abs(x - 24.5) < 2 && Math.abs(y - 4.5) < 2 ? [255, 0, 255] : [170, 170, 170],
  );
  await page.getByRole("button", { name: "Day" }).click();
  await page.getByRole("tab", { name: "Ground" }).click();
  await choose(page, "Add an image…", "plan.png", plan);
  await page.getByRole("textbox", { name: "Width" }).fill("80");
  await page.getByRole("textbox", { name: "Width" }).press("Enter");
  await untilCentredOn(page, MAGENTA, HUES.blue);

  await choose(
    page,
    "Add a height map…",
    "hill.png",
    pngOf(4, 4, () => [255, 255, 255]),
  );
  await page.getByRole("button", { name: "Bring it to 0 m" }).click();
  await eventually(async () => expect((await api.getVenue()).terrain).toMatchObject({ lowM: -100, highM: 0 }));
  await untilCentredOn(page, MAGENTA, HUES.blue);

  await page.getByRole("alert").getByText("Its server did not answer for 10 s. Check the address").waitFor();
  await api.patchVenue({ tileset: null });
  await page.getByRole("alert").waitFor({ state: "detached" });

  const lost = await api.addAsset(await glbOf([{ geometry: new SphereGeometry() }]), {
    kind: "model",
    filename: "<b>gate.glb",
  });
  await page.route(api.assetUrl(lost), (route) => route.fulfill({ status: 404 }));
  await api.patchVenue({ models: [...(await api.getVenue()).models, { name: "Gate", assetId: lost.id }] });
  expect(await page.getByRole("alert").innerText()).toMatch(/<b>gate\.glb\s+Its file.* is missing/);
  await page.evaluate(`new Promise((restored) => {
    const canvas = document.querySelector("canvas.stage");
    const graphics = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => graphics.restoreContext()));
    canvas.addEventListener("webglcontextrestored", () => restored());
    graphics.loseContext();
  })`);
  await untilCentredOn(page, HUES.green, HUES.red);
  await untilCentredOn(page, MAGENTA, HUES.blue);

  await page.getByRole("tab", { name: "Models" }).click();
  await page.getByRole("button", { name: "Gate" }).click();
  await page.getByRole("button", { name: "Remove" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await page.getByRole("tab", { name: "Files" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await eventually(async () => expect((await api.getVenue()).assets).toHaveLength(3));

  const { json, resources } = await new NodeIO().writeJSON(markerDocument([[0, 0, 0]], 1, plan));
  const { "paint.png": _lost, ...kept } = resources;
  await page.getByRole("tab", { name: "Models" }).click();
  await choose(page, "Add a model…", "bare.zip", await zipOf({ "bare.gltf": JSON.stringify(json), ...kept }));
  await page.getByRole("tabpanel", { name: "Models" }).getByText("textures that it lacks: paint.png").waitFor();

  const photo = await api.addAsset(
    pngOf(2, 2, () => [255, 255, 0]),
    { kind: "image" },
  );
  const backdrop = { assetId: photo.id, bearingDeg: 120, tiltDeg: 30, widthDeg: 20 };
  await api.patchVenue({ seats: [{ name: "Quay", positionCm: { x: -5000, y: 0, z: 160 }, backdrop }] });
  await page.getByRole("tab", { name: "Places" }).click();
  await page.getByRole("button", { name: "View from this seat" }).click();
  const yellow: Hue = (r, g, b) => r > 200 && g > 200 && b < 50;
  await eventually(async () => expect((await photographStage(page))(yellow).pixels).toBeGreaterThan(5000));
});
