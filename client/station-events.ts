import type { View } from "#contract/api/view-schemas.ts";
import type * as wire from "#proto";

/** What a station reports about itself. */
export interface StationReport {
  name?: string;
  /** How often it can draw. */
  fps?: number;
  hidden?: boolean;
  kiosk?: boolean;
  /** The station whose `camera` events it wants. */
  follows?: string | null;
}

export interface Standing {
  /** This station's id in the list. */
  id: string;
  /** Somebody wants what it gives to `shareCamera`. */
  isFollowed: boolean;
}

/** What an operator wants this station to do. What is undefined stays as it is. */
export interface Push {
  view: View | undefined;
  follow: string | null | undefined;
  kiosk: boolean | undefined;
}

export interface FollowedCamera {
  stationId: string;
  name: string;
  view: View;
  /** The stations through which it came to that one. */
  viaIds: string[];
}

/** Here and below, the gateway has checked the view. */
export function pushFromWire({ view, followId, kiosk }: wire.StationPush): Push {
  return { view: view as View | undefined, follow: followId === "" ? null : followId, kiosk };
}

export function cameraFromWire({ stationId, name, view, viaIds }: wire.StationCamera): FollowedCamera {
  return { stationId, name, view: view as View, viaIds };
}
