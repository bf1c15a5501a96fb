import { computed, type Signal, signal } from "@preact/signals";
import type { Link } from "../link/link.ts";

/** A panel's choice of a show. Loading another clears it, so that the panel follows the stage, unless it `isKept`. */
export function chosenShowId(
  link: Pick<Link, "loadedShow">,
  isKept = (_showId: string) => false,
): Signal<string | undefined> {
  const chosenId = signal<string | undefined>();
  computed(() => link.loadedShow.value?.id).subscribe((loadedId) => {
    const id = chosenId.peek();
    if (loadedId && id && id !== loadedId && !isKept(id)) chosenId.value = undefined;
  });
  return chosenId;
}
