import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DmxInput, DmxSource, DmxUniverse } from "#client/index.ts";
import { DMX_DROP_REASONS } from "#contract/limits/dmx-limits.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { formatAge, formatCount, NO_VALUE } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { dmxStrings } from "./dmx-strings.ts";

const POLL_MS = 1000;
const FIRST_SHOWN = 16;
const QUIET_AFTER_MS = 2000;
const PROTOCOLS = { artnet: "Art-Net", sacn: "sACN" };

export function DmxUniverses(): JSX.Element | null {
  const { link } = useSession();
  const reading = usePoll(link, "dmx", POLL_MS, () => link.stage.getDmx());
  const inputs = valueIn(reading)?.inputs.filter(({ artnetPort, sacnPort }) => artnetPort ?? sacnPort);
  const text = dmxStrings();
  if (!reading) return null;
  return (
    <section class="part dmx">
      <h3>{text.title}</h3>
      <PollFailure reading={reading} />
      {inputs?.length === 0 && <p class="hint">{text.off}</p>}
      {inputs?.map((input) => (
        <Input key={input.ingest} input={input} namesIngest={inputs.length > 1} />
      ))}
    </section>
  );
}

function Input({ input, namesIngest }: { input: DmxInput; namesIngest: boolean }): JSX.Element {
  const { ingest, artnetPort, sacnPort, dropped, universes } = input;
  const [showsAll, setShowsAll] = useState(false);
  const text = dmxStrings();
  const unsent = universes.filter(({ sources }) => sources.length === 0).map(({ universe }) => universe);
  const sent = universes
    .filter(({ sources }) => sources.length > 0)
    .sort((a, b) => Number(a.isHeard) - Number(b.isHeard));
  return (
    <>
      <p class="hint">
        {line(
          namesIngest && ingest,
          artnetPort !== null && text.listening(PROTOCOLS.artnet, artnetPort),
          sacnPort !== null && text.listening(PROTOCOLS.sacn, sacnPort),
        )}
      </p>
      {!universes.some(({ isHeard }) => isHeard) && <p>{text.noDesk}</p>}
      {unsent.length > 0 && <p class="hint">{text.rigNotHeard(formatIdRanges(unsent))}</p>}
      {DMX_DROP_REASONS.filter((reason) => dropped[reason]).map((reason) => (
        <p key={reason} class="hint">
          <b class="warning">{formatCount(dropped[reason] ?? 0)} ×</b> {text.dropped[reason]}
        </p>
      ))}
      {(showsAll ? sent : sent.slice(0, FIRST_SHOWN)).map((universe) => (
        <Universe key={universe.universe} {...universe} />
      ))}
      {!showsAll && sent.length > FIRST_SHOWN && (
        <Button label={text.showAll(sent.length)} onClick={() => setShowsAll(true)} />
      )}
    </>
  );
}

function Universe({ universe, artnetUniverse, isHeard, isInRig, sources }: DmxUniverse): JSX.Element {
  const text = dmxStrings();
  return (
    <article class="dmx-universe">
      <header>
        <b>{text.universe(universe)}</b>
        <span class="hint">{line(`${PROTOCOLS.artnet} ${artnetUniverse ?? NO_VALUE}`, !isInRig && text.notInRig)}</span>
      </header>
      {!isHeard && <b class="warning">{text.notHeard}</b>}
      {sources.map((source, index) => (
        <Desk key={index} {...source} />
      ))}
    </article>
  );
}

function Desk({ protocol, address, name, priority, hasSlotPriorities, state, rateHz, ageMs }: DmxSource): JSX.Element {
  const text = dmxStrings();
  return (
    <div class="dmx-desk">
      <header>
        <span>{line(name, address)}</span>
        <span class={state === "silent" || state === "ignored" ? "warning" : ""}>{text.states[state]}</span>
      </header>
      <p class="hint">
        {line(
          PROTOCOLS[protocol],
          hasSlotPriorities ? text.slotPriorities : priority !== null && text.priority(priority),
          ageMs > QUIET_AFTER_MS ? text.lastHeard(formatAge(ageMs)) : `${Math.round(rateHz)} Hz`,
        )}
      </p>
    </div>
  );
}

function line(...parts: (string | false | null)[]): string {
  return parts.filter(Boolean).join(" · ");
}
