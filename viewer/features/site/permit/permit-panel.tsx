import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Box3 } from "three";
import type { ShowSummary, Volumes } from "#client/index.ts";
import { VOLUME_COLORS, VOLUME_NAMES } from "#contract/limits/permit-inputs.ts";
import { useScene } from "#scene/scene.ts";
import { useNeedToEdit } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { ShowChoice } from "#session/shows/show-choice.tsx";
import { inScene } from "#session/swarm/scene-frame.ts";
import { download } from "#ui/files/download.ts";
import { fileNameFor } from "#ui/files/file-name.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { messageText } from "#ui/language/messages.ts";
import { NO_VALUE } from "#ui/language/quantities.ts";
import { language } from "#ui/language/strings.ts";
import { CancellableTask } from "#ui/state/cancellable-task.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Facts } from "#ui/widgets/facts.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { Progress } from "#ui/widgets/progress.tsx";
import { placeableShows, placedShowIdOf, showToPlace } from "../placement/placed-show.ts";
import { InputsForm } from "./inputs-form.tsx";
import { strings } from "./strings.ts";
import { drawnVolumesOf } from "./volumes-layer.ts";

/** For another station's inputs or drop zone, of which the stream says nothing. */
const POLL_MS = 10_000;

/** The volumes and papers of the show that the Placement panel is on. */
export function PermitPanel(): JSX.Element {
  const session = useSession();
  const library = session.link.shows;
  const chosenId = placedShowIdOf(session);
  const [shows, show] = [placeableShows(session), showToPlace(session)];
  const text = strings();
  if (!show) return <p class="panel-body hint">{library.value ? text.noShows : commonStrings().unknownOffline}</p>;
  return (
    <div class="panel-body compact">
      <div class="show-row">
        <ShowChoice label={text.show} shows={shows} showId={show.id} onChange={(id) => (chosenId.value = id)} />
      </div>
      <ShowPermit key={show.id} show={show} />
    </div>
  );
}

function ShowPermit({ show }: { show: ShowSummary }): JSX.Element {
  const scene = useScene();
  const { link } = scene.session;
  const [saves, setSaves] = useState(0);
  const { latitude, longitude, altitudeM } = link.status.value?.anchor ?? {};
  const subject = [show.revision, link.venue.value?.revision, latitude, longitude, altitudeM, saves].join();
  const reading = usePoll(link, subject, POLL_MS, () => link.stage.getVolumes({ params: { id: show.id } }));
  const volumes = valueIn(reading);
  // The form stays while new results are fetched, so that typing is not interrupted.
  const latest = useRef(volumes);
  latest.current = volumes ?? latest.current;
  useEffect(() => {
    drawnVolumesOf(scene).value = volumes;
    return () => {
      drawnVolumesOf(scene).value = undefined;
    };
  }, [scene, volumes]);
  return (
    <>
      {!reading && <p class="hint">{strings().measuring}</p>}
      {reading && "failure" in reading && <Refusal error={reading.failure} />}
      {volumes && <Results show={show} volumes={volumes} />}
      {latest.current && (
        <>
          <Downloads show={show} />
          <InputsForm showId={show.id} volumes={latest.current} onSaved={() => setSaves((count) => count + 1)} />
          <p class="hint">{latest.current.edition}</p>
          <p class="hint">{strings().advice}</p>
        </>
      )}
    </>
  );
}

function Results({ show, volumes }: { show: ShowSummary; volumes: Volumes }): JSX.Element {
  const { session, rig } = useScene();
  const needs = useNeedToEdit("patchShowLimits", show.id);
  const [isAdded, setAdded] = useState(false);
  const text = strings();
  const { flown, audience, fence, outlinesCm } = volumes;
  const sizes = {
    flightGeography: `↑ ${volumes.inputs.heightM} m`,
    contingencyVolume: `↔ ${volumes.contingencyWidthM} m  ↑ ${volumes.contingencyTopM} m`,
    groundRiskBuffer: `↔ ${volumes.bufferWidthM} m`,
  };
  const addFence = async (): Promise<void> => {
    const others = ({ name }: { name: string }): boolean => name !== fence.name;
    await session.link.stage.changeFences((fences) => [...fences.filter(others), fence], show.id);
    setAdded(true);
  };
  const lookDown = (): void =>
    rig.lookDown(new Box3().setFromPoints(outlinesCm.groundRiskBuffer.map((corner) => inScene({ ...corner, z: 0 }))));
  const swatched = VOLUME_NAMES.map((name) => [
    text[name],
    <>
      {sizes[name]} <span style={{ color: VOLUME_COLORS[name] }}>■</span>
    </>,
  ]);
  return (
    <div class="field" aria-live="polite">
      {volumes.findings.map((finding, index) => (
        <p key={index} class="error">
          {messageText(finding)}
        </p>
      ))}
      <Facts
        facts={{
          ...Object.fromEntries(swatched),
          [text.flown]: `${flown.speedMps} m/s  ↑ ${flown.heightM} m`,
          [text.toAudience]: audience.length > 0 ? `${Math.min(...audience.map((it) => it.toFlightM))} m` : NO_VALUE,
          [text.lineOfSightM]: `${volumes.lineOfSightM} m`,
        }}
      />
      <Notes notes={volumes.notes} />
      <div class="chips">
        <Button label={text.viewFromAbove} class="raised" onClick={lookDown} />
        <CommandButton label={text.addFence} hint={text.addFenceHint} look="raised" needs={needs} run={addFence} />
      </div>
      {isAdded && <p class="hint">{text.fenceAdded}</p>}
    </div>
  );
}

function Downloads({ show: { id, name } }: { show: ShowSummary }): JSX.Element {
  const { stage } = useSession().link;
  const task = useMemo(() => new CancellableTask<object>(), []);
  const running = task.running.value;
  const text = strings();
  const save = (extension: string, request: (signal: AbortSignal) => Promise<Response>) => () =>
    task.run({}, async (signal) => download(await (await request(signal)).blob(), fileNameFor(name, extension)));
  const savePack = save("permit.zip", (signal) =>
    stage.getPermit({ params: { id }, query: { language: language.value }, signal }),
  );
  const saveKmz = save("kmz", (signal) => stage.exportShow(id, "kmz", { signal }));
  return (
    <div class="field">
      <div class="chips">
        <Button label={text.pack} title={text.packHint} class="primary" disabled={!!running} onClick={savePack} />
        <Button label="KMZ" class="raised" disabled={!!running} onClick={saveKmz} />
      </div>
      {running && <Progress progress={null} cancel={running.cancel} label={text.making} />}
      <Refusal error={task.failure.value?.error} />
    </div>
  );
}
