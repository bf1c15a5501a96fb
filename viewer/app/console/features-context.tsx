import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Contributions } from "#scene/feature.ts";
import type { PanelId } from "#session/layout/panels.ts";

export const FeaturesContext = createContext<Contributions[]>([]);

/** A panel's content or its badge, from the feature that supplies it. */
export function PanelPart({ part, id }: { part: "panels" | "badges"; id: PanelId }): JSX.Element | null {
  const Part = useContext(FeaturesContext).find((feature) => feature[part]?.[id])?.[part]?.[id];
  return Part ? <Part /> : null;
}
