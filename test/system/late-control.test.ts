import { rm } from "node:fs/promises";
import { PNG } from "pngjs";
import { afterEach, expect, test } from "vitest";
import { Api, connect } from "#client/index.ts";
import { keysFrom } from "#kit/curves.ts";
import { useServices } from "#kit/fixtures.ts";
import { freePort } from "#kit/ports.ts";
import { until } from "#kit/until.ts";

async function serveGateway(...flags: string[]): Promise<string> {
  const port = await freePort();
  serve("viewer-gateway", "--port", `${port}`, ...flags);
  await until("the gateway", async () => (await fetch(`http://127.0.0.1:${port}/healthz`)).ok);
  return `http://127.0.0.1:${port}`;
}

const { run, programs, dataDir } = await useServices();
const serve = (name: string, ...flags: string[]) => run(name, { flags });

afterEach(async () => {
  await Promise.all(Object.values(programs).map((program) => program.stop()));
  await rm(dataDir, { recursive: true, force: true });
});

test("on loopback, a script needs neither a token nor the control service", async () => {
  serve("state");
  const stage = await connect(await serveGateway());
  await until("state", () => stage.getAnchor());
  expect(await stage.setAnchor({ latitude: 47, longitude: 8, altitudeM: 400 })).toMatchObject({ isSet: true });
  stage.close();
});

test("without control, a check with a drop zone is whole if there is no terrain, and incomplete if there is", async () => {
  const api = new Api(await serveGateway());
  for (const name of ["state", "sequencer"]) serve(name);
  let control = serve("control");
  const curves = { x: keysFrom([0, 0], [4, 100]), y: keysFrom([0, 0]), z: keysFrom([0, 2000]) };
  const hover = { name: "Hover", tracks: [{ sections: [{ droneId: 1, curves }] }] };
  const { id } = await until("the sequencer", () => api.createShow(hover));
  await until("control", () => api.getVenue());
  await api.findDropZone(id, { windMps: 1 });
  await control.stop();
  expect((await api.checkShow(id)).verdict).toBe("passed");

  control = serve("control");
  await until("control", () => api.getVenue());
  const flat = PNG.sync.write(new PNG({ width: 2, height: 2 }));
  const { id: assetId } = await api.addAsset(flat, { kind: "heightMap", filename: "flat.png" });
  await api.patchVenue({ terrain: { assetId, widthM: 10, lowM: 0, highM: 1 } });
  await control.stop();
  const unchecked = [{ code: "terrainUnavailable" }];
  expect(await api.checkShow(id)).toMatchObject({ verdict: "incomplete", unchecked });
  await expect(api.findDropZone(id, { windMps: 1 })).rejects.toMatchObject({ status: 503 });
});

test("control makes the first token when only a gateway was told to require sign-in", async () => {
  const control = serve("control");
  const url = await serveGateway("--require-auth");
  const [, token] = await control.printed(/#token=(sws_\S+)/);
  expect(await until("sign-in", () => new Api(url, { token }).getSession())).toMatchObject({ role: "admin" });
});
