import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { dayLengthS, formatTimecode, frameLengthS, TIMECODE_RATES, timecodeAt } from "#core/time/timecode.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { labelsFrom, ltcAudio, ltcBits } from "#kit/timecode.ts";
import { LtcDecoder } from "./ltc-decoder.ts";
import { LtcReader } from "./ltc-reader.ts";
import { PullDownDetector } from "./pull-down.ts";

const HZ = 48_000;
const read = (audio, hz = HZ) => new LtcReader(hz).push(audio);
const labelsOf = (readings) => readings.map(({ timeS, rate }) => formatTimecode(timecodeAt(timeS, rate)));

function noiseFrom(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2 ** 30 - 1;
  };
}

/** As through a coupling capacitor. */
function sagging(audio, hz, timeConstantS) {
  let charge = 0;
  return audio.map((sample) => {
    charge += (sample - charge) * (1 - Math.exp(-1 / hz / timeConstantS));
    return (sample - charge) / 2;
  });
}

test("the test's encoder packs a frame as the standard does", () => {
  const bits = ltcBits({ hours: 1, minutes: 0, seconds: 59, frames: 29, rate: 29.97 }).join("");
  const bytes = bits.match(/.{8}/g).map((byte) => Number.parseInt([...byte].reverse().join(""), 2));
  expect(Buffer.from(bytes).toString("hex")).toBe("0906090500000100fcbf");
});

test.each(TIMECODE_RATES)("%s fps is read to within 0.2 ms from any usable signal", (rate) => {
  const framesInDay = Math.round(dayLengthS(rate) / frameLengthS(rate));
  const signals = fc.record({
    // Also over a minute, where drop-frame skips labels, and over midnight.
    frame: fc.oneof(fc.nat(framesInDay), fc.constantFrom(1795, framesInDay - 5)),
    hz: fc.constantFrom(22_050, 32_000, 44_100, 48_000, 96_000),
    block: fc.integer({ min: 1, max: 5000 }),
    gain: fc.constantFrom(0.8, -0.8, 0.1, 0.005, -0.005),
    flaw: fc.constantFrom("none", "sag", "noise", "hum", "offset"),
    userBits: fc.nat(15),
    isReverse: fc.boolean(),
    seed: fc.integer({ min: 1, max: 1e9 }),
  });
  const isRead = ({ frame, hz, block, gain, flaw, userBits, isReverse, seed }) => {
    const clean = ltcAudio(labelsFrom(frame, 12, rate), hz, { userBits });
    if (isReverse) clean.reverse();
    const noise = noiseFrom(seed);
    const added = { noise: () => 0.3 * noise(), hum: (at) => 0.5 * Math.sin((314 * at) / hz), offset: () => 0.25 }[
      flaw
    ];
    const shaped = flaw === "sag" ? sagging(clean, hz, 100e-6) : clean;
    const audio = shaped.map((sample, at) => gain * (sample + (added?.(at) ?? 0)));
    const reader = new LtcReader(hz);
    const readings = [];
    for (let at = 0; at < audio.length; at += block) readings.push(...reader.push(audio.subarray(at, at + block)));

    expect(readings.length).toBeGreaterThanOrEqual(9);
    for (const { timeS, atMs, ...rest } of readings) {
      expect(rest).toEqual({ rate, motion: isReverse ? "winding" : "running" });
      const trueS = frame * frameLengthS(rate) + (isReverse ? 12 * frameLengthS(rate) - atMs / 1000 : atMs / 1000);
      const errorS = Math.abs(timeS - trueS) % dayLengthS(rate);
      expect(Math.min(errorS, dayLengthS(rate) - errorS)).toBeLessThan(0.0002);
    }
  };
  fc.assert(fc.property(signals, isRead), { numRuns: 30, seed: 12 });
});

test("a wrong frame is dropped, and a jump is believed at its second frame", () => {
  const labels = [0, 1, 2, 900, 4, 5, 250, 251, 252].flatMap((frame) => labelsFrom(frame, 1, 25));
  // Each is the time at a frame's end.
  expect(labelsOf(read(ltcAudio(labels, HZ)))).toEqual(["00:00:00:02", "00:00:00:03", "00:00:00:06", "00:00:10:02"]);
});

test("a repeated frame is parked", () => {
  expect(read(ltcAudio(labelsFrom(250, 6, 25, 0), HZ)).at(-1)).toMatchObject({ timeS: 10, motion: "parked" });
});

test.each([
  [1.04, "running"],
  [0.5, "winding"],
  [2, "winding"],
])("at %s times the speed, the labels give the rate and it is %s", (speed, motion) => {
  expect(read(ltcAudio(labelsFrom(20, 12, 24), HZ, { speed })).at(-1)).toMatchObject({ rate: 24, motion });
});

test("noise, music, speech and silence give nothing, and LTC is read after them", () => {
  const noise = noiseFrom(7);
  const tone = (hz, at) => Math.sin((2 * Math.PI * hz * at) / HZ);
  const sounds = [
    () => noise(),
    (at) => (tone(440, at) + tone(1000, at) + tone(2000, at) * tone(3, at)) / 3,
    (at) => Math.sign(tone(tone(12, at) > 0 ? 1000 : 2000, at)),
    (at) => Math.exp(-(at % 400) / 90) * (tone(700, at % 400) + tone(1200, at % 400)) * tone(2, at) + noise() / 50,
    () => 0,
    () => Number.NaN,
  ];
  const reader = new LtcReader(HZ);
  for (const sound of sounds) expect(reader.push(Float32Array.from({ length: HZ }, (_, at) => sound(at)))).toEqual([]);
  expect(reader.push(ltcAudio(labelsFrom(0, 6, 25), HZ)).length).toBeGreaterThanOrEqual(3);
});

test.each([
  [30, 1000 / 1001, true],
  [30, 1, false],
  [29.97, 1, false],
])("%s fps at a speed of %s is pulled down: %s", (rate, speed, isPulledDown) => {
  const detector = new PullDownDetector();
  for (let s = 0; s < 40; s++) detector.hear({ timeS: 3600 + s * speed, rate, motion: "running", atMs: s * 1000 });
  expect(detector.isPulledDown).toBe(isPulledDown);
});

describeWithCorpus("real LTC", () => {
  test.each([
    ["timecode.raw", 22_050, 0, 25],
    ["GENERATED-2997-drop-frame.wav", HZ, 44, 29.97],
    ["GENERATED-24-reverse.wav", HZ, 44, 24],
  ])("%s gives every frame that libltc reads, in its place", (name, hz, headerBytes, rate) => {
    const audio = Float32Array.from(readFileSync(corpusPath(`ltc/${name}`)).subarray(headerBytes), (x) => x / 128 - 1);
    const expected = JSON.parse(readFileSync(corpusPath(`ltc/${name}.expected.json`), "utf8")).frames;
    const frames = new LtcDecoder(hz).push(audio);
    expect(frames.map(({ label }) => formatTimecode({ ...label, rate }))).toEqual(expected.map(({ label }) => label));
    for (const [index, { firstSample, lastSample, reverse = false }] of expected.entries()) {
      const { startSample, endSample, isReverse } = frames[index];
      expect(isReverse).toBe(reverse);
      expect(Math.max(Math.abs(startSample - firstSample), Math.abs(endSample - lastSample))).toBeLessThan(hz / 2000);
    }
    expect(read(audio, hz).map((reading) => reading.rate)).toEqual(expected.slice(1).map(() => rate));
  });
});
