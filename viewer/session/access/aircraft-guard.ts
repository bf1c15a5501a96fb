import { signal } from "@preact/signals";
import { ApiError, type Override } from "#client/index.ts";

/** Asks the user before a command hides real aircraft. */
export class AircraftGuard {
  /** Takes the user's answer, while one is awaited. */
  readonly question = signal<((isConfirmed: boolean) => void) | undefined>();

  /**
   * If the command is refused because of real aircraft, asks, and repeats it with `overrideAircraft`. Resolves to
   * whether it was done.
   */
  async attempt(command: (override: Override) => Promise<unknown>): Promise<boolean> {
    try {
      await command({});
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409 && error.details.reason === "aircraft")) throw error;
      if (!(await this.#ask())) return false;
      await command({ overrideAircraft: true });
    }
    return true;
  }

  /** One answer confirms one command, so commands that arrive while the question is open are dropped. */
  async #ask(): Promise<boolean> {
    if (this.question.peek()) return false;
    const isConfirmed = await new Promise<boolean>((answer) => (this.question.value = answer));
    this.question.value = undefined;
    return isConfirmed;
  }
}
