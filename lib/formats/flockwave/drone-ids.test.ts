import { expect, test } from "vitest";
import { DroneIds } from "./drone-ids.ts";

const [A, B] = [
  { address: "a:1", idOffset: 0 },
  { address: "b:1", idOffset: 100 },
];

test("an id is the name's last number plus the offset, or else the highest that is free", () => {
  const ids = new DroneIds([], (id) => id === 9 || id === 65_534);
  const [a, b] = ids.configure([A, B]);
  const names = ["00", "net-a:7", "net-b:7", "9", "lead", "70000", "103", "net-a:7"];
  expect(names.map((name) => ids.idOf(a, name))).toEqual([0, 7, 65_535, 65_533, 65_532, 65_531, 103, 7]);
  expect(["07", "03"].map((name) => ids.idOf(b, name))).toEqual([107, 65_530]);
});

test("ids outlast a restart and a change of address, but not of the offset", () => {
  const first = new DroneIds([], () => false);
  const [a] = first.configure([A]);
  for (const name of ["x7", "y7"]) first.idOf(a, name);
  const second = new DroneIds(structuredClone(first.servers), () => false);
  const [moved] = second.configure([{ ...A, address: "c:1" }]);
  expect(["y7", "z7", "x7"].map((name) => second.idOf(moved, name))).toEqual([65_535, 65_534, 7]);
  expect(second.idOf(second.configure([{ address: "c:1", idOffset: 10 }])[0], "y7")).toBe(17);
});

test("giving way to a MAVLink drone is told once, whichever came first", () => {
  const [taken, told] = [new Set([7]), []];
  const ids = new DroneIds([], (id) => taken.has(id));
  const [a] = ids.configure([A]);
  const hear = () => ["07", "08", "lead"].map((name) => ids.idOf(a, name, (id) => told.push([name, id])));
  hear();
  taken.add(8);
  hear();
  expect(told).toEqual([
    ["07", 65_535],
    ["08", 65_533],
  ]);
});

test("a drone gives way to a MAVLink drone for good, and none gets an id when all are taken", () => {
  let isTaken = (_: number) => false;
  const ids = new DroneIds([], (id) => isTaken(id));
  const [a] = ids.configure([A]);
  const steps = [() => false, (id) => id === 7, () => false, () => true].map((step) => {
    isTaken = step;
    return ids.idOf(a, "07");
  });
  expect(steps).toEqual([7, 65_535, 65_535, undefined]);
});

test.each(["a:1", "localhost:1"])(
  "two ingests that met a fleet in different orders agree, one reading %s",
  (address) => {
    const [earlier, later] = [new DroneIds([], () => false), new DroneIds([], () => false)];
    const [[a], [b]] = [earlier.configure([A]), later.configure([{ ...A, address }])];
    const names = ["x7", "y7", "lead", "tail"];
    const wanted = names.map((name) => earlier.idOf(a, name));
    for (const name of ["spare", ...names.toReversed()]) later.idOf(b, name);
    expect(earlier.adopt(later.servers, false)).toBe(false);
    expect(later.adopt(earlier.servers, true)).toBe(true);
    expect(names.map((name) => later.idOf(b, name))).toEqual(wanted);
    expect(wanted).not.toContain(later.idOf(b, "spare"));
    earlier.adopt(later.servers, false);
    expect(a.ids).toEqual(b.ids);
    expect(later.adopt(earlier.servers, true)).toBe(false);
  },
);
