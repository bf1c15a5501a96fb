import { expect, test } from "vitest";
import { NO_PYRO, numbered, UNKNOWN_EFFECT, withEffects } from "#model/pyro/effects.ts";
import { packedStaging, stagingLines, stagingOfLines, unpackedStaging } from "./staging-text.ts";

const given = Array.from({ length: 1200 }, (_, timeS) => ({
  ...UNKNOWN_EFFECT,
  droneId: 1,
  timeS,
  description: "红\n]",
}));
const staging = { pyro: withEffects(NO_PYRO, numbered(NO_PYRO, given, true)), cameras: { cameras: [], cuts: [] } };

test("staging is written in short pieces and read back whole, and one that lacks a piece is refused", async () => {
  const lines = [...stagingLines(staging, 0)];
  expect(
    JSON.parse(Buffer.concat(lines).toString())
      .slice(1)
      .map(({ length }) => length),
  ).toEqual([500, 500, 200]);
  expect(await unpackedStaging(await packedStaging(staging))).toEqual(staging);
  await expect(stagingOfLines(Buffer.concat(lines.slice(0, 2)), 0)).rejects.toThrow("cut short");
});
