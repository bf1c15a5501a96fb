import { seededRandom } from "#engines/demo/bench-show.ts";
import { fitFleet } from "#engines/registration/fit-fleet.ts";
import { turned, type Vector } from "#engines/registration/points.ts";
import { atMost, type Section } from "./report.ts";

const SLOTS = 10_000;
const TARGET_S = 2;
const TURN_DEG = 123.4;

const LAYOUTS: Record<string, (row: number, columns: number, random: () => number) => Vector> = {
  "a square grid": (row, columns) => [Math.floor(row / columns) * 200, (row % columns) * 200],
  "a scatter": (row, columns, random) => [
    (Math.floor(row / columns) + random() * 0.7) * 400,
    ((row % columns) + random() * 0.7) * 400,
  ],
};

/** Of the aircraft, 3% are missing and 2% stand elsewhere; all have up to 25 cm of noise on each axis. */
function timed(count: number, layout: (typeof LAYOUTS)[string]): { tookS: number; wrong: number } {
  const random = seededRandom(1);
  const slots = Array.from({ length: count }, (_, row) => layout(row, Math.sqrt(count), random));
  const rows = [...slots.keys()].filter(() => random() > 0.03);
  const isMisplaced = rows.map(() => random() < 0.02);
  const fleet = rows.flatMap((row, at) => {
    const point: Vector = isMisplaced[at] ? [-1000 - random() * 3000, random() * 9000] : slots[row];
    return [...turned(point, (TURN_DEG * Math.PI) / 180).map((cm) => cm + 7000 + (random() - 0.5) * 50), 0];
  });
  const startMs = performance.now();
  const result = fitFleet({
    slotsCm: Float32Array.from(slots.flatMap((point) => [...point, 0])),
    slotHeadingsDeg: new Float32Array(count),
    fleetCm: Float32Array.from(fleet),
    fleetHeadingsDeg: new Float32Array(rows.length).fill(TURN_DEG),
  });
  const tookS = (performance.now() - startMs) / 1000;
  const slotRows = result.kind === "fitted" ? result.fit.slotRows : [];
  return { tookS, wrong: rows.filter((row, at) => slotRows[at] !== (isMisplaced[at] ? -1 : row)).length };
}

export async function* fitSpeed(): AsyncGenerator<Section> {
  for (const [title, layout] of Object.entries(LAYOUTS)) {
    const { tookS, wrong } = timed(SLOTS, layout);
    yield {
      title: `Fitting ${SLOTS.toLocaleString("en")} slots in ${title} to the fleet`,
      figures: [
        atMost("time", tookS, TARGET_S, " s"),
        atMost("a slot's cost, against a quarter of the slots", tookS / timed(SLOTS / 4, layout).tookS / 4, 2, "×"),
        atMost("aircraft matched wrongly", wrong, 0, ""),
      ],
    };
  }
}
