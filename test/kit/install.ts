// Installs the working tree as a stranger would. npm runs in a copy, since `prepare` may rebuild `dist/`.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { freePort } from "./ports.ts";
import { Program } from "./program.ts";
import { Sender } from "./sender.ts";
import { localFlags, scratchFolder, untilReady } from "./stage.ts";

export const INSTALL_MS = 400_000;
export const NPM_FLAGS = ["--prefer-offline", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"];

const RIGHT_PROGRAM = `import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { connect } from "swarmstage/client";
import { BackendFrameSchema } from "swarmstage/proto";

export async function watch(url: string): Promise<void> {
  const stage = await connect(url);
  stage.on("frame", ({ count, ids, positionsCm }) => {
    if (count === 0) return;
    const bytes = toBinary(BackendFrameSchema, create(BackendFrameSchema));
    const type: string = fromBinary(BackendFrameSchema, bytes).$typeName;
    console.log(JSON.stringify({ id: ids[0], positionCm: [...positionsCm.subarray(0, 3)], type }));
    stage.close();
  });
}
`;

/** Each line after the imports is a mistake. The third is seen only through the types that zod infers. */
const WRONG_PROGRAM = `import { create } from "@bufbuild/protobuf"; import { connect } from "swarmstage/client"; import { BackendFrameSchema } from "swarmstage/proto";
const stage = await connect(8080);
stage.on("frame", (frame) => frame.height);
(await stage.getStats()).height;
create(BackendFrameSchema).height;
`;

/** Vitest's NODE_ENV would make a development build of the viewer. */
export function run(cwd: string, command: string, ...args: string[]): Promise<{ stdout: string }> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|VITEST|GIT_)/.test(name)));
  return promisify(execFile)(command, args, { cwd, env });
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

interface SourceCopy {
  scratch: string;
  source: string;
}

/** The working tree as a git repository, for one file of tests. */
export function useSourceCopy(): SourceCopy {
  const copy = { scratch: "", source: "" };
  beforeAll(async () => {
    const scratch = await scratchFolder();
    const source = join(scratch, "source");
    Object.assign(copy, { scratch, source });
    cpSync(".", source, { recursive: true, filter: (path) => ![".git", "node_modules"].includes(path) });
    const git = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"];
    await run(source, "git", "init");
    await run(source, "git", "add", "--all");
    await run(source, "git", ...git, "commit", "--quiet", "--no-verify", "--message=The working tree");
    symlinkSync(resolve("node_modules"), join(source, "node_modules"));
  });
  afterAll(() => rmSync(copy.scratch, { recursive: true, force: true }), 60_000);

  return copy;
}

/** What must hold of the package, wherever npm got it from. */
export function testInstall(copy: SourceCopy, origin: () => Promise<string>): void {
  let project: string;
  let installed: string;
  let compiler: Program;

  beforeAll(async () => {
    project = join(copy.scratch, "project");
    installed = join(project, "node_modules", "swarmstage");
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
    await run(project, "npm", "install", ...NPM_FLAGS, await origin());

    const compilerOptions = { strict: true, skipLibCheck: false, module: "nodenext", target: "es2022", types: [] };
    writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
    writeFileSync(join(project, "right.ts"), RIGHT_PROGRAM);
    writeFileSync(join(project, "wrong.ts"), WRONG_PROGRAM);
    compiler = new Program(resolve("node_modules/.bin/tsc"), ["--project", project, "--pretty", "false"]);
    await compiler.exited;
  }, INSTALL_MS);

  test("the command serves the viewer, and the client sees a UDP stream", async () => {
    const [port, udpPort] = [await freePort(), await freePort()];
    const url = `http://127.0.0.1:${port}`;
    const flags = [...localFlags(join(project, "data")), "--port", `${port}`, "--udp-port", `${udpPort}`];
    const stage = new Program(join(project, "node_modules/.bin/swarmstage"), ["start", ...flags]);
    onTestFinished(async () => void (await stage.stop()));
    await stage.printed(/Open /);
    await untilReady(url);

    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(/<script[^>]+src="(.+?)"/.exec(page)?.[1] ?? "no-script", url));
    expect([script.status, script.headers.get("content-type")]).toEqual([200, expect.stringContaining("javascript")]);
    await script.arrayBuffer();

    const sender = await Sender.open(udpPort);
    onTestFinished(() => sender.close());
    sender.repeat(() => [{ id: 7, at: [2, 2, 30], color: [255, 0, 0, 255] }]);
    const watch = `import("${pathToFileURL(join(project, "right.js"))}").then(({ watch }) => watch("${url}"))`;
    const watcher = new Program(process.execPath, ["--eval", watch]);
    onTestFinished(async () => void (await watcher.stop()));
    const [line] = await watcher.printed(/^\{"id".*\}$/m);
    expect(JSON.parse(line)).toEqual({ id: 7, positionCm: [200, 200, 3000], type: "swarmstage.v1.BackendFrame" });
  });

  test("a strict compiler finds a program's mistakes, and none in the package's types", () => {
    const places = compiler.output.match(/[\w.-]+\(\d+(?=,\d+\): error)/g);
    expect(places, compiler.output).toEqual([2, 3, 4, 5].map((line) => `wrong.ts(${line}`));
  });

  test("the package has every thread, chunk and file of the viewer, and no unbundled module", () => {
    const threads = ["cli", "lib", "services"]
      .flatMap((folder) => filesIn(folder).map((file) => join(folder, file)))
      .filter((file) => /(?<!-in)-thread\.ts$/.test(file))
      .map((file) => file.replace(/ts$/, "js"));
    const loose = filesIn(join(installed, "dist")).filter((file) => !/^(chunks|exports|types|viewer)\//.test(file));
    const services = SERVICE_NAMES.map((name) => `services/${name}/entry.js`);
    const entries = ["cli/main.js", "cli/supervisor/host-entry.js", ...services, ...threads];
    expect(loose).toEqual(["THIRD-PARTY-LICENSES.md", ...entries].sort());
    for (const folder of ["dist/chunks", "dist/viewer", "proto/swarmstage"]) {
      expect(filesIn(join(installed, folder))).toEqual(filesIn(join(copy.source, folder)));
    }
  });

  test("its dependencies are the libraries that its code and types import", () => {
    const imported = filesIn(join(installed, "dist"))
      .filter((file) => /^(?!viewer\/).*\.(js|ts)$/.test(file))
      .flatMap((file) => {
        const code = readFileSync(join(installed, "dist", file), "utf8");
        return [...code.matchAll(/(?:^import (?:.+ from )?|await import\()"((?:@[\w-]+\/)?[\w-]+)["/]/gm)];
      })
      .map(([, library]) => library)
      .filter((library) => !isBuiltin(library));
    const { dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    expect([...new Set(imported)].sort()).toEqual(Object.keys(dependencies));
  });
}
