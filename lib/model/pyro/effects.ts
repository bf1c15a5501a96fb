// A show's effects as a whole: how they follow its drones and its versions.

import type { EffectFields, PyroEffect, StoredEffect, StoredPyro } from "#contract/api/pyro-schemas.ts";
import { PYRO_LIMITS } from "#contract/limits/pyro-limits.ts";
import { stagingMessages } from "#contract/messages/staging.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Conversion } from "../shows/conversion.ts";
import { movePolygon, movesNothing } from "../shows/placement.ts";

type Fingerprints = ReadonlyMap<number | null, string>;

export const NO_PYRO: StoredPyro = { effects: [], lastId: 0 };

export const UNKNOWN_EFFECT: Omit<EffectFields, "timeS"> = {
  ...{ droneId: null, positionCm: null, durationS: null, description: null },
  ...{ yawDeg: null, pitchDeg: null, prefireS: null, channel: null },
};

function byTime(a: PyroEffect, b: PyroEffect): number {
  return a.timeS - b.timeS || a.id - b.id;
}

/** Gives each an id that the show has never used. */
export function numbered({ effects, lastId }: StoredPyro, added: EffectFields[], isFromFile: boolean): PyroEffect[] {
  const highestId = effects.reduce((highest, { id }) => Math.max(highest, id), lastId);
  return added.map((fields, index) => ({ ...fields, id: highestId + index + 1, isFromFile }));
}

/** Throws a 409 past the limit. */
export function withEffects({ effects, lastId }: StoredPyro, added: PyroEffect[]): StoredPyro {
  const most = PYRO_LIMITS.effects;
  if (effects.length + added.length > most) throw new RequestFailure(409, stagingMessages.tooManyEffects({ most }));
  const highestId = added.reduce((highest, { id }) => Math.max(highest, id), lastId);
  return { effects: effects.concat(added).sort(byTime), lastId: highestId };
}

/** Those of a deleted drone stay stored, so that undoing the deletion brings them back. */
export function presentEffects({ effects }: StoredPyro, droneIds: ReadonlySet<number>): PyroEffect[] {
  return effects
    .filter(({ droneId, deletedWith }) => !deletedWith && (droneId === null || droneIds.has(droneId)))
    .sort(byTime);
}

/**
 * Puts away the effects of the drones that have gone, and brings back those of a drone that has come with the keys
 * that it went with. Both give the fingerprint of each drone's keys by its id.
 */
export function pyroAfter(pyro: StoredPyro, gone: Fingerprints, come: Fingerprints): StoredPyro {
  const effects = pyro.effects.map((effect): StoredEffect => {
    const { deletedWith, ...present } = effect;
    if (deletedWith) return come.get(effect.droneId) === deletedWith ? present : effect;
    return gone.has(effect.droneId) ? { ...effect, deletedWith: gone.get(effect.droneId) } : effect;
  });
  return { ...pyro, effects };
}

export function convertedPyro({ effects, lastId }: StoredPyro, { droneIdOf, timeOf, motion }: Conversion): StoredPyro {
  const converted = effects.flatMap((effect) => {
    const droneId = effect.droneId === null ? null : droneIdOf(effect.droneId);
    const timeS = timeOf(effect.timeS);
    if (droneId === undefined || timeS === undefined) return [];
    const { positionCm, yawDeg } = effect;
    if (!positionCm || movesNothing(motion)) return { ...effect, droneId, timeS };
    const moved = { ...movePolygon([positionCm], motion)[0], z: positionCm.z + motion.shiftCm[2] };
    return { ...effect, timeS, positionCm: moved, yawDeg: ((yawDeg ?? 0) + motion.turnDeg) % 360 };
  });
  return { effects: converted, lastId };
}

export function pyroOfFile({ effects, lastId }: StoredPyro): StoredPyro {
  return { effects: effects.filter(({ isFromFile }) => isFromFile), lastId };
}

/** Our own export also holds what the user added, which must not come back as a second copy. */
export function pyroWithFile(kept = NO_PYRO, brought = NO_PYRO): StoredPyro {
  // A drone that was deleted from one version is still in the others.
  const own = kept.effects.filter(({ isFromFile }) => !isFromFile).map(({ deletedWith: _, ...effect }) => effect);
  const known = new Set(own.map(identityOf));
  const fresh = brought.effects.filter((effect) => effect.isFromFile || !known.has(identityOf(effect)));
  return withEffects({ effects: own, lastId: kept.lastId }, numbered(kept, fresh, true));
}

function identityOf({ droneId, positionCm, timeS, description }: PyroEffect): string {
  return JSON.stringify([droneId, positionCm?.x, positionCm?.y, positionCm?.z, timeS, description]);
}
