import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { MAX_SUBJECT_LENGTH } from "#contract/api/view-schemas.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { parseIds } from "#ui/language/id-ranges.ts";

export const SUBJECT_KINDS = ["selected", "ids", "swarm"] as const;

/** Which drones the director films. */
export class SubjectChoice {
  readonly kind = signal<(typeof SUBJECT_KINDS)[number]>("selected");
  readonly idsText = signal("");
  /** Ascending. Undefined for the whole swarm, which is also the fallback while none are chosen. */
  readonly ids: ReadonlySignal<readonly number[] | undefined>;
  /** In the format of a view. */
  readonly text = computed(() => (this.ids.value ? formatIdRanges(this.ids.value) : "swarm"));

  constructor(selectedId: ReadonlySignal<number | undefined>) {
    this.ids = computed(() => {
      if (this.kind.value === "swarm") return undefined;
      if (this.kind.value === "selected") return selectedId.value === undefined ? undefined : [selectedId.value];
      const ids = parseIds(this.idsText.value);
      return ids && formatIdRanges(ids).length <= MAX_SUBJECT_LENGTH ? ids : undefined;
    });
  }

  show(text: string): void {
    if (text === this.text.peek()) return;
    if (text !== "swarm") this.idsText.value = text;
    this.kind.value = text === "swarm" ? "swarm" : "ids";
  }
}
