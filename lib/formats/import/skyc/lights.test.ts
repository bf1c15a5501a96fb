import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { detailsOf } from "#kit/import.ts";
import { lightsOf, skycOf, ticks } from "#kit/skyc.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { keysOf } from "#model/curves/keys.ts";
import { readShow } from "../read-show.ts";

const hover = (endS) => ({ version: 1, points: [0, endS].map((timeS) => [timeS, [0, 0, 1], []]) });

async function play(code, ...otherEndsS) {
  const drones = [{ trajectory: hover(10), lights: code && lightsOf(...code) }];
  const file = skycOf([...drones, ...otherEndsS.map((endS) => ({ trajectory: hover(endS) }))]);
  const { show, warnings } = await readShow(await memoryFileSet({ "a.skyc": file }));
  const player = new CurvePlayer(show);
  const colorAt = (timeS) => [...player.sample(timeS).colors.subarray(0, 3)];
  const keys = (curve) => keysOf(show.tracks[0].sections[0], curve).map(({ timeS, value }) => [timeS, value]);
  return { colorAt, redsAt: (...timesS) => timesS.map((timeS) => colorAt(timeS)[0]), keys, warnings, player };
}

const SECOND = ticks(1);
const grey = (value, seconds = 1) => [0x05, value, ...ticks(seconds)];
const fade = (value, seconds = 1) => [0x09, value, ...ticks(seconds)];

test("a drone without lights is white, and one with an empty program is black", async () => {
  expect((await play(undefined)).colorAt(1)).toEqual([255, 255, 255]);
  expect((await play([])).colorAt(1)).toEqual([0, 0, 0]);
});

test.each([
  ["00 stops", [grey(9), 0x00, grey(50)], [9, 9, 9, 9]],
  ["01 does nothing", [0x01, grey(9), 0x01, grey(50)], [9, 50, 50, 50]],
  ["02 keeps the colour", [grey(9), 0x02, SECOND, grey(50)], [9, 9, 50, 50]],
  [
    "03 waits for the clock, unless it is past",
    [grey(9), 0x03, ticks(2), grey(50), 0x03, SECOND, grey(7)],
    [9, 9, 50, 7],
  ],
  ["06 and 07 cut to black and white", [0x07, SECOND, 0x06, SECOND, 0x07, 0], [255, 0, 255, 255]],
  ["0A and 0B fade to black and white", [0x0b, ticks(2), 0x0a, ticks(2)], [64, 191, 191, 64]],
  ["0C runs its body so many times in all", [0x0c, 2, 0x0c, 3, grey(9, 0.5), 0x0d, 0x0d, grey(50)], [9, 9, 9, 50]],
  ["0C 00 loops for ever", [0x0c, 0, grey(9), grey(50), 0x0d, grey(7)], [9, 50, 9, 50]],
  ["0D does nothing outside a loop", [grey(9), 0x0d, grey(50)], [9, 50, 50, 50]],
  ["0E moves the zero of 03", [grey(9), 0x0e, 0x03, ticks(2), grey(50)], [9, 9, 9, 50]],
  ["10 and 11 go to black", [grey(9), 0x10, 1, 2, 3, SECOND, grey(50, 0), 0x11, 1, 2, 3, SECOND], [9, 0, 25, 0]],
  ["12 jumps, and forgets open loops", [0x0c, 0, grey(9), 0x12, 8, 0x0f, 0x0d, grey(50)], [9, 50, 50, 50]],
  ["12 beyond the end stops", [grey(9), 0x12, 99, grey(50)], [9, 9, 9, 9]],
  [
    "13 is passed over, with or without an offset",
    [0x13, 0x01, grey(9), 0x13, 0x10, 0x8f, 0x0f, grey(50)],
    [9, 50, 50, 50],
  ],
  ["14 and 15 take no time", [0x14, 0x0f, grey(9), 0x15, 0x0f, grey(50)], [9, 50, 50, 50]],
])("instruction %s", async (_, code, reds) => {
  expect((await play(code)).redsAt(0.5, 1.5, 2.5, 3.5)).toEqual(reds);
});

test("any run of cuts and fades plays as written, and the new instruction wins at a boundary", async () => {
  const anyChange = fc.record({ isFade: fc.boolean(), value: fc.constantFrom(0, 60, 120), seconds: fc.nat(3) });
  await fc.assert(
    fc.asyncProperty(fc.array(anyChange, { maxLength: 12 }), async (changes) => {
      const { redsAt } = await play(
        changes.map(({ isFade, value, seconds }) => (isFade ? fade : grey)(value, seconds)),
      );
      const written = (timeS) => {
        let [startS, red] = [0, 0];
        for (const { isFade, value, seconds } of changes) {
          if (timeS < startS + seconds) return isFade ? red + ((value - red) * (timeS - startS)) / seconds : value;
          [startS, red] = [startS + seconds, value];
        }
        return red;
      };
      const timesS = Array.from({ length: 21 }, (_, half) => half / 2);
      expect(redsAt(...timesS)).toEqual(timesS.map(written));
    }),
  );
});

test("a channel has keys only where it changes course", async () => {
  const { keys } = await play([
    0x04,
    5,
    0,
    0,
    SECOND,
    0x08,
    5,
    10,
    0,
    SECOND,
    0x08,
    5,
    20,
    0,
    SECOND,
    0x04,
    5,
    20,
    9,
    0,
  ]);
  expect([keys("r").flat(), keys("g").flat(), keys("b").flat()]).toEqual([
    [0, 5],
    [1, 0, 3, 20],
    [0, 0, 3, 9],
  ]);
});

test("lights run 30 s past the longest flight, even a much later drone's, and make the show no longer", async () => {
  const { redsAt, player } = await play([fade(200, 100), grey(7)], ...Array(20).fill(5), 50);
  expect(player.durationS).toBe(50);
  expect(redsAt(25, 50, 200)).toEqual([50, 100, 160]);
});

test.each([
  [[0x10, 1, 2, 3, 0], /remote control/],
  [[0x04, 1, 2], /middle of an instruction/],
])("what cannot be played of %j is a warning", async (code, warning) => {
  const { warnings, redsAt } = await play([grey(9), ...code]);
  expect(detailsOf(warnings)).toEqual([expect.stringMatching(warning)]);
  expect(redsAt(0.5)).toEqual([9]);
});

test.each([
  ["an endless loop that takes no time", [grey(9), 0x0c, 0, 0x07, 0, 0x06, 0, 0x0d], /never advances past 1 s/],
  ["a jump to itself", [0x12, 0], /never advances past 0 s/],
  ["too many steps", [0x0c, 0, 0x0c, 255, 0x0c, 20, 0x0d, 0x0d, 0x02, 1, 0x0d], /2000000 steps/],
  ["an unknown instruction", [0x01, 0x0f], /Drone 1\/lights.json: .*instruction 0xf at byte 1/],
  ["an endless number", [0x02, Array(9).fill(0xff), 1], /number that is too long/],
])("%s is refused", async (_, code, message) => {
  await expect(play(code)).rejects.toThrow(message);
});
