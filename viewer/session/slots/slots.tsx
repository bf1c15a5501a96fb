import { createContext, type FunctionComponent, h, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Problem, ShowSummary, Transport } from "#client/index.ts";

/** Every place where a feature may add components to a screen that is not its own, with the props that they get. */
export interface SlotProps {
  /** In the top bar, before Settings. */
  topBar: object;
  /** The strip under the top bar, in every workspace. */
  alarmStrip: object;
  /** Over the stage, flowing from its bottom right corner. The camera keeps the swarm clear of them. */
  overlays: object;
  /** The same, from its top left corner. */
  stageNotes: object;
  /** Over the stage, in its own pixels, for what marks a place in the scene. */
  stageMarks: object;
  /** SVG shapes in the plan view, in the stage's pixels, as `scene.plan.pointsOf` gives them. */
  planShapes: object;
  /** Rendered even while the panels are hidden. Each positions itself: a dialog, or the grid's `bottom` area. */
  page: object;
  /** Under the inspector's heading. */
  inspectorActions: { id: number };
  /** Before all that the inspector says of a real aircraft. */
  inspectorNotices: { id: number; name: string | null };
  /** After the inspector's position. */
  inspectorSections: { id: number };
  /** The buttons of a problem's card. */
  problemRemedies: { problem: Problem };
  /** Under a reason why an aircraft is not ready. */
  reasonRemedies: { code: string };
  /** The check boxes of the station's settings. */
  stationSwitches: object;
  /** The menu of a show's card. */
  showActions: { show: ShowSummary };
  /** In the transport bar, before the show's name. */
  transportStatus: { show: ShowSummary; transport: Transport };
  /** In the transport bar, before Unload. */
  transportButtons: { show: ShowSummary };
  /** Rows under the timeline's ruler. */
  timelineLanes: {
    show: ShowSummary;
    widthPx: number;
    timeAt(event: MouseEvent): number;
    onWheel(event: WheelEvent): void;
  };
}

export type Slots = { [Name in keyof SlotProps]?: FunctionComponent<SlotProps[Name]>[] };

/** Every feature's, in order. */
export const SlotsContext = createContext<Slots[]>([]);

/** Renders what the features have put into a slot: `<Slot name="showActions" props={{ show }} />`. */
export function Slot<Name extends keyof SlotProps>({
  name,
  props,
}: {
  name: Name;
  props: SlotProps[Name];
}): JSX.Element {
  const components = useContext(SlotsContext).flatMap(
    (slots): FunctionComponent<SlotProps[Name]>[] => slots[name] ?? [],
  );
  return <>{components.map((component, key) => h(component, { ...props, key }))}</>;
}
