import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../shell/icon.tsx";
import { useStation } from "../station.ts";
import { ICONS } from "./icons.ts";
import type { Need } from "./needs.ts";

/** Why this station may not do such a thing just now; undefined if it may. */
export function useWhyNot(need: Need | undefined): string | undefined {
  return useStation().access.whyNot(need);
}

/** The hold covers the loaded show, and no other. */
export function useNeedToEdit(showId: string): Need {
  return useStation().link.loadedShow.value?.id === showId ? "editLoaded" : "edit";
}

/** Says in a line why controls near it are disabled, which a tooltip cannot do on a tablet. */
export function WhyNot({ needs }: { needs: Need }): JSX.Element | null {
  const reason = useWhyNot(needs);
  if (!reason) return null;
  return (
    <p class="hint why-not">
      <Icon path={ICONS.locked} />
      {reason}
    </p>
  );
}

/** Disables every control inside while this station may not use them. It adds no box to the layout. */
export function Allowed({ needs, children }: { needs: Need; children: ComponentChildren }): JSX.Element {
  const reason = useWhyNot(needs);
  return (
    <fieldset class="allowed" role="presentation" disabled={!!reason} title={reason}>
      {children}
    </fieldset>
  );
}
