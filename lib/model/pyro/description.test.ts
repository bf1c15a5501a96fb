import { expect, test } from "vitest";
import { LONGEST_EFFECT_S, MOST_SHOTS, readDescription } from "./description.ts";

test.each([
  ["30s Gold Glittering Gerb", { kind: "gerb", colors: ["gold"], twinkle: "glitter", burnS: 30 }],
  ['4" RED & Sky Blue To Green Peony 120m', { colors: ["red", "skyBlue"], toColor: "green", calibreMm: 101.6 }],
  ["Brocade To Red", { kind: "brocade", colors: ["gold"], toColor: "red", hasTrail: true }],
  ["75mm Silver Peony No Trail 2,5s", { kind: "peony", calibreMm: 75, hasTrail: false, burnS: 2.5 }],
  ["Red Mines with tails 100ft", { kind: "mine", hasTrail: true, heightM: 30.48 }],
  ["３寸红色变绿牡丹２秒", { kind: "peony", colors: ["red"], toColor: "green", burnS: 2 }],
  ["银色瀑布15秒", { kind: "waterfall", colors: ["silver"], burnS: 15 }],
])("%s is read", (text, part) => {
  expect(readDescription(text)).toMatchObject({ shots: [[part]], ignored: [], isKindKnown: true });
});

test("a prefire is a shell's lift from half a second, and otherwise a delay", () => {
  expect(readDescription("Peony 1.5 PFT")).toMatchObject({ prefireS: 1.5, shots: [[{ liftS: 1.5 }]] });
  expect(readDescription("Peony 1.5 PFT 2 LFT 1 DLY")).toMatchObject({ prefireS: 3, shots: [[{ liftS: 2 }]] });
  expect(readDescription("Gerb 0.3 PFT")).toMatchObject({ prefireS: 0.3, shots: [[{ liftS: 0 }]] });
});

test("cakes, chains and repeats have several shots", () => {
  expect(readDescription("red comet 5 times")).toMatchObject({ shotCount: 5, spanS: 2.4, durationS: 4.6 });
  expect(readDescription("3s Red Peony Chain Of 4")).toMatchObject({ shotCount: 4, spanS: 3, durationS: 5 });
  expect(readDescription("1.5s 7 Shot 110 Degrees (a) Gold Comet w/ Red Mine Cake, 1 Row (aaaaaaa/CTO)")).toMatchObject(
    {
      ...{ shotCount: 7, fanDeg: 110, pattern: "fan", ignored: ["(aaaaaaa/CTO)"] },
      shots: [[{ kind: "comet" }, { kind: "mine", colors: ["red"] }]],
    },
  );
});

test("an effect's own duration overrides the text's, and its usual one changes nothing", () => {
  expect(readDescription("30s Gerb", 4).durationS).toBe(4);
  expect(readDescription("red comet 5 times", 10.2).spanS).toBeCloseTo(8);
  expect(readDescription("red comet 5 times", 4.6).spanS).toBeCloseTo(2.4);
});

test("unknown words are named, and never found inside others", () => {
  const read = readDescription("Hundred Tornado 特制 blue");
  expect(read).toMatchObject({ isKindKnown: false, understood: ["blue"], ignored: ["Hundred", "Tornado", "特制"] });
});

test.each([
  "",
  "+ with to &",
  `${"9".repeat(400)} shots 99999s 0mm 1e9m cake`,
  "0 shot 0 rows fan",
  "gerb+".repeat(9999),
])("any text gives a bounded effect (%#)", (text) => {
  const { shots, shotCount, durationS } = readDescription(text);
  expect(shots.flat().length).toBeGreaterThan(0);
  expect(shotCount >= 1 && shotCount <= MOST_SHOTS && durationS > 0 && durationS <= LONGEST_EFFECT_S).toBe(true);
});
