import { keyRangeOf } from "#model/curves/pack-block.ts";
import type { CurveShow, Section } from "#model/curves/section-pack.ts";
import { pyroAfter } from "#model/pyro/effects.ts";
import type { Manifest } from "./manifest.ts";
import type { ShowFolder } from "./show-folder.ts";

/** Writes the effects as an edit leaves them: they go and come back with their drone, and no new drone inherits them. */
export async function followDrones(
  { staging }: ShowFolder,
  before: CurveShow,
  after: CurveShow,
): Promise<Pick<Manifest, "staging">> {
  if (staging.revisionOf("pyro") === 0) return {};
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)];
  // Damaged effects must not bar an edit of the flight.
  const pyro = gone.size + come.size > 0 ? await staging.read("pyro").catch(() => undefined) : undefined;
  if (!pyro?.effects.some(({ droneId }) => gone.has(droneId) || come.has(droneId))) return {};
  return staging.write({ pyro: pyroAfter(pyro, gone, come) });
}

/** The fingerprints of the drones that `other` lacks, by id. */
function onlyIn(show: CurveShow, other: CurveShow): Map<number | null, string> {
  const sectionsOf = ({ tracks }: CurveShow): Section[] => tracks.flatMap(({ sections }) => sections);
  const shared = new Set(sectionsOf(other).map(({ droneId }) => droneId));
  const own = sectionsOf(show).filter(({ droneId }) => !shared.has(droneId));
  return new Map(own.map((section) => [section.droneId, fingerprintOf(section)]));
}

function fingerprintOf(section: Section): string {
  const { timesS, values } = section.pack;
  const [start, end] = keyRangeOf(section);
  let sum = 0;
  for (let key = start; key < end; key++) sum += (key - start + 1) * (Math.PI * timesS[key] + values[key]);
  return `${end - start} ${sum}`;
}
