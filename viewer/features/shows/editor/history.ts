import { signal } from "@preact/signals";
import { composeEdits, type Edit, renumberEdit } from "./edits.ts";

const MOST_STEPS = 200;

export type Direction = "undo" | "redo";

export interface Step {
  /** The edit that this step applies. */
  edit: Edit;
  /** Someone else has edited the show's tracks or keys since the step was made. */
  isOvertaken: boolean;
  gesture?: symbol | undefined;
}

/** The undo and redo stacks. They hold only edits that were saved. */
export class History {
  readonly steps = signal<Record<Direction, Step[]>>({ undo: [], redo: [] });

  next(direction: Direction): Step | undefined {
    return this.steps.value[direction].at(-1);
  }

  /** Edits of one gesture become one step. */
  record(inverse: Edit, gesture?: symbol): void {
    const { undo } = this.steps.value;
    const last = undo.at(-1);
    const steps =
      gesture && last?.gesture === gesture
        ? undo.with(-1, { ...last, edit: composeEdits(inverse, last.edit) })
        : [...undo, { edit: inverse, isOvertaken: false, gesture }];
    this.steps.value = { undo: steps.slice(-MOST_STEPS), redo: [] };
  }

  /** Pops the next step. If it was applied, `inverse` goes on the other stack. */
  finish(direction: Direction, inverse?: Edit): void {
    const steps = { ...this.steps.value };
    const back = direction === "undo" ? "redo" : "undo";
    steps[direction] = steps[direction].slice(0, -1);
    if (inverse) steps[back] = [...steps[back], { edit: inverse, isOvertaken: false }];
    this.steps.value = steps;
  }

  markOvertaken(): void {
    this.#changeSteps((step) => ({ edit: step.edit, isOvertaken: true }));
  }

  /** `shift` is what was added to every drone's id. */
  renumber(shift: number): void {
    this.#changeSteps((step) => ({ ...step, edit: renumberEdit(step.edit, shift) }));
  }

  #changeSteps(change: (step: Step) => Step): void {
    const { undo, redo } = this.steps.value;
    this.steps.value = { undo: undo.map(change), redo: redo.map(change) };
  }
}
