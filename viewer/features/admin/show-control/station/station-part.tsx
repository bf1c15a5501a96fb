import type { JSX } from "preact";
import { formatTimecode, timecodeAt } from "#core/time/timecode.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { Choice } from "#ui/forms/choice.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { InlineForm } from "#ui/forms/form.tsx";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { errorText } from "#ui/language/messages.ts";
import { Button } from "#ui/widgets/button.tsx";
import type { InputListener } from "./input-listener.ts";
import { MOST_DELAY_MS } from "./input-settings.ts";
import { stationTimecodeOf } from "./station-timecode.ts";
import { signalText, strings } from "./strings.ts";

const INPUTS = [undefined, "ltc", "mtc"] as const;

/** Takes LTC or MIDI timecode in at this station. It can be checked here before it is fed to the show clock. */
export function StationPart(): JSX.Element {
  const session = useSession();
  const station = stationTimecodeOf(session);
  const [listener, sender] = [station.listener.value, station.sender.value];
  const command = useCommand();
  const text = strings();
  const needs = sender ? "stopTimecodeFeed" : "startTimecodeFeed";
  void session.link.tick.value;
  return (
    <section class="part show-control" aria-label={text.title}>
      <h3>{text.title}</h3>
      <Choice
        label={text.input}
        options={INPUTS}
        value={listener?.input}
        names={(input) => text.inputs[input ?? "none"]}
        disabled={Boolean(sender)}
        onChange={(input) => station.listen(input)}
      />
      {listener && (
        <>
          <DeviceChoice listener={listener} />
          <SignalFacts listener={listener} />
          <Allowed needs={needs}>
            <Check
              label={text.feeds}
              checked={Boolean(sender)}
              onChange={(on) => command.run(() => (on ? station.startFeeding(listener.input) : station.stopFeeding()))}
            />
          </Allowed>
          <WhyNot needs={needs} />
          {sender && listener.status().kind === "timecode" && (
            <p class={sender.state === "unanswered" ? "warning" : "hint"}>{text.feed[sender.state]}</p>
          )}
          <Refusal error={command.error} />
          {station.refusal.value && <p class="error">{errorText(station.refusal.value)}</p>}
          <DelayForm key={listener.input} listener={listener} />
        </>
      )}
    </section>
  );
}

function DeviceChoice({ listener }: { listener: InputListener }): JSX.Element | null {
  const { input, settings, monitor, devices } = listener;
  const { deviceId = devices.value.at(0)?.id, channel } = settings.current.value;
  const text = strings();
  if (devices.value.length === 0) return null;
  return (
    <div class="field-row input-device">
      <Choice
        label={text.device[input]}
        options={[...new Set([...devices.value.map(({ id }) => id), deviceId])]}
        value={deviceId}
        names={(id) => devices.value.find((device) => device.id === id)?.name ?? text.unplugged}
        onChange={(id) => listener.chooseDevice(id)}
      />
      {input === "ltc" && (
        <Choice
          label={text.channel}
          options={Array.from({ length: Math.max(monitor.channelCount, channel + 1) }, (_, index) => index)}
          value={channel}
          names={(index) => `${index + 1}`}
          onChange={(index) => settings.change({ channel: index })}
        />
      )}
    </div>
  );
}

function SignalFacts({ listener }: { listener: InputListener }): JSX.Element {
  void useSession().link.tick.value;
  const text = strings();
  const status = listener.status();
  const levelDbfs = listener.monitor.levelDbfs(listener.settings.current.value.channel, performance.now());
  const isCalm = ["timecode", "asking", "silence", "noMidi"].includes(status.kind);
  return (
    <>
      {listener.input === "ltc" && !listener.trouble.value && (
        <p class="input-level">
          <meter aria-label={text.level} min={-60} max={0} value={levelDbfs} />
          {`${Math.round(levelDbfs)} dBFS`}
        </p>
      )}
      <p class={isCalm ? "hint" : "warning"}>
        {status.kind === "timecode" && (
          <b>{formatTimecode(timecodeAt(status.reading.timeS, status.reading.rate))} · </b>
        )}
        {signalText(listener)}
      </p>
      {status.kind === "timecode" && status.isPulledDown && <p class="warning">{text.pulledDown}</p>}
      {status.kind === "refused" && <Button label={text.askAgain} class="raised" onClick={() => listener.reopen()} />}
    </>
  );
}

function DelayForm({ listener: { input, settings } }: { listener: InputListener }): JSX.Element {
  const text = strings();
  const delayMs = {
    label: text.delay,
    saved: `${settings.current.value.delayMs}`,
    parse: asNumber(text.badDelay(MOST_DELAY_MS), (ms) => Math.abs(ms) <= MOST_DELAY_MS),
  };
  const draft = keptDraft(useSession(), `${input} delay`);
  const form = useForm({ delayMs }, { draft, submit: (values) => settings.change(values) });
  return <InlineForm form={form} label={commonStrings().save} disabled={!form.isEdited} />;
}
