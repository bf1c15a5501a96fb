// The dashboard's two kinds of panel, in one style.
import * as common from "@grafana/grafana-foundation-sdk/common";
import * as dashboard from "@grafana/grafana-foundation-sdk/dashboard";
import { DataqueryBuilder } from "@grafana/grafana-foundation-sdk/prometheus";
import * as stat from "@grafana/grafana-foundation-sdk/stat";
import * as timeseries from "@grafana/grafana-foundation-sdk/timeseries";

const DATASOURCE = { type: "prometheus", uid: "swarmstage-prometheus" };

interface Panel {
  title: string;
  description: string;
  /** Of the row's 24 columns. */
  width: number;
  /** PromQL, by its legend. */
  queries: Record<string, string>;
  unit?: string;
  decimals?: number;
  /** What it says when there is no series. */
  noValue?: string;
}

interface Figure extends Panel {
  /** The value from which each colour holds, ascending. */
  from?: Record<string, number>;
  /** Words in place of values. */
  words?: Record<number, dashboard.ValueMappingResult>;
}

interface Chart extends Panel {
  /** The colour of which the series are shades, or a colour for each. */
  color?: "blue" | "orange" | "red" | "palette";
  colorOf?: Record<string, string>;
  /** Where an alert fires, drawn as a dashed line. */
  alertAt?: number;
  /** The axis, where it is not from zero to the highest value. */
  range?: "ratio" | "fitted";
}

/** The present value. A query with a legend gives a named value for each series. */
export function figure({ from = {}, words, ...panel }: Figure): stat.PanelBuilder {
  const builder = describe(new stat.PanelBuilder(), panel)
    .height(4)
    .targets(queriesOf(panel).map((query) => query.instant()))
    .colorScheme(new dashboard.FieldColorBuilder().mode(dashboard.FieldColorModeId.Thresholds))
    .thresholds(thresholds("text", from))
    .colorMode(common.BigValueColorMode.Value)
    .graphMode(common.BigValueGraphMode.None)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(["last"]));
  if (words) builder.mappings([{ type: dashboard.MappingType.ValueToText, options: words }]);
  if (Object.keys(panel.queries).some((legend) => legend.includes("{{"))) {
    builder
      .textMode(common.BigValueTextMode.ValueAndName)
      .text(new common.VizTextDisplayOptionsBuilder().titleSize(14).valueSize(20));
  }
  return builder;
}

/** Values over time. */
export function chart({ color = "blue", colorOf = {}, alertAt, range, ...panel }: Chart): timeseries.PanelBuilder {
  const { PaletteClassic, Shades, Fixed } = dashboard.FieldColorModeId;
  const scheme = new dashboard.FieldColorBuilder();
  const builder = describe(new timeseries.PanelBuilder(), panel)
    .height(7)
    .targets(queriesOf(panel))
    .colorScheme(color === "palette" ? scheme.mode(PaletteClassic) : scheme.mode(Shades).fixedColor(color))
    .lineWidth(2)
    .fillOpacity(8)
    .showPoints(common.VisibilityMode.Never)
    .legend(new common.VizLegendOptionsBuilder().showLegend(true))
    .tooltip(new common.VizTooltipOptionsBuilder().mode(common.TooltipDisplayMode.Multi));
  if (range !== "fitted") builder.min(0);
  if (range === "ratio") builder.max(1);
  if (alertAt !== undefined) {
    builder
      .thresholds(thresholds("transparent", { orange: alertAt }))
      .thresholdsStyle(new common.GraphThresholdsStyleConfigBuilder().mode(common.GraphThresholdsStyleMode.Dashed))
      .axisSoftMax(alertAt * 1.2);
  }
  for (const [name, fixedColor] of Object.entries(colorOf)) {
    builder.overrideByName(name, [{ id: "color", value: { mode: Fixed, fixedColor } }]);
  }
  return builder;
}

function describe<Builder extends stat.PanelBuilder | timeseries.PanelBuilder>(
  builder: Builder,
  panel: Panel,
): Builder {
  builder.title(panel.title).description(panel.description).span(panel.width).datasource(DATASOURCE);
  if (panel.unit) builder.unit(panel.unit);
  if (panel.decimals !== undefined) builder.decimals(panel.decimals);
  if (panel.noValue) builder.noValue(panel.noValue);
  return builder;
}

function queriesOf({ queries }: Panel): DataqueryBuilder[] {
  return Object.entries(queries).map(([legend, expression], index) =>
    new DataqueryBuilder().refId("ABCDEFGH".charAt(index)).expr(expression).legendFormat(legend),
  );
}

function thresholds(base: string, from: Record<string, number>): dashboard.ThresholdsConfigBuilder {
  const steps = Object.entries(from).map(([color, value]) => ({ color, value }));
  return new dashboard.ThresholdsConfigBuilder()
    .mode(dashboard.ThresholdsMode.Absolute)
    .steps([{ color: base, value: null }, ...steps]);
}
