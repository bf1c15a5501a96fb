import { computed, signal } from "@preact/signals";
import type { Attitudes } from "#client/index.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { formatDateTime } from "#ui/language/date-time.ts";
import type { Link } from "../link/link.ts";
import type { Plan } from "../playback/plan.ts";
import type { PictureSource } from "./picture-source.ts";

/** The present, as the stream brings it. */
export function liveSource(link: Link, plan: Plan): PictureSource {
  const { stage } = link;
  const attitudes = signal<Attitudes | undefined>();
  stage.on("attitudes", (latest) => (attitudes.value = latest));
  const anchor = signal<GeoPoint | null | undefined>();
  stage.on("status", ({ anchor: { isSet, ...place }, heartbeatTimeoutS }) => {
    // A gateway that has not heard from state knows no anchor either.
    if (heartbeatTimeoutS === 0) return;
    const latest = isSet ? place : null;
    if (JSON.stringify(latest) !== JSON.stringify(anchor.peek())) anchor.value = latest;
  });
  return {
    key: "live",
    receivers: stage.receivers,
    facts: {
      roster: link.roster,
      health: link.pictureHealth,
      isHealthKnown: computed(() => !!link.health.value),
      owners: link.owners,
      safety: link.safety,
      offenderIds: computed(() => link.safety.value?.offenderIds),
      hasPlan: computed(() => !!plan.showId.value),
      hasGhosts: plan.hasGhosts,
      deviations: plan.deviations,
      attitudes,
      expectedIds: computed(() => link.status.value?.expectedIds ?? ""),
      anchor,
      fences: signal(undefined),
      loadedShow: link.loadedShow,
      isFrozen: computed(() => !link.syncing.value),
      isMoving: link.syncing,
    },
    timeMs: () => link.stoppedAtMs.peek() ?? stage.now(),
    watchAttitudes: (ids) => stage.watchAttitudes(ids),
    // It asks the list, not `/drones/:id`, whose 404 for a lost drone would fill the browser's console.
    async readDrone(id) {
      const present = (await stage.getDrones({ ids: [id] })).drones.at(0);
      return present ?? (await stage.getDrones({ ids: [id], status: "lost" })).drones.at(0);
    },
    async readMessages(id) {
      const { messages } = await stage.getDroneMessages(id);
      return messages.map((one) => ({ ...one, timeText: formatDateTime(one.time, "second").split(" ")[1] }));
    },
    readNames: async () => new Map((await stage.getAircraftNames()).names.map(({ id, name }) => [id, name])),
  };
}
