import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { CommandButton } from "#session/controls/command-button.tsx";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { NO_VALUE } from "#ui/language/quantities.ts";
import { type ServiceRow, serviceRows } from "./service-rows.ts";
import { strings } from "./service-strings.ts";

const POLL_MS = 1000;

/** Each service that answers, where it runs, and whether a standby could take over. */
export function ServicesPart(): JSX.Element {
  const { link } = useSession();
  const reading = usePoll(link, "services", POLL_MS, () => link.stage.getServices());
  const rows = serviceRows(valueIn(reading)?.services ?? []);
  const text = strings();
  // Without standbys it is folded, since the settings below matter more. Losing the last one must not fold it.
  const hasHadStandby = useRef(false);
  hasHadStandby.current ||= rows.some(({ standbys }) => standbys.length > 0);
  return (
    <details class="system-services" open={hasHadStandby.current}>
      <summary>{text.title}</summary>
      <PollFailure reading={reading} />
      {rows.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>{text.service}</th>
              <th>{text.machine}</th>
              <th>{text.generation}</th>
              <th>{text.standby}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              // Not by instance, so that an open question or a refusal outlives a take-over.
              <Row key={row.isOwner ? row.name : `${row.name} ${row.serving?.url}`} {...row} />
            ))}
          </tbody>
        </table>
      )}
    </details>
  );
}

function Row({ name, serving, standbys, isOwner }: ServiceRow): JSX.Element {
  const { stage, status } = useSession().link;
  const hasQuorum = !status.value?.problems.some(({ code }) => code === "noQuorum");
  const text = strings();
  const trouble = !serving ? text.unserved : serving.role === null ? text.refused : !serving.ready && text.notReady;
  return (
    <tr>
      <th scope="row">{name}</th>
      <td title={serving?.instance}>
        {serving && (serving.machine ?? NO_VALUE)}
        {trouble && <p class="warning">{trouble}</p>}
      </td>
      <td>{serving?.generation ?? NO_VALUE}</td>
      <td>
        {standbys.length === 0 && (isOwner ? text.none : NO_VALUE)}
        {standbys.map(({ url, instance, machine, upToDate }) => (
          <p key={url} title={instance} class={upToDate && hasQuorum ? undefined : "warning"}>
            {(!hasQuorum ? text.noQuorumOn : upToDate ? text.readyOn : text.behindOn)(machine ?? instance)}
          </p>
        ))}
        {serving && standbys.length > 0 && (
          <CommandButton
            look="raised"
            label={text.handOver}
            needs="handOver"
            disabled={!hasQuorum || !standbys.some(({ upToDate }) => upToDate)}
            confirm={{ question: text.handOverQuestion(name), consequence: text.handOverConsequence }}
            run={() => stage.handOver({ params: { name } })}
          />
        )}
      </td>
    </tr>
  );
}
