import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("gatewalk");
}

/** A path from the settings: `~` is the home folder, and a relative one starts at the first workspace folder. */
export function resolveSetting(given: string): string {
  const base = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
  return given.startsWith("~/") ? path.join(os.homedir(), given.slice(2)) : path.resolve(base, given);
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The path of one of Gatewalk's programs. Throws an error that says where it looked. */
export function findProgram(name: string): string {
  const configured = settings().get<string>("path", "");
  // A relative entry of the PATH would let an untrusted workspace supply the program.
  const folders = configured
    ? [resolveSetting(configured)]
    : (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const found = folders.map((folder) => path.join(folder, name)).find(isExecutable);
  if (!found) {
    const where = configured ? "in the folder that gatewalk.path names" : "on the PATH";
    throw new Error(`${name} is not ${where}. Set gatewalk.path to the folder that holds it.`);
  }
  return found;
}
