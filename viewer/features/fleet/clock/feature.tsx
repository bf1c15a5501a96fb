import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { canFollowFleet, followFleet, followStrings } from "./follow-fleet.ts";

export const clock: Feature = ({ session: { link } }) => ({
  panels: { clock: lazy(async () => (await import("./clock-panel.tsx")).ClockPanel) },
  actions() {
    const transport = link.transport.value;
    if (!transport || !canFollowFleet(transport)) return [];
    return [{ ...followStrings(), needs: "patchTransport", run: () => followFleet(link) }];
  },
});
