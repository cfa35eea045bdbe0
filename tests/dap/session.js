import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { DebugClient } from "@vscode/debugadapter-testsupport";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const ADAPTER = path.join(process.env.GATEWALK_BUILD ?? path.join(ROOT, "build"), "bin", "gatewalk-dap");

/** An adapter of its own, with a folder for its programs. */
class Session extends DebugClient {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "gatewalk-dap-"));
  output = [];

  constructor() {
    super(ADAPTER, "--stdio", "gatewalk");
    this.on("output", (event) => this.output.push(event.body));
    this.on("exited", (event) => (this.exitCode = event.body.exitCode));
  }

  write(name, content) {
    fs.writeFileSync(path.join(this.folder, name), content);
    return path.join(this.folder, name);
  }

  printed(category) {
    return this.output.flatMap((body) => (!category || body.category === category ? [body.output] : [])).join("");
  }

  /** Launches `code` as a script, and leaves it to the caller to end the configuration. */
  async prepare(code, { breakpoints = [], filters, client, ...launch } = {}) {
    await this.initializeRequest({ adapterID: "gatewalk", ...client });
    this.source = { path: launch.program ?? this.write("steps.py", code) };
    this.placed = await this.setBreakpoints(breakpoints);
    await this.launchRequest({ program: this.source.path, ...launch });
    if (filters) {
      await this.setExceptionBreakpointsRequest({ filters });
    }
  }

  async begin(code, options) {
    await this.prepare(code, options);
    return this.move("configurationDone");
  }

  async setBreakpoints(breakpoints, source = this.source) {
    return (await this.setBreakpointsRequest({ source, breakpoints })).body.breakpoints;
  }

  /** Where the request leads: "reason line:column", or "end". */
  async move(command, granularity) {
    const halted = new Promise((resolve) => {
      const onHalt = (event) => {
        this.off("stopped", onHalt).off("terminated", onHalt);
        resolve(event);
      };
      this.on("stopped", onHalt).on("terminated", onHalt);
    });
    await this.send(command, { threadId: 1, granularity });
    this.halt = await halted;
    if (this.halt.event === "terminated") {
      return "end";
    }
    this.frames = (await this.stackTraceRequest({ threadId: 1 })).body.stackFrames;
    return `${this.halt.body.reason} ${this.frames[0].line}:${this.frames[0].column}`;
  }

  async moves(commands, granularity) {
    const places = [];
    for (const command of commands.split(" ")) {
      places.push(await this.move(command, granularity));
    }
    return places;
  }

  async value(expression, frameId = this.frames[0].id) {
    return (await this.evaluateRequest({ expression, frameId })).body.result;
  }

  async children({ variablesReference }, page) {
    return (await this.variablesRequest({ variablesReference, ...page })).body.variables;
  }
}

export function sessionTest(name, body) {
  test(name, { timeout: 120_000 }, async (context) => {
    const session = new Session();
    context.after(async () => {
      await session.stop();
      fs.rmSync(session.folder, { recursive: true });
    });
    await session.start();
    await body(session);
  });
}
