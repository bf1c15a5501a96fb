import { afterEach, expect, test, vi } from "vitest";
import { SettingsStore } from "./store.ts";

function storeText(text: string | null) {
  vi.stubGlobal("navigator", { language: "en-GB" });
  vi.stubGlobal("localStorage", { getItem: () => text, setItem: (_: string, value: string) => (text = value) });
}

afterEach(() => vi.unstubAllGlobals());

test("a choice is kept, and the language follows the browser until it is chosen", () => {
  storeText(null);
  new SettingsStore().change({ smoothing: 0 });
  vi.stubGlobal("navigator", { language: "zh-CN" });
  const store = new SettingsStore();
  expect(store.current.value).toEqual({
    droneScale: 50,
    swarmShape: "points",
    smoothing: 0,
    hideAfterS: null,
    showUnlit: true,
    showLost: true,
    playMusic: false,
    quality: "auto",
    soundAlarms: false,
    showGhosts: true,
    showPyro: true,
    showFences: true,
    showRig: true,
    showRigSet: true,
    colorBy: "led",
    language: "zh",
  });
  expect(store.trouble.value).toBeUndefined();
});

test("a bad stored value is reported, and costs none of the good ones", () => {
  storeText('{"version":1,"smoothing":7,"hideAfterS":30}');
  const store = new SettingsStore();
  expect(store.current.value).toMatchObject({ smoothing: null, hideAfterS: 30 });
  expect(store.trouble.value).toBe("damaged");
});

test.each(["{", "null", "[]", '{"version":2,"smoothing":0}'])(
  "stored text %s is reported and left as it is",
  (text) => {
    storeText(text);
    const store = new SettingsStore();
    expect([store.trouble.value, store.current.value.smoothing, localStorage.getItem("")]).toEqual([
      "damaged",
      null,
      text,
    ]);
  },
);

test("settings still apply in a browser that forbids storage", () => {
  storeText(null);
  vi.stubGlobal("localStorage", undefined);
  const store = new SettingsStore();
  store.change({ droneScale: 100 });
  expect([store.current.value.droneScale, store.trouble.value]).toEqual([100, "unsaved"]);
});
