import { computed, signal } from "@preact/signals";
import type { Fence } from "../../../client/index.ts";
import { numberFromText } from "../../language/quantities.ts";
import { perStation } from "../../shell/per-station.ts";
import { isSame } from "../is-same.ts";
import { type Corner, crossesItself, enclosesNothing, readCorners, textOfCorners } from "./corners.ts";
import { strings } from "./strings.ts";

/** A fence that is being drawn or changed. Nothing of it is saved before it is finished. */
export class Sketch {
  readonly owner: string;
  /** The fence that it began as; for a new one, a fence without corners. */
  readonly original: Fence;
  readonly name = signal("");
  readonly kind = signal<Fence["kind"]>("keepIn");
  readonly floorText = signal("");
  readonly ceilingText = signal("");
  readonly cornersText = signal("");
  readonly #outline = computed(() => readCorners(this.cornersText.value));
  readonly #earlierTexts = signal<string[]>([]);
  readonly canUndo = computed(() => this.#earlierTexts.value.length > 0);
  /** As far as it can be read: a height that is no number is NaN. */
  readonly fence = computed(
    (): Fence => ({
      name: this.name.value.trim(),
      kind: this.kind.value,
      pointsCm: this.#outline.value.cornersCm,
      floorM: heightFromText(this.floorText.value),
      ceilingM: heightFromText(this.ceilingText.value),
    }),
  );
  #lastGesture: unknown;

  constructor(owner: string, original: Fence) {
    this.owner = owner;
    this.original = original;
    this.name.value = original.name;
    this.kind.value = original.kind;
    this.floorText.value = `${original.floorM ?? ""}`;
    this.ceilingText.value = `${original.ceilingM ?? ""}`;
    this.cornersText.value = textOfCorners(original.pointsCm);
  }

  /** Changes in a row with the same `gesture` are undone as one. */
  write(text: string, gesture: unknown = Symbol()): void {
    if (gesture !== this.#lastGesture) this.#earlierTexts.value = [...this.#earlierTexts.value, this.cornersText.value];
    this.#lastGesture = gesture;
    this.cornersText.value = text;
  }

  addCorner(cornerCm: Corner): void {
    this.write(`${this.cornersText.value.trimEnd()}\n${textOfCorners([cornerCm])}`.trimStart());
  }

  moveCorner(index: number, cornerCm: Corner, gesture: unknown): void {
    const lines = this.cornersText.value.split("\n");
    this.write(lines.with(this.#outline.value.lines[index], textOfCorners([cornerCm])).join("\n"), gesture);
  }

  undo(): void {
    this.cornersText.value = this.#earlierTexts.value.at(-1) ?? this.cornersText.value;
    this.#earlierTexts.value = this.#earlierTexts.value.slice(0, -1);
    this.#lastGesture = undefined;
  }

  /** Why it cannot be finished, if it cannot. */
  fault(): string | undefined {
    const { faults } = strings();
    const { badLine } = this.#outline.value;
    const { pointsCm, floorM, ceilingM } = this.fence.value;
    if (badLine !== undefined) return faults.line(badLine + 1);
    if (enclosesNothing(pointsCm)) return faults.few();
    if (crossesItself(pointsCm)) return faults.crossing();
    if (Number.isNaN(floorM) || Number.isNaN(ceilingM)) return faults.height();
    return floorM !== null && ceilingM !== null && floorM >= ceilingM ? faults.order() : undefined;
  }

  /** It takes the original's place. If someone has changed or deleted that meanwhile, it is added, and nothing is lost. */
  placeAmong(fences: Fence[]): Fence[] {
    const at = fences.findIndex((fence) => isSame(fence, this.original));
    return at < 0 ? [...fences, this.fence.value] : fences.with(at, this.fence.value);
  }
}

function heightFromText(text: string): number | null {
  return text.trim() ? numberFromText(text) : null;
}

export const sketchOf = perStation(() => signal<Sketch | undefined>());
