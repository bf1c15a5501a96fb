import { expect, test } from "vitest";
import { AssetCache } from "./asset-cache.ts";

test("an asset is loaded once, tried again if it failed, and freed even if it arrives unwanted", async () => {
  const [loaded, freed, broken] = [[] as string[], [] as string[], new Set(["tower"])];
  const faults = new Map<string, unknown>();
  const cache = new AssetCache({
    async load(id) {
      loaded.push(id);
      if (broken.delete(id)) throw new Error("cut short");
      return id;
    },
    free: (item) => freed.push(item),
    onLoaded() {},
    report: (id, error) => (error ? faults.set(id, error) : faults.delete(id)),
  });
  cache.keepOnly(["stand", "stand", "tower", "gate"]);
  cache.keepOnly(["stand", "tower"]);
  await cache.settled();
  expect([cache.get("stand"), [...faults.keys()], freed]).toEqual(["stand", ["tower"], ["gate"]]);

  cache.keepOnly(["tower"]);
  await cache.settled();
  expect([cache.get("tower"), faults.size, freed]).toEqual(["tower", 0, ["gate", "stand"]]);
  expect(loaded).toEqual(["stand", "tower", "gate", "tower"]);
});
