import { expect, test } from "vitest";
import { rankUnusual } from "./rank-unusual.ts";

function rank(count, troubleOf, limit = 9) {
  const drones = Array.from({ length: count }, (_, id) => {
    const { landingS = 600, reasons = {}, ...trouble } = troubleOf(id) ?? {};
    const flights = [{ takeOffS: 10, landingS, belowPlanM: Number.NaN, reasons }];
    return { id, flights, dropouts: [], dropoutCount: trouble.dropouts?.length ?? 0, said: [], ...trouble };
  });
  return rankUnusual({ drones, untilS: 700 }, [], limit);
}

const idsOf = ({ drones }) => drones.map(({ id }) => id);

test("a fleet that is all off its plan is one entry, and only one that is much further off is a suspect", () => {
  const found = rank(10_000, (id) => ({
    stray: { fromS: id / 50, worstM: id === 317 ? 40 : 3 + (id % 7) / 7, limitM: 2 },
  }));
  expect(found.fleetWide).toMatchObject([{ kind: "strayed", timeS: 0, droneCount: 10_000, droneIds: "0-9999" }]);
  expect(idsOf(found)).toEqual([317]);
});

test("those that drop out together are one entry, which does not hide a drone's own dropout", () => {
  const own = [100, 400].map((fromS) => ({ fromS, toS: fromS + 2 }));
  const found = rank(1000, (id) => id < 50 && { dropouts: [{ fromS: 200, toS: 204 }, ...(id === 7 ? own : [])] });
  expect(found.fleetWide).toMatchObject([{ droneCount: 50, timeS: 200 }]);
  expect(found.drones).toMatchObject([
    { id: 7, firstSign: { code: "droppedOutOften", timeS: 100, params: { count: 2 } } },
  ]);
});

test("without a plan a staggered landing is not early, and one in mid-show is", () => {
  expect(idsOf(rank(200, (id) => ({ landingS: id === 5 ? 200 : 560 + id / 2 })))).toEqual([5]);
});

test("a low battery comes before those that it came close to, and a crash before both", () => {
  const close = { tooClose: { fromS: 50, otherId: 9, distanceM: 1 }, dropouts: [{ fromS: 5, toS: 7 }] };
  const found = rank(
    20,
    (id) => ({ 1: close, 9: { reasons: { batteryLow: 40 } }, 12: { reasons: { crashed: 90 } } })[id],
    2,
  );
  expect([idsOf(found), found.leftOut]).toEqual([[12, 9], 1]);
});
