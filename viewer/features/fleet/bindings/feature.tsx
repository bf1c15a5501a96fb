import "./ownership.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { shadowedLayer } from "./shadowed-layer.ts";
import { strings } from "./strings.ts";

export const bindings: Feature = ({ scene }) => ({
  layers: [shadowedLayer(scene)],
  panels: { bindings: lazy(async () => (await import("./bindings-page.tsx")).BindingsPage) },
  slots: { page: [AircraftQuestion] },
});

function AircraftQuestion(): JSX.Element | null {
  const answer = useSession().aircraftGuard.question.value;
  return answer ? <Confirm {...strings().hideAircraft} onAnswer={answer} /> : null;
}
