import { expect, test } from "vitest";
import { SettingsStore } from "./store.ts";

function storageWith(text: string | null) {
  const storage = {
    getItem: () => text,
    setItem(_: string, value: string) {
      text = value;
    },
  };
  return () => storage;
}

test("a choice is kept, and the language follows the browser until it is chosen", () => {
  const storage = storageWith(null);
  new SettingsStore(storage, "en-GB").change({ smoothing: 0 });
  const store = new SettingsStore(storage, "zh-CN");
  expect(store.current.value).toEqual({
    droneScale: 50,
    swarmShape: "points",
    smoothing: 0,
    hideAfterS: null,
    showUnlit: true,
    showLost: true,
    playMusic: false,
    soundAlarms: false,
    showGhosts: true,
    showFences: true,
    colorBy: "led",
    language: "zh",
  });
  expect(store.trouble.value).toBeUndefined();
});

test("a bad stored value is reported, and costs none of the good ones", () => {
  const store = new SettingsStore(storageWith('{"version":1,"smoothing":7,"hideAfterS":30}'), "en");
  expect(store.current.value).toMatchObject({ smoothing: null, hideAfterS: 30 });
  expect(store.trouble.value).toBe("damaged");
});

test.each(["{", "null", "[]", '{"version":2,"smoothing":0}'])(
  "stored text %s is reported and left as it is",
  (text) => {
    const storage = storageWith(text);
    const store = new SettingsStore(storage, "en");
    expect([store.trouble.value, store.current.value.smoothing, storage().getItem()]).toEqual(["damaged", null, text]);
  },
);

test("settings still apply in a browser that forbids storage", () => {
  const store = new SettingsStore(() => {
    throw new Error("Access is denied");
  }, "en");
  store.change({ droneScale: 100 });
  expect([store.current.value.droneScale, store.trouble.value]).toEqual([100, "unsaved"]);
});
