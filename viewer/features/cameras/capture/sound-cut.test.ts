import fc from "fast-check";
import { expect, test } from "vitest";
import { cutSound } from "./sound-cut.ts";

test("a cut holds the file's samples at their own times, and silence before and after them", async () => {
  const rateHz = 10;
  const lengths = fc.array(fc.integer({ min: 1, max: 9 }));
  await fc.assert(
    fc.asyncProperty(lengths, fc.integer({ min: -50, max: 50 }), fc.nat(80), async (lengths, from, sampleCount) => {
      async function* pieces() {
        let at = 0;
        for (const length of lengths) {
          yield { timeS: at / rateHz, channels: [Float32Array.from({ length }, (_, index) => at + index + 1)] };
          at += length;
        }
      }
      const heard: number[] = [];
      for await (const [samples] of cutSound(pieces(), { fromS: from / rateHz, sampleCount, rateHz, channelCount: 1 }))
        heard.push(...samples);
      const total = lengths.reduce((sum, length) => sum + length, 0);
      const sampleAt = (at: number) => (at >= 0 && at < total ? at + 1 : 0);
      expect(heard).toEqual(Array.from({ length: sampleCount }, (_, index) => sampleAt(from + index)));
    }),
  );
});
