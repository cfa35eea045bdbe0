import * as vscode from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";

import { findProgram, settings } from "./programs";

function clientOptions(outputChannel: vscode.OutputChannel): LanguageClientOptions {
  const languages = ["python", "markdown", "json", "jsonl"];
  return {
    outputChannel,
    documentSelector: [
      ...["file", "untitled"].flatMap((scheme) => languages.map((language) => ({ scheme, language }))),
      { notebook: "*", language: "python" },
      { scheme: "file", pattern: "**/{gatewalk,pyproject}.toml" },
    ],
    initializationOptions: settings(),
    // The lenses and their commands are all that can run code.
    middleware: {
      provideCodeLenses: (document, token, next) => (vscode.workspace.isTrusted ? next(document, token) : []),
      executeCommand: (command, args, next): unknown => (vscode.workspace.isTrusted ? next(command, args) : undefined),
    },
  };
}

async function reportFailure(error: unknown): Promise<void> {
  const cause = error instanceof Error ? error.message : String(error);
  if (await vscode.window.showErrorMessage(cause, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "gatewalk.path");
  }
}

export class LanguageServer {
  private readonly output = vscode.window.createOutputChannel("Gatewalk");
  private client: LanguageClient | undefined;
  /** Restarts take turns, since two clients cannot register the same commands. */
  private lastRestart = Promise.resolve();

  restart(): Promise<void> {
    this.lastRestart = this.lastRestart
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error: unknown) => void reportFailure(error));
    return this.lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) {
      await client.stop();
    }
  }

  private async start(): Promise<void> {
    const command = findProgram("gatewalk-lsp");
    this.client = new LanguageClient("gatewalk", "Gatewalk", { command }, clientOptions(this.output));
    await this.client.start();
  }
}
