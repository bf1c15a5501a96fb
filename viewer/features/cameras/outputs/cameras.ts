import type { CameraView } from "#contract/api/view-schemas.ts";
import { DEFAULT_PROGRAMME } from "#contract/limits/programme.ts";
import type { Session } from "#session/session.ts";
import { strings } from "./strings.ts";

export interface NamedCamera {
  name: string;
  view: CameraView;
}

const FRAMED_VIEWS = ["overview", "audience", "front", "side", "top"] as const;

/** The cameras that the programme can be given by name. */
export function namedCameras({ link }: Session, ofShow: { id: string; name: string }[] = []): NamedCamera[] {
  const { cameras, seat, showCamera } = strings();
  const seats = (link.venue.value?.seats ?? []).map(
    ({ name }): NamedCamera => ({
      name: seat(name),
      view: { director: { mode: "manual", shot: "audience", seat: name } },
    }),
  );
  return [
    { name: cameras.track, view: DEFAULT_PROGRAMME.view },
    ...FRAMED_VIEWS.map((camera) => ({ name: cameras[camera], view: { camera } })),
    { name: cameras.director, view: { director: { mode: "automatic" } } },
    { name: cameras.orbit, view: { director: { mode: "manual", shot: "orbit" } } },
    ...seats,
    ...ofShow.map(({ id, name }) => ({ name: showCamera(name), view: { ...DEFAULT_PROGRAMME.view, track: id } })),
  ];
}

/** This station's camera. On a screen nobody can accept a suggestion, so a director that suggests keeps its shot. */
export function ownView({ views }: Session): CameraView {
  const { camera, director, track } = views.read();
  if (track) return { ...DEFAULT_PROGRAMME.view, track };
  return director
    ? { director: { ...director, mode: director.mode === "automatic" ? "automatic" : "manual" } }
    : { camera };
}
