import { useComputed } from "@preact/signals";
import type { JSX, RenderableProps } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { shownDraftOf } from "#features/safety/fences/fence-draft.ts";
import { zoneFinderOf } from "#features/safety/rehearsal/zone-finder.ts";
import { shownFencesOf } from "#features/safety/walls/shown-fences.ts";
import { loadAndPlay } from "#features/shows/import/importer.ts";
import { type Scene, useScene } from "#scene/scene.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { ReviewNote } from "./review-status.tsx";
import { strings } from "./strings.ts";

/** Says why the viewport is empty, frozen or showing the demo, and what to do about it. */
export function Notice(): JSX.Element | null {
  const scene = useScene();
  const { link, layout, playback, review } = scene.session;
  const { viewport } = scene;
  const hasDrones = useComputed(() => !!link.sampleFrame()?.count);
  const isDemo = useComputed(() => link.sampleFrame()?.feeds.some((feed) => feed.mode === "demo"));
  const status = link.status.value;
  const text = strings();
  if (review.flight.value) return <ReviewNote flight={review.flight.value} />;
  if (review.isUnloadable.value && layout.workspace.value === "review") {
    return (
      <p class="strip surface" role="alert">
        {commonStrings().notLoaded}
        <Button label={commonStrings().reload} class="raised" onClick={() => location.reload()} />
      </p>
    );
  }
  if (viewport.graphics.value === "missing") return <Card title={text.missingTitle} advice={text.missing} />;
  if (viewport.graphics.value === "lost") return <Card title={text.lostGraphicsTitle} advice={text.lostGraphics} />;
  if (layout.panelsHidden.value) return null;
  // Wait a second for the first connection before reporting that there is none.
  if (!link.connected.value)
    return link.tick.value < 4 ? null : <Message title={text.offlineTitle} advice={text.offline} />;
  if (!link.syncing.value) {
    return (
      <p class="strip surface">
        {text.stoppedHint}
        <Button label={text.startSync} class="raised" onClick={() => link.toggleSync()} />
      </p>
    );
  }
  if (!status || shownDraftOf(scene.session).value) return null;
  const ports = status.udpPorts.join(", ");
  if (hasDrones.value) return ports && isDemo.value ? <p class="strip surface">{text.demoHint(ports)}</p> : null;
  if (link.loadedShow.value && !playback.outage.value) return <LoadedStrip show={link.loadedShow.value} />;
  const advice = ports ? text.waiting(ports) : text.noPort;
  if (status.stats.connectingDrones > 0) return <Message title={text.unplacedTitle} advice={text.unplaced} />;
  if (isArrangingSite(scene) && ports) return null;
  if (isStageInUse(scene)) return <p class="strip surface">{advice}</p>;
  return (
    <Card title={text.waitingTitle} advice={advice}>
      <Button label={text.orShow} class="raised" onClick={() => layout.show("shows")} />
    </Card>
  );
}

function LoadedStrip({ show }: { show: ShowSummary }): JSX.Element {
  const scene = useScene();
  const { session } = scene;
  const transport = session.link.transport.value;
  const { loaded } = strings();
  if (show.droneCount === 0) return <p class="strip surface">{loaded.empty}</p>;
  const isStopped = transport?.state === "stopped";
  const mayRun = !session.access.whyNot("play");
  if (transport?.mode !== "compare") {
    const stopped = mayRun ? loaded.stopped : loaded.stoppedForOthers;
    return <p class="strip surface">{isStopped ? stopped : loaded.nobodyNow}</p>;
  }
  // A playing plan may be waiting for its fleet, so the button is offered only while it is stopped.
  return (
    <p class="strip surface">
      {loaded.comparing}
      {isStopped && mayRun && (
        <Button label={loaded.playInstead} class="raised" onClick={() => loadAndPlay(scene, show)} />
      )}
    </p>
  );
}

/** Whether the stage shows something besides drones, or is being worked on, so that a card would be in the way. */
function isStageInUse(scene: Scene): boolean {
  const { link, settings } = scene.session;
  const hasMarks = link.roster.value.lostIds.length > 0 || !!zoneFinderOf(scene).drawn.value;
  const hasRig = !!link.venue.value?.rig && settings.current.value.showRig;
  const hasScenery = hasRig || !scene.scenery.isEmpty.value;
  return isArrangingSite(scene) || hasScenery || shownFencesOf(scene).value.length > 0 || hasMarks;
}

function isArrangingSite({ session: { layout } }: Scene): boolean {
  return layout.workspace.value === "site" || layout.shows("scenery") || layout.shows("fences");
}

/** A card on an empty stage, and otherwise a strip at its edge. */
function Message({ title, advice }: { title: string; advice: string }): JSX.Element {
  if (!isStageInUse(useScene())) return <Card title={title} advice={advice} />;
  return (
    <p class="strip surface">
      <b>{title}</b> {advice}
    </p>
  );
}

function Card({ title, advice, children }: RenderableProps<{ title: string; advice: string }>): JSX.Element {
  return (
    <div class="card surface">
      <h2>{title}</h2>
      <p>{advice}</p>
      {children}
    </div>
  );
}
