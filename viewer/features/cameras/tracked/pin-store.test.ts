import { signal } from "@preact/signals";
import { afterEach, expect, test, vi } from "vitest";
import { NEW_PIN } from "#contract/limits/pins.ts";
import { convertedPins, slotMapping } from "#model/cameras/pins.ts";
import { PinStore } from "./pin-store.ts";

function pinsFrom(text = null) {
  vi.stubGlobal("localStorage", { getItem: () => text, setItem: (_, value) => (text = value) });
  return new PinStore();
}

afterEach(() => vi.unstubAllGlobals());

test("a pin keeps its attachments through a change of id and a reload, and only one is the inset", () => {
  const pins = pinsFrom();
  for (const id of [0, 1]) {
    pins.add(id);
    pins.change(id, { label: `Lead ${id}`, hasCamera: true, isInset: true });
  }
  expect([pins.move(0, 1), pins.move(0, 65_535)]).toEqual(["taken", undefined]);
  expect(new PinStore().all.value).toEqual([
    { ...NEW_PIN, droneId: 65_535, label: "Lead 0", hasCamera: true },
    { ...NEW_PIN, droneId: 1, label: "Lead 1", hasCamera: true, isInset: true },
  ]);
});

test("bad ids, repeats and a fifty-first pin are refused", () => {
  const pins = pinsFrom();
  for (let id = 0; id < 50; id++) pins.add(id);
  expect([-1, 1.5, 65_536, NaN, 3, 50].map((id) => pins.add(id))).toEqual([...Array(4).fill("badId"), "taken", "full"]);
  expect(pins.all.value).toHaveLength(50);
});

test("what is damaged in storage is left out and reported, and the rest kept", () => {
  const stored = [null, { droneId: 2, positionSpeed: -1, label: 5, hasTrail: true }, { droneId: 2 }, { label: "x" }];
  const pins = pinsFrom(JSON.stringify({ version: 1, pins: stored }));
  expect([pins.all.value, pins.trouble.value]).toEqual([[{ ...NEW_PIN, droneId: 2, hasTrail: true }], "damaged"]);
  expect(pinsFrom("{").trouble.value).toBe("damaged");
});

test("a show's pins stand in for a browser's own and follow its slots, and editing them leaves those alone", () => {
  const own = [11, 7].map((droneId) => ({ ...NEW_PIN, droneId, label: "Mine" }));
  pinsFrom(JSON.stringify({ version: 1, pins: own }));
  const stored = [1, 11].map((droneId) => ({ ...NEW_PIN, droneId }));
  const onStage = signal(convertedPins(stored, slotMapping([{ slot: 1, aircraftId: 11 }]).aircraftOf));
  const pins = new PinStore(signal({ onStage, edit: (edited) => (onStage.value = edited) }));
  pins.change(11, { label: "Lead" });
  expect(pins.all.value).toMatchObject([{ droneId: 11, label: "Lead" }, own[1]]);
  pins.remove(11);
  expect([pins.all.value, new PinStore().all.value]).toEqual([own, own]);
});
