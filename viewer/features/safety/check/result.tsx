import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type CheckResult, FINDING_KINDS, type FindingKind, type ShowSummary } from "#client/index.ts";
import { LIMIT_OF } from "#contract/limits/safety-limits.ts";
import { EXEMPTIONS } from "#contract/unchecked/exemptions.ts";
import { reasonMessage } from "#contract/unchecked/reasons.ts";
import { exemptionsOf, otherWarnings } from "#engines/safety/report/markup/result-rows.ts";
import { useSession } from "#session/session.ts";
import { messageText } from "#ui/language/messages.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Icon } from "#ui/widgets/icon.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { ToggleButtons } from "#ui/widgets/toggle-buttons.tsx";
import { fenceName } from "../fences/fence-list.tsx";
import { useFreshLimits } from "../limits/limits-store.ts";
import { formatLimit, formatValue, MEASURES, UNITS } from "../measures.ts";
import { strings as safetyStrings } from "../strings.ts";
import { checkerOf } from "./checker.ts";
import { MomentList, nameDrones, type PartProps } from "./moment-list.tsx";
import { Dropouts, PlanComparison } from "./recording-parts.tsx";
import { strings } from "./strings.ts";
import { useVisit } from "./use-visit.tsx";

/** Both of a close pair. */
const DRONES_OFFERED = 2;
const ABOUT_HEIGHT: FindingKind[] = ["altitude", "floor", "climb", "descent"];
const MOST_ROWS = 20;
const LOOKS = {
  passed: { icon: "M4 10.5l4 4 8-9", tone: "" },
  failed: { icon: "M10 3l8 14H2zM10 8.5v4M10 14.6v.1", tone: "error" },
  incomplete: { icon: "M7 7.2a3 3 0 1 1 4.3 2.7c-.9.5-1.3 1-1.3 2.1M10 15.4v.1", tone: "warning" },
};

interface Props {
  show: ShowSummary;
  result: CheckResult;
  /** Beside the verdict. */
  buttons: JSX.Element;
}

export function Result({ show, result, buttons }: Props): JSX.Element {
  useFreshLimits(show.id);
  const outdatedBy = checkerOf(useSession()).outdatedBy(show, result);
  const { visit, notice } = useVisit(show.id);
  const part = { result, onVisit: visit };
  const text = strings();
  return (
    <>
      <div class="field verdict" data-outdated={!!outdatedBy} aria-live="polite">
        {outdatedBy && <p class="warning">{text.outdated[outdatedBy]}</p>}
        <div class="verdict-row">
          <p class={`headline ${LOOKS[result.verdict].tone}`}>
            <Icon path={LOOKS[result.verdict].icon} />
            {text.verdicts[result.verdict]}
          </p>
          {buttons}
        </div>
        {result.totalFindings === 0 && (
          <p>
            {text.why[result.verdict](0)} <span class="hint">{text.advice}</span>
          </p>
        )}
        <Notes notes={otherWarnings(result)} />
      </div>
      {notice}
      {result.totalFindings > 0 && <Findings {...part} showId={show.id} />}
      {result.unchecked.length > 0 && <UncheckedParts {...part} />}
      <Extremes {...part} />
      {result.show.kind === "recording" && <Dropouts {...part} />}
      {result.comparison && <PlanComparison comparison={result.comparison} onVisit={visit} />}
    </>
  );
}

