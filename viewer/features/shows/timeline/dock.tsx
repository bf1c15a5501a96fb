import "./timeline.css";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ShowSummary, Transport } from "#client/index.ts";
import { useWhyNot, WhyNot } from "#session/controls/allowed.tsx";
import { WORKSPACES } from "#session/layout/workspaces.ts";
import { useSession } from "#session/session.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { Splitter } from "#ui/widgets/splitter.tsx";
import { strings } from "./strings.ts";
import { TransportBar } from "./transport-bar.tsx";

const Ruler = lazy(async () => (await import("./ruler.tsx")).Ruler);
const ShowEditor = lazy(async () => (await import("../editor/show-editor.tsx")).ShowEditor);

/** Shown while a show is loaded. Folded, it keeps the transport bar, so that a playing show can always be stopped. */
export function TimelineDock(): JSX.Element | null {
  const { link, layout, review, timeAxis } = useSession();
  const show = link.loadedShow.value;
  const transport = link.transport.value;
  // The clock runs past the last key while a section records.
  const lengthS = Math.max(show?.durationS ?? 0, transport?.timeS ?? 0);
  useLayoutEffect(() => timeAxis.setDuration(lengthS), [timeAxis, lengthS]);
  useLayoutEffect(() => timeAxis.fit(), [timeAxis, show?.id]);
  const isHidden = layout.panelsHidden.value || review.isOpen.value;
  return show && transport && !isHidden ? <Timeline show={show} transport={transport} /> : null;
}

function Timeline({ show, transport }: { show: ShowSummary; transport: Transport }): JSX.Element {
  const { layout } = useSession();
  const isOpen = layout.isTimelineOpen.value;
  const isForEditing = WORKSPACES[layout.workspace.value].timeline === "editor";
  // With both the editor and the charts, the dock would cover the whole viewport.
  const hasEditor = isForEditing && isOpen && show.kind === "curves" && !layout.hasCharts.value;
  return (
    <section
      class="timeline"
      aria-label={strings().timeline}
      style={{ height: hasEditor ? `${layout.editorHeightPx.value}px` : undefined }}
    >
      {hasEditor && (
        <Splitter label={strings().resize} edge="top" onResize={(heightPx) => layout.resize("editor", heightPx)} />
      )}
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
