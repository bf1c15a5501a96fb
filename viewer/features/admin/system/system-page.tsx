import type { JSX } from "preact";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { usePoll } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { Refusal } from "#ui/forms/command.tsx";
import { Form } from "#ui/forms/form.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { FieldEditor } from "./field-editor.tsx";
import { wordsOf } from "./field-words.ts";
import { namesIn, THRESHOLD_NAMES } from "./fields.ts";
import { systemFormOf } from "./form.ts";
import { ServerStates } from "./server-states.tsx";
import { ServicesPart } from "./services-part.tsx";
import { strings } from "./strings.ts";

/** Often enough to show what another station has changed. */
const POLL_MS = 3000;

const PARTS = [
  {
    part: "input",
    names: [
      "enableInput",
      "udpPort",
      "udpBind",
      "universeZero",
      "mavlinkVersion",
      "mavlinkPorts",
      "allowedSenders",
      "aircraftSenders",
    ],
  },
  { part: "skybrush", names: ["skybrushServers"] },
  { part: "dmx", names: ["dmxArtnetPort", "dmxSacnPort", "dmxArtnetOffset", "dmxArtnetMerge", "dmxSacnPreview"] },
  { part: "output", names: ["enableOutput", "outputs"] },
  {
    part: "stage",
    names: ["heartbeatTimeoutS", "smoothing", "expectedIds", "heightReference", "localAxes", "localOriginCm"],
  },
  { part: "recording", names: ["flightRecorder"] },
  { part: "health", names: THRESHOLD_NAMES },
] as const;

export function SystemPage(): JSX.Element {
  const session = useSession();
  const { link } = session;
  const form = systemFormOf(session);
  const reading = usePoll(link, form.ingest.value, POLL_MS, () => form.load());
  const saved = form.saved.value;
  const fault = form.fault.value;
  const isEdited = namesIn(form.edits.value).length > 0;
  const text = strings();
  const overridden = form.overridden.value.map((name) => wordsOf(name).label);
  return (
    <Form class="system" submit={() => form.apply()}>
      <div class="stack">
        <ServicesPart />
        <p class="system-scope">{text.scope}</p>
        <WhyNot needs="patchConfig" />
        <PollFailure reading={reading} />
        <IngestChoice />
        {saved &&
          PARTS.map(({ part, names }) => (
            <section key={part} class="part">
              <h3>{text.parts[part]}</h3>
              <Allowed needs="patchConfig">
                {names.map((name) => (
                  <FieldEditor key={name} name={name} saved={saved} />
                ))}
              </Allowed>
              {part === "skybrush" && saved.skybrushServers.length > 0 && <ServerStates />}
            </section>
          ))}
      </div>
      <footer>
        {fault && !fault.field && <Refusal error={fault.error} />}
        <div class="actions">
          <span class="hint" aria-live="polite">
            {form.progress.value === "applied" &&
              (overridden.length > 0 ? text.appliedForNow(overridden) : text.applied)}
          </span>
          <Button label={text.discard} class="raised" disabled={!isEdited} onClick={() => form.discard()} />
          <Allowed needs="patchConfig">
            <button type="submit" class="primary" disabled={!isEdited}>
              {text.apply}
            </button>
          </Allowed>
        </div>
      </footer>
    </Form>
  );
}

function IngestChoice(): JSX.Element | null {
  const form = systemFormOf(useSession());
  const chosen = form.ingest.value;
  const ingests = [...new Set([...form.ingests.value, chosen])].filter(Boolean);
  if (ingests.length < 2) return null;
  return (
    <Choice
      look="system-field"
      label={strings().ingest}
      options={ingests}
      names={String}
      value={chosen}
      disabled={form.progress.value === "applying"}
      onChange={(ingest) => form.choose(ingest)}
    />
  );
}
