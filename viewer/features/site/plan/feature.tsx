import "./plan-switch.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { Button } from "#ui/widgets/button.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { openPlan } from "./plan-tool.ts";
import { planTitles } from "./titles.ts";

const PAN_PX = 60;
const ZOOM = 1.5;
/** Where the ground goes for up, left, down and right. */
const PANS = [
  { x: 0, y: PAN_PX },
  { x: PAN_PX, y: 0 },
  { x: 0, y: -PAN_PX },
  { x: -PAN_PX, y: 0 },
];

const Marks = lazy(async () => (await import("./plan-marks.tsx")).PlanMarks);
const Bar = lazy(async () => (await import("./plan-bar.tsx")).PlanBar);

export const planView: Feature = ({ session: { layout }, scene }) => {
  const { plan } = scene;
  const when = (): boolean => plan.isOn.value;
  return {
    slots: {
      overlays: [PlanSwitch],
      stageMarks: [() => (when() ? <Marks /> : null)],
      stageNotes: [() => (when() ? <Bar /> : null)],
    },
    actions: () => [
      { label: planTitles().plan, detail: planTitles().detail, run: () => openPlan(scene) },
      { label: planTitles().moveShow, run: () => openPlan(scene, "move") },
    ],
    shortcuts: [
      ...[
        ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"],
        ["w", "a", "s", "d"],
      ].map((keys) => ({
        keys,
        when,
        repeats: true,
        label: () => planTitles().panKeys,
        run: (key: number) => plan.carry({ x: 0, y: 0 }, PANS[key]),
      })),
      {
        keys: ["+", "-"],
        when,
        repeats: true,
        label: () => planTitles().zoomKeys,
        run: (key) => plan.carry(plan.middle(), plan.middle(), key === 0 ? ZOOM : 1 / ZOOM),
      },
    ],
    start() {
      layout.workspace.subscribe((workspace) => workspace !== "site" && plan.leave());
      layout.kiosk.subscribe((isKiosk) => isKiosk && plan.leave());
    },
  };
};

function PlanSwitch(): JSX.Element | null {
  const scene = useScene();
  const { session, plan } = scene;
  if (session.layout.workspace.value !== "site") return null;
  const isOn = plan.isOn.value;
  return (
    <div class="plan-switch surface">
      <Button label={planTitles().plan} aria-pressed={isOn} onClick={() => (isOn ? plan.leave() : openPlan(scene))} />
    </div>
  );
}