function Findings({ result, onVisit, showId }: PartProps & { showId: string }): JSX.Element {
  const { counts, totalFindings, limits } = result;
  const [wanted, setWanted] = useState<FindingKind>();
  const chosen = wanted && counts[wanted] > 0 ? wanted : undefined;
  const kinds = FINDING_KINDS.filter((kind) => counts[kind] > 0);
  const findings = result.findings.filter(({ kind }) => !chosen || kind === chosen);
  const totalOf = (kind: FindingKind | undefined): number => (kind ? counts[kind] : totalFindings);
  const text = { ...safetyStrings(), ...strings() };
  const labelOf = (kind: FindingKind | undefined): JSX.Element => (
    <>
      {kind ? text.kinds[kind] : text.all} <span class="hint">{formatCount(totalOf(kind))}</span>
    </>
  );
  return (
    <section class="field">
      {kinds.length > 1 ? (
        <div class="chips kind-filter">
          <ToggleButtons options={[undefined, ...kinds]} value={chosen} labelOf={labelOf} onChange={setWanted} />
        </div>
      ) : (
        <p>{text.why.failed(totalFindings)}</p>
      )}
      {findings.length < totalOf(chosen) && <p class="hint">{text.listed(findings.length, totalOf(chosen))}</p>}
      <MomentList
        key={chosen}
        label={text.findings}
        items={findings}
        onVisit={onVisit}
        rowOf={(finding) => ({
          moment: finding,
          title: text.kinds[finding.kind],
          value: formatValue(finding.value, UNITS[finding.kind]),
          note:
            finding.fence === undefined
              ? (finding.fenceName ?? text.limit(formatLimit(finding.limit, UNITS[finding.kind])))
              : fenceName(limits.fences, finding.fence),
          isTrouble: true,
          droneCount: finding.droneCount,
        })}
      />
      <EditButtons showId={showId} findings={findings} />
      <p class="hint">{text.advice}</p>
    </section>
  );
}

function Extremes({ result, onVisit }: PartProps): JSX.Element | null {
  const { extremes, limits, counts } = result;
  const text = { ...safetyStrings(), ...strings() };
  const measured = MEASURES.flatMap((kind) => (extremes[kind] ? [{ kind, extreme: extremes[kind] }] : []));
  if (measured.length === 0) return null;
  return (
    <section class="part">
      <h3>{text.extremes}</h3>
      <MomentList
        label={text.extremes}
        items={measured}
        onVisit={onVisit}
        rowOf={({ kind, extreme }) => ({
          moment: extreme,
          title: text.kinds[kind],
          value: `${formatValue(extreme.value, UNITS[kind])}${extreme.excuse ? " *" : ""}`,
          note: text.limit(formatLimit(limits[LIMIT_OF[kind]], UNITS[kind])),
          isTrouble: counts[kind] > 0,
        })}
      />
      {exemptionsOf(result).map((excuse) => (
        <p key={excuse} class="hint">
          * {messageText(EXEMPTIONS[excuse])}
        </p>
      ))}
    </section>
  );
}

/** Which drones were not checked, when and why. Each row leads to its start. */
function UncheckedParts({ result: { unchecked }, onVisit }: PartProps): JSX.Element {
  const text = strings();
  return (
    <section class="part">
      <h3>{text.unchecked}</h3>
      <div class="unchecked">
        {unchecked.slice(0, MOST_ROWS).map((part, index) => (
          <button
            key={index}
            type="button"
            class="raised"
            onClick={() => onVisit({ timeS: part.startS, droneIds: part.droneIds })}
          >
            <span>{messageText(reasonMessage(part))}</span>
            <span class="hint">
              {formatShowTime(part.startS, 2)} – {formatShowTime(part.endS, 2)} ·{" "}
              {part.droneCount > 0 ? nameDrones(part.droneIds, part.droneCount) : text.everyDrone}
            </span>
          </button>
        ))}
      </div>
      {unchecked.length > MOST_ROWS && <p class="hint">{text.more(unchecked.length - MOST_ROWS)}</p>}
    </section>
  );
}

/** Opens the editor on the keys of the selected finding. A check's charts otherwise replace the editor in the dock. */
function EditButtons({ showId, findings }: Pick<CheckResult, "findings"> & { showId: string }): JSX.Element | null {
  const session = useSession();
  const checker = checkerOf(session);
  const finding = findings.find((listed) => listed === checker.visited.value?.moment);
  const loaded = session.link.loadedShow.value;
  if (!finding || loaded?.id !== showId || loaded.kind !== "curves") return null;
  const { kind, startS, endS, droneIds } = finding;
  const edit = (droneId: number): void =>
    batch(() => {
      checker.areChartsOpen = false;
      session.selection.editKeys({ showId, droneId, startS, endS, isHeight: ABOUT_HEIGHT.includes(kind) });
    });
  return (
    <div class="beside-title">
      <span class="hint">{strings().editDrone}</span>
      {droneIds.slice(0, DRONES_OFFERED).map((droneId) => (
        <button
          key={droneId}
          type="button"
          class="raised"
          aria-label={`${strings().editDrone} ${droneId}`}
          onClick={() => edit(droneId)}
        >
          {droneId}
        </button>
      ))}
    </div>
  );
}
