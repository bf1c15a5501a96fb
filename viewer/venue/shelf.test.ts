import { expect, test } from "vitest";
import { Shelf } from "./shelf.ts";

test("an asset is loaded once, tried again if it failed, and freed even if it arrives unwanted", async () => {
  const [loaded, freed, broken] = [[] as string[], [] as string[], new Set(["tower"])];
  const faults = new Map<string, unknown>();
  const shelf = new Shelf({
    async load(id) {
      loaded.push(id);
      if (broken.delete(id)) throw new Error("cut short");
      return id;
    },
    free: (item) => freed.push(item),
    onLoaded() {},
    report: (id, error) => (error ? faults.set(id, error) : faults.delete(id)),
  });
  shelf.keepOnly(["stand", "stand", "tower", "gate"]);
  shelf.keepOnly(["stand", "tower"]);
  await shelf.settled();
  expect([shelf.get("stand"), [...faults.keys()], freed]).toEqual(["stand", ["tower"], ["gate"]]);

  shelf.keepOnly(["tower"]);
  await shelf.settled();
  expect([shelf.get("tower"), faults.size, freed]).toEqual(["tower", 0, ["gate", "stand"]]);
  expect(loaded).toEqual(["stand", "tower", "gate", "tower"]);
});
