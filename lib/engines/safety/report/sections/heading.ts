import { VERSION } from "#runtime/service/version.ts";
import { clockText, plainNumber } from "../markup/figures.ts";
import { html } from "../markup/html.ts";
import { facts, type Section } from "../markup/parts.ts";

export const heading: Section = ({ result: { show }, simulated, words, createdAt }) =>
  html`<header><p class="masthead"><span>${simulated ? words.simulated.title : words.title}</span><span>Swarmstage ${VERSION}</span></p>
    <h1>${show.name}</h1>
    ${facts([
      [words.subject, simulated ? words.simulated.flight : show.kind === "recording" ? words.recording : words.plan],
      [words.drones, plainNumber(show.droneCount)],
      [words.duration, clockText(show.durationS, 1)],
      [words.created, `${createdAt.toISOString().slice(0, 16).replace("T", " ")} UTC`],
    ])}</header>`;
