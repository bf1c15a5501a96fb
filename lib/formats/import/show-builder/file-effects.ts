import { type EffectFields, pyroEffect, type StoredPyro } from "#contract/api/pyro-schemas.ts";
import { PYRO_LIMITS } from "#contract/limits/pyro-limits.ts";
import { stagingMessages as messages } from "#contract/messages/staging.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { NO_PYRO, numbered, UNKNOWN_EFFECT, withEffects } from "#model/pyro/effects.ts";

const DETAILS = ["durationS", "description", "yawDeg", "pitchDeg", "prefireS", "channel"] as const;

/** A drone's effect as its file gives it, unchecked. */
export type FileEffect = Partial<Record<"timeS" | (typeof DETAILS)[number], unknown>>;

/** Collects a file's effects. Pyro never refuses a show: what cannot be used is a warning. */
export class FileEffects {
  readonly #effects: EffectFields[] = [];
  readonly #warn: (warning: CodedMessage) => void;

  constructor(warn: (warning: CodedMessage) => void) {
    this.#warn = warn;
  }

  add(droneId: number, given: FileEffect[]): void {
    for (const effect of given) {
      const timeS = pyroEffect.shape.timeS.safeParse(effect.timeS).data;
      if (timeS === undefined) this.#warn(messages.effectsUnreadable());
      else if (this.#effects.length < PYRO_LIMITS.effects) this.#effects.push(this.#checked(droneId, timeS, effect));
      else {
        this.#warn(messages.effectsCut({ most: PYRO_LIMITS.effects }));
        return;
      }
    }
  }

  /** Unset if there were none. */
  finish(): StoredPyro | undefined {
    return this.#effects.length > 0 ? withEffects(NO_PYRO, numbered(NO_PYRO, this.#effects, true)) : undefined;
  }

  #checked(droneId: number, timeS: number, given: FileEffect): EffectFields {
    const details = DETAILS.map((name) => {
      const { success, data = null } = pyroEffect.shape[name].safeParse(given[name] ?? null);
      if (!success) this.#warn(messages.effectValuesUnusable());
      return [name, data];
    });
    return { ...UNKNOWN_EFFECT, ...Object.fromEntries(details), droneId, timeS };
  }
}
