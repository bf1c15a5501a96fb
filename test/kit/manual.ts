// The manual as data: its pages, links, headings and fenced blocks.
import { readdirSync, readFileSync } from "node:fs";

export interface Page {
  path: string;
  text: string;
  /** The text without its fenced blocks. */
  prose: string;
  blocks: Array<{ language: string; code: string }>;
}

const FENCE = /^ *```(\w*)\n([^\0]*?)^ *```$/gm;

export function readManual(): Page[] {
  const docs = readdirSync("docs", { recursive: true, encoding: "utf8" }).map((name) => `docs/${name}`);
  return ["README.md", "README.zh-CN.md", ...docs.filter((path) => path.endsWith(".md")).sort()].map((path) => {
    const text = readFileSync(path, "utf8");
    const blocks = [...text.matchAll(FENCE)].map(([, language, code]) => ({ language, code }));
    return { path: path.replaceAll("\\", "/"), text, prose: text.replace(FENCE, ""), blocks };
  });
}

/** Where its links lead, apart from those to the web. */
export function linksOf({ prose }: Page): string[] {
  return [...prose.matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, target]) => target);
}

/** The anchors that GitHub gives its headings. */
export function anchorsOf({ prose }: Page): string[] {
  return [...prose.matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

/** A shell block's commands, each on one line and without its comment. */
export function commandsOf(code: string): string[] {
  const lines = code.replace(/\\\n\s*/g, "").split("\n");
  return lines.map((line) => line.replace(/(^|\s+)# .*/, "").trim()).filter(Boolean);
}
