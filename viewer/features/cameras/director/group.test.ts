import { expect, test } from "vitest";
import { subjectOfGroup } from "./group.ts";
import { createSubject } from "./motion/situation.ts";

/** A square wall of lit drones a metre apart, from x = 0 and y = 10. */
function wall(side: number) {
  const count = side * side;
  const positionsM = new Float32Array(count * 3);
  for (let at = 0; at < count; at++) positionsM.set([at % side, 10 + Math.floor(at / side), 0], at * 3);
  return { count, positionsM, colors: new Uint8Array(count * 4).fill(255) };
}

function framed(group: Parameters<typeof subjectOfGroup>[0]) {
  const subject = createSubject();
  return subjectOfGroup(group, subject) ? [...subject.positionM, ...subject.extentM] : undefined;
}

test("strays, dark drones and drones with no position are left out", () => {
  const group = wall(11);
  group.positionsM.set([900, 0, 0, 5, 15, -300, Number.NaN, 0, 0], 3 * 3);
  group.colors.fill(0, 77 * 4);
  expect(framed(group)).toEqual([5, 13, 0, 5, 3, 0]);
});

test("of four drones, one far away is left out, and one on a flight of its own is not", () => {
  const withFourthAt = (eastM: number) => {
    const group = wall(2);
    group.positionsM[9] = eastM;
    return framed(group)?.[3];
  };
  expect([withFourthAt(2000), withFourthAt(200)]).toEqual([0.5, 100]);
});

test("a dark swarm is framed whole, a selection alone, and nothing not at all", () => {
  expect(framed({ ...wall(11), colors: new Uint8Array(121 * 4) })).toEqual([5, 15, 0, 5, 5, 0]);
  expect(framed({ ...wall(11), members: [0, 24], count: 2 })).toEqual([1, 11, 0, 1, 1, 0]);
  expect(framed({ ...wall(11), count: 0 })).toBeUndefined();
});

test("a grid of 65,536 is framed to within 2% from a few hundred of them", () => {
  let asked = 0;
  const everyDrone = new Proxy<number[]>([], {
    get(_, index) {
      asked++;
      return Number(index);
    },
  });
  const box = framed({ ...wall(256), members: everyDrone });
  expect(asked).toBeLessThanOrEqual(1024);
  for (const [at, trueM] of [127.5, 137.5, 0, 127.5, 127.5, 0].entries()) {
    expect(Math.abs((box?.[at] ?? Infinity) - trueM)).toBeLessThan(2.5);
  }
});
