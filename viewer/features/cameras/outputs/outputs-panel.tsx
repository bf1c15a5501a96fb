import "./outputs.css";
import type { JSX } from "preact";
import type { ProgrammeChange, ProgrammeScreen, ProgrammeSettings } from "#client/index.ts";
import { PROGRAMME_SOURCES } from "#contract/limits/api-enums.ts";
import { isScreenInTrouble } from "#contract/limits/programme.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { stagingOf } from "#session/staging/staging.ts";
import { Select } from "#ui/forms/choice.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { isSameJson } from "#ui/state/same-json.ts";
import { Button } from "#ui/widgets/button.tsx";
import { ToggleButtons } from "#ui/widgets/toggle-buttons.tsx";
import { CAMERA_TRACK } from "../track/track-part.ts";
import { namedCameras, ownView } from "./cameras.ts";
import { LinkPart } from "./link-part.tsx";
import { strings } from "./strings.ts";

const POLL_MS = 1000;

export function OutputsPanel(): JSX.Element {
  const settings = useSession().link.programme.value;
  return (
    <div class="panel-body compact outputs">
      {settings ? <SettingsPart {...settings} /> : <p class="hint">{strings().unknown}</p>}
      <ScreenList />
      <LinkPart />
    </div>
  );
}

function SettingsPart({ source, view }: ProgrammeSettings): JSX.Element {
  const session = useSession();
  const command = useCommand();
  const text = strings();
  const change = (body: ProgrammeChange): void => command.run(() => session.link.stage.patchProgramme(body));
  const named = namedCameras(session, stagingOf(session).part(CAMERA_TRACK).value?.cameras);
  const chosen = named.find((camera) => isSameJson(camera.view, view)) ?? { name: text.custom, view };
  return (
    <>
      <Allowed needs="patchProgramme">
        <div class="output-sources">
          <ToggleButtons
            options={PROGRAMME_SOURCES.all}
            value={source}
            labelOf={(option) => text.sources[option]}
            onChange={(option) => change({ source: option })}
          />
        </div>
        <div class="output-row">
          <Select
            aria-label={text.camera}
            options={named.includes(chosen) ? named : [...named, chosen]}
            value={chosen}
            names={({ name }) => text.cameraOption(name)}
            onChange={(camera) => change({ view: camera.view })}
          />
          <Button
            label={text.useMyView}
            title={text.useMyViewHint}
            class="raised"
            onClick={() => change({ view: ownView(session) })}
          />
        </div>
      </Allowed>
      {source === "fleet" && <NotLiveNote />}
      <WhyNot needs="patchProgramme" />
      <Refusal error={command.error} />
    </>
  );
}

/** The picture has no label, so the operator must know when an audience could take it for a flight. */
function NotLiveNote(): JSX.Element | null {
  const feeds = useSession().link.sampleFrame()?.feeds;
  const mode = (["demo", "simulated", "playback"] as const).find((kind) => feeds?.some((feed) => feed.mode === kind));
  return mode ? <p class="hint">{strings().notLive[mode]}</p> : null;
}

function ScreenList(): JSX.Element {
  const { link } = useSession();
  const reading = usePoll(link, "programme", POLL_MS, () => link.stage.getProgramme());
  const screens = valueIn(reading)?.screens;
  const text = strings();
  if (reading && "failure" in reading) return <PollFailure reading={reading} />;
  if (screens?.length === 0) return <p class="hint">{text.noScreens}</p>;
  return (
    <ul class="screen-list" aria-label={text.screens}>
      {screens?.map((screen) => (
        <ScreenRow key={screen.id} {...screen} />
      ))}
    </ul>
  );
}

function ScreenRow({ name, address, state, background }: ProgrammeScreen): JSX.Element {
  const text = strings();
  return (
    <li title={address}>
      <b>{name ?? address}</b>
      <span class={background === "unknown" ? "warning" : "hint"}>{text.backgrounds[background]}</span>
      <span class={isScreenInTrouble(state) ? "warning" : undefined}>{text.states[state]}</span>
    </li>
  );
}
