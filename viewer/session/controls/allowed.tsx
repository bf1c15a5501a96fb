import "./allowed.css";
import type { ComponentChildren, JSX } from "preact";
import type { EndpointName } from "#contract/endpoints/table.ts";
import { Icon } from "#ui/widgets/icon.tsx";
import type { Need } from "../access/access.ts";
import { useSession } from "../session.ts";

export const LOCK_ICON = "M4.5 9h11v8h-11zM7 9V6.5a3 3 0 0 1 6 0V9";

/** Why this station may not do such a thing just now; undefined if it may. */
export function useWhyNot(need: Need | undefined): string | undefined {
  return useSession().access.whyNot(need);
}

/** The hold covers the loaded show, and no other. */
export function useNeedToEdit(endpoint: EndpointName, showId: string): Need {
  return useSession().link.loadedShow.value?.id === showId ? endpoint : { endpoint, touches: undefined };
}

/** Says in a line why controls near it are disabled, which a tooltip cannot do on a tablet. */
export function WhyNot({ needs }: { needs: Need }): JSX.Element | null {
  const reason = useWhyNot(needs);
  if (!reason) return null;
  return (
    <p class="hint why-not">
      <Icon path={LOCK_ICON} />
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
