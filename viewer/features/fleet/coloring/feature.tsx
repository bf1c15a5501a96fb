import "./coloring.css";
import type { JSX } from "preact";
import { COLOR_SCHEMES } from "#contract/api/view-schemas.ts";
import { BANDS, type Band, type CodedScheme } from "#scene/coloring/bands.ts";
import { HEALTH_TONES, PART_USED_PERCENT } from "#scene/coloring/health-tones.ts";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { type Session, useSession } from "#session/session.ts";
import type { Scheme } from "#session/settings/settings.ts";
import { formatAge, formatCount, formatMetres, formatPercent } from "#ui/language/quantities.ts";
import { language } from "#ui/language/strings.ts";
import { HEALTH_LABELS, WORST_FIRST } from "./health-labels.ts";
import { strings } from "./strings.ts";
import { ToneKey } from "./tone-key.tsx";

export const coloring: Feature = ({ session }) => ({
  slots: { overlays: [ColorBar] },
  viewParts: {
    colorBy: {
      read: () => session.settings.current.peek().colorBy,
      show: (colorBy) => session.settings.change({ colorBy }),
    },
  },
  actions: () =>
    schemesOnOffer(session).map((colorBy) => ({
      label: strings().colorByScheme(strings().schemes[colorBy]),
      run: () => session.settings.change({ colorBy }),
    })),
  shortcuts: [
    {
      keys: ["c"],
      label: () => strings().nextScheme,
      run() {
        const schemes = schemesOnOffer(session);
        const next = schemes.indexOf(session.settings.current.value.colorBy) + 1;
        session.settings.change({ colorBy: schemes[next % schemes.length] });
      },
    },
  ],
});

/** Deviation needs a plan, but stays on offer while it is chosen. */
function schemesOnOffer(session: Session): Scheme[] {
  const hasDeviation = session.picture.hasPlan.value || session.settings.current.value.colorBy === "deviation";
  return COLOR_SCHEMES.filter((scheme) => scheme !== "deviation" || hasDeviation);
}

function ColorBar(): JSX.Element {
  const session = useSession();
  const { settings } = session;
  const { colorBy } = settings.current.value;
  const text = strings();
  return (
    <section class="coloring" aria-label={text.colorBy}>
      {colorBy !== "led" && <Legend scheme={colorBy} />}
      <div class="color-bar surface">
        {schemesOnOffer(session).map((scheme) => (
          <button
            key={scheme}
            type="button"
            title={`${text.nextScheme} (C)`}
            aria-pressed={scheme === colorBy}
            onClick={() => settings.change({ colorBy: scheme })}
          >
            {text.schemes[scheme]}
          </button>
        ))}
      </div>
    </section>
  );
}

function Legend({ scheme }: { scheme: CodedScheme }): JSX.Element {
  const { link, picture } = useSession();
  const { coloring } = useScene();
  // The tally is not a signal, so it is read at every tick.
  void link.tick.value;
  const counts = coloring.tally?.scheme === scheme ? coloring.tally.counts : undefined;
  const maxDeviationM = picture.deviations.peek()?.maxDeviationM ?? NaN;
  const rows = BANDS[scheme].map((band) => ({ tone: band.tone, label: labelOf(scheme, band, maxDeviationM) }));
  if (scheme !== "age")
    rows.push({ tone: "unknown", label: strings()[scheme === "deviation" ? "uncompared" : "unknown"] });
  return (
    <dl class="color-legend facts surface">
      {rows.map(({ tone, label }, index) => (
        <div key={tone}>
          <dt>
            <ToneKey tone={tone} />
            {label}
          </dt>
          <dd>{counts && formatCount(counts[index])}</dd>
        </div>
      ))}
    </dl>
  );
}

function labelOf(scheme: CodedScheme, { from, below, tone }: Band, maxDeviationM: number): string {
  const text = strings();
  if (scheme === "fix") return text.fixBands[tone];
  if (scheme === "battery") return text.batteryBands[tone] ?? text.under(formatPercent(PART_USED_PERCENT));
  if (scheme === "health") {
    return HEALTH_LABELS[WORST_FIRST.find((state) => HEALTH_TONES[state] === tone) ?? "unknown"][language.value];
  }
  const formatDeviation = (thresholds: number): string => formatMetres(thresholds * maxDeviationM * 100, 2);
  const format = { age: formatAge, deviation: formatDeviation }[scheme];
  if (from === 0) return text.under(format(below));
  if (below === Infinity) return text.over(format(from));
  return `${format(from)} – ${format(below)}`;
}
