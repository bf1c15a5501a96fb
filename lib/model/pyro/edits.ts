// Every change to a show's effects is a `PyroEdit`, which gives the edit that takes it back.

import type { EffectFields, NewEffects, PyroEdit, PyroEffect, StoredPyro } from "#contract/api/pyro-schemas.ts";
import { stagingMessages as messages } from "#contract/messages/staging.ts";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { numbered, UNKNOWN_EFFECT, withEffects } from "./effects.ts";

/** Throws unless all of it can be done. */
export function applyEdit(
  pyro: StoredPyro,
  { put = [], remove = [] }: PyroEdit,
  droneIds: ReadonlySet<number>,
): { pyro: StoredPyro; undo: PyroEdit } {
  const named = new Set<number>();
  for (const effectId of [...put.map(({ id }) => id), ...remove]) {
    if (named.has(effectId)) throw new RequestFailure(400, messages.effectTwice({ effectId }));
    named.add(effectId);
  }
  for (const { droneId, positionCm } of put) {
    if ((droneId === null) === (positionCm === null)) throw new RequestFailure(400, messages.effectNeedsPlace());
    if (droneId === null || droneIds.has(droneId)) continue;
    throw new RequestFailure(409, messages.effectDroneMissing({ droneId }));
  }
  const replaced = pyro.effects.filter(({ id }) => named.has(id));
  const known = new Set(replaced.map(({ id }) => id));
  const missing = remove.find((id) => !known.has(id));
  if (missing !== undefined) throw noSuchEffect(missing);
  const others = pyro.effects.filter(({ id }) => !named.has(id));
  return {
    pyro: withEffects({ ...pyro, effects: others }, put),
    undo: {
      put: replaced.map(({ deletedWith: _, ...effect }) => effect),
      remove: put.map(({ id }) => id).filter((id) => !known.has(id)),
    },
  };
}

export function adding(pyro: StoredPyro, { ids, ...given }: NewEffects): PyroEdit {
  const effect = { ...UNKNOWN_EFFECT, ...given };
  if (ids === undefined) return { put: numbered(pyro, [effect], false) };
  const added = Array.from(parseIdRanges(ids), (droneId) => ({ ...effect, droneId }));
  if (effect.droneId !== null || added.length === 0) throw new RequestFailure(400, messages.effectNeedsPlace());
  return { put: numbered(pyro, added, false) };
}

export function changing(pyro: StoredPyro, effectId: number, change: Partial<EffectFields>): PyroEdit {
  const effect = pyro.effects.find(({ id }) => id === effectId);
  if (!effect) throw noSuchEffect(effectId);
  return { put: [changedEffect(effect, change)] };
}

/** A new place, of either kind, ends the old one. */
function changedEffect(effect: PyroEffect, change: Partial<EffectFields>): PyroEffect {
  const isMoved = (change.droneId ?? change.positionCm ?? null) !== null;
  return { ...effect, ...(isMoved && { droneId: null, positionCm: null }), ...change };
}

function noSuchEffect(effectId: number): RequestFailure {
  return new RequestFailure(404, messages.noSuchEffect({ effectId }));
}
