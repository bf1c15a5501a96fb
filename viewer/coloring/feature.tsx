import "./coloring.css";
import type { JSX } from "preact";
import { formatAge, formatCount, formatPercent } from "../language/quantities.ts";
import type { Feature } from "../shell/feature.ts";
import { useStation } from "../station.ts";
import { BANDS, type Band, type CodedScheme, SCHEMES } from "./bands.ts";
import { ToneKey } from "./labels.tsx";
import { strings } from "./strings.ts";

export const coloring: Feature = {
  Overlay: ColorBar,
  shortcuts: [
    {
      keys: ["c"],
      label: () => strings().nextScheme,
      run({ settings }) {
        const next = SCHEMES.indexOf(settings.current.value.colorBy) + 1;
        settings.change({ colorBy: SCHEMES[next % SCHEMES.length] });
      },
    },
  ],
};

function ColorBar(): JSX.Element {
  const { settings } = useStation();
  const { colorBy } = settings.current.value;
  const text = strings();
  return (
    <section class="color-bar surface" aria-label={text.colorBy}>
      {colorBy !== "led" && <Legend scheme={colorBy} />}
      <div>
        {SCHEMES.map((scheme) => (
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
  const { coloring, link } = useStation();
  // The tally is no signal, so it is read at every tick.
  void link.tick.value;
  const counts = coloring.tally?.scheme === scheme ? coloring.tally.counts : undefined;
  const rows = BANDS[scheme].map((band) => ({ tone: band.tone, label: labelOf(scheme, band) }));
  if (scheme !== "age") rows.push({ tone: "unknown", label: strings().unknown });
  return (
    <dl class="facts">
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

function labelOf(scheme: CodedScheme, { from, below, tone }: Band): string {
  const text = strings();
  if (scheme === "fix") return text.fixBands[tone];
  const format = scheme === "battery" ? formatPercent : formatAge;
  if (from === 0) return text.under(format(below));
  if (below === Infinity) return text.over(format(from));
  return scheme === "battery" ? `${from}–${format(below - 1)}` : `${format(from)} – ${format(below)}`;
}
