import "./log.css";
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AuditEntry } from "#client/index.ts";
import { auditSentence } from "#contract/endpoints/audit-sentence.ts";
import { useWhyNot, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { usePoll } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { formatCount } from "#ui/language/quantities.ts";
import { language } from "#ui/language/strings.ts";
import { NOTHING_READ, PAGE_SIZE, plainDetail, withNewest, withOlder } from "./entries.ts";
import { strings } from "./strings.ts";

const POLL_MS = 2000;
/** The Swedish locale formats dates and times as ISO 8601. */
const DAY = new Intl.DateTimeFormat("sv-SE", { dateStyle: "short" });
const TIME = new Intl.DateTimeFormat("sv-SE", { timeStyle: "medium" });

interface Line extends AuditEntry {
  day: string;
  sentence: string;
}

export function LogTab(): JSX.Element {
  return useWhyNot("getAudit") ? <WhyNot needs="getAudit" /> : <Log />;
}

function Log(): JSX.Element {
  const { link } = useSession();
  const excerpt = useSignal(NOTHING_READ);
  const [query, setQuery] = useState("");
  const [onlyRefused, setOnlyRefused] = useState(false);
  const reading = usePoll(link, "log", POLL_MS, async () => {
    const { entries } = await link.stage.getAudit({ limit: PAGE_SIZE });
    excerpt.value = withNewest(excerpt.peek(), entries);
  });
  const { entries, hasOlder } = excerpt.value;
  const readOlder = async (): Promise<void> => {
    const before = entries[entries.length - 1].number;
    const page = await link.stage.getAudit({ limit: PAGE_SIZE, before });
    excerpt.value = withOlder(excerpt.peek(), before, page.entries);
  };
  const text = strings();
  const lines = entries
    .filter(({ status }) => !onlyRefused || status >= 400)
    .map((entry): Line => {
      const sentence = auditSentence(entry, language.value);
      return { ...entry, sentence, detail: plainDetail(entry), day: DAY.format(new Date(entry.time)) };
    })
    .filter((line) => fits(line, query));
  return (
    <>
      <div class="field">
        <input
          type="search"
          aria-label={text.filter}
          placeholder={text.filter}
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <Check label={text.onlyRefused} checked={onlyRefused} onChange={setOnlyRefused} />
      </div>
      <PollFailure reading={reading} />
      {reading && "value" in reading && lines.length === 0 && (
        <p class="hint">{entries.length === 0 ? text.empty : text.noMatch(formatCount(entries.length))}</p>
      )}
      <ul class="log">
        {lines.map((line, index) => (
          <LogLine key={line.number} line={line} startsDay={line.day !== lines[index - 1]?.day} />
        ))}
      </ul>
      {hasOlder && <CommandButton label={text.older} look="raised" run={readOlder} />}
    </>
  );
}

function LogLine({ line, startsDay }: { line: Line; startsDay: boolean }): JSX.Element {
  const { time, day, sentence, detail, status, via, address } = line;
  const text = strings();
  return (
    <li>
      {startsDay && <h3 class="hint">{day}</h3>}
      <time class="hint" dateTime={time}>
        {TIME.format(new Date(time))}
      </time>
      <p>
        {status >= 400 && <span class="warning">{status < 500 ? text.refused : text.failed} · </span>}
        <b>{sentence}</b>
      </p>
      <p class="hint">{[via === "osc" && "OSC", address].filter(Boolean).join(" · ")}</p>
      {detail && <p class="hint">{detail}</p>}
    </li>
  );
}

function fits({ actor, sentence, action, detail, via, address }: Line, query: string): boolean {
  const all = [actor, sentence, action, detail, via, address].join(" ").toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}
