import "./timeline.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ShowSummary, Transport } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { useWhyNot, WhyNot } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { followDrag } from "#ui/widgets/drag.ts";
import { ShowEditor } from "../editor/show-editor.tsx";
import { Ruler } from "./ruler.tsx";
import { strings } from "./strings.ts";
import { TransportBar } from "./transport-bar.tsx";

const RESIZE_STEPS_PX: Record<string, number> = { ArrowUp: 30, ArrowDown: -30 };

/** Shown while a show is loaded. Folded, it keeps the transport bar, so that a playing show can always be stopped. */
export function TimelineDock(): JSX.Element | null {
  const { link, layout, timeAxis } = useSession();
  const show = link.loadedShow.value;
  const transport = link.transport.value;
  // The clock runs past the last key while a section records.
  const lengthS = Math.max(show?.durationS ?? 0, transport?.timeS ?? 0);
  useLayoutEffect(() => timeAxis.setDuration(lengthS), [timeAxis, lengthS]);
  useLayoutEffect(() => timeAxis.fit(), [timeAxis, show?.id]);
  return show && transport && !layout.panelsHidden.value ? <Timeline show={show} transport={transport} /> : null;
}

function Timeline({ show, transport }: { show: ShowSummary; transport: Transport }): JSX.Element {
  const session = useSession();
  const scene = useScene();
  const { layout } = session;
  const { viewport } = scene;
  const dock = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => viewport.leaveBelow(entry.borderBoxSize[0].blockSize));
    if (dock.current) observer.observe(dock.current);
    return () => {
      observer.disconnect();
      viewport.leaveBelow(0);
    };
  }, [viewport]);
  const isOpen = layout.isBottomOpen.value;
  // With both the editor and the charts, the dock would cover the whole viewport.
  const hasEditor = isOpen && show.kind === "curves" && !layout.hasCharts.value;
  return (
    <section
      ref={dock}
      class="timeline"
      aria-label={strings().timeline}
      style={{ height: hasEditor ? `${layout.bottomHeightPx.value}px` : undefined }}
    >
      {hasEditor && <Resizer />}
      <TransportBar show={show} transport={transport} />
      <Trouble />
      {isOpen && (
        <div class="timeline-body">
          <Ruler show={show} transport={transport} />
          {hasEditor && <ShowEditor key={show.id} />}
        </div>
      )}
    </section>
  );
}

function Trouble(): JSX.Element | null {
  const { outage, error, unmetNeed } = useSession().playback;
  const unmet = useWhyNot(unmetNeed.value) && unmetNeed.value;
  if (outage.value) {
    return (
      <div class="timeline-trouble">
        <Alert look="warning" text={strings().outages[outage.value]} />
      </div>
    );
  }
  if (!unmet && error.value === undefined) return null;
  return (
    <div class="timeline-trouble">
      {unmet ? <WhyNot needs={unmet} /> : <Refusal error={error.value} />}
      <Button label={commonStrings().close} onClick={() => (error.value = unmetNeed.value = undefined)} />
    </div>
  );
}

function Resizer(): JSX.Element {
  const { layout } = useSession();
  const heightPx = layout.bottomHeightPx.value;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!(event.key in RESIZE_STEPS_PX)) return;
    event.preventDefault();
    layout.resizeBottom(heightPx + RESIZE_STEPS_PX[event.key], innerHeight);
  };
  return (
    <hr
      class="timeline-resizer"
      tabIndex={0}
      aria-label={strings().resize}
      aria-valuenow={heightPx}
      aria-valuemax={innerHeight}
      onKeyDown={onKeyDown}
      onPointerDown={(press) =>
        followDrag(press, {
          move: ({ clientY }) => layout.resizeBottom(heightPx + press.clientY - clientY, innerHeight),
        })
      }
    />
  );
}
