import { execSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join, matchesGlob } from "node:path";

/**
 * Carries out the Dockerfile's COPY and RUN steps below `folder`, with this machine's Node, and returns the last stage's
 * /app. Steps that change the image outside /app are left out.
 */
export function buildImage(folder: string): string {
  const ignored = readFileSync(".dockerignore", "utf8").split("\n").filter(Boolean);
  const isSent = (path: string): boolean => !ignored.some((pattern) => matchesGlob(path, pattern));
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|VITEST)/.test(name)));
  let app = "";
  for (const line of readFileSync("infra/Dockerfile", "utf8").replaceAll("\\\n", "").split("\n")) {
    const [instruction, ...words] = line.split(/ +/);
    if (instruction === "FROM") {
      app = join(folder, words[2] ?? "image", "app");
      mkdirSync(app, { recursive: true });
    } else if (instruction === "COPY") {
      const stage = /^--from=(.+)/.exec(words[0])?.[1];
      const target = words[words.length - 1];
      for (const source of words.slice(stage ? 1 : 0, -1)) {
        const to = join(app, target, target.endsWith("/") ? basename(source) : "");
        if (stage) cpSync(join(folder, stage, source), to, { recursive: true, verbatimSymlinks: true });
        else cpSync(source, to, { recursive: true, filter: isSent });
      }
    } else if (instruction === "RUN" && !words.some((word) => word.startsWith("/"))) {
      execSync(words.join(" "), { cwd: app, env, stdio: "inherit" });
    }
  }
  return app;
}
