import type { CameraView } from "#contract/api/view-schemas.ts";
import type { Session } from "#session/session.ts";
import { strings } from "./strings.ts";

export interface NamedCamera {
  name: string;
  view: CameraView;
}

const FRAMED_VIEWS = ["overview", "audience", "front", "side", "top"] as const;

/** The cameras that the programme can be given by name. */
export function namedCameras({ link }: Session): NamedCamera[] {
  const { cameras, seat } = strings();
  const seats = (link.venue.value?.seats ?? []).map(
    ({ name }): NamedCamera => ({
      name: seat(name),
      view: { director: { mode: "manual", shot: "audience", seat: name } },
    }),
  );
  return [
    ...FRAMED_VIEWS.map((camera) => ({ name: cameras[camera], view: { camera } })),
    { name: cameras.director, view: { director: { mode: "automatic" } } },
    { name: cameras.orbit, view: { director: { mode: "manual", shot: "orbit" } } },
    ...seats,
  ];
}

/** This station's camera. On a screen nobody can accept a suggestion, so a director that suggests keeps its shot. */
export function ownView({ views }: Session): CameraView {
  const { camera, director } = views.read();
  return director
    ? { director: { ...director, mode: director.mode === "automatic" ? "automatic" : "manual" } }
    : { camera };
}

/** Keys may come back from the gateway in another order. */
export function isSameView(a: CameraView, b: CameraView): boolean {
  const sorted = (_: string, value: unknown): unknown =>
    typeof value === "object" && value ? Object.fromEntries(Object.entries(value).sort()) : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}
