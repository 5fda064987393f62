// Starts `kakiwake lsp`, which does all the work.

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// These installers leave the PATH alone.
const INSTALLED = {
  win32: path.join(process.env.LOCALAPPDATA ?? "", "Programs", "Kakiwake", "kakiwake.exe"),
  darwin: "/Applications/Kakiwake.app/Contents/MacOS/kakiwake",
}[process.platform];
const CANNOT_START = vscode.env.language.startsWith("ja")
  ? "Kakiwake を起動できないため、チェックしていません。設定の kakiwake.path を確認してください。"
  : "Kakiwake could not start, so nothing is being checked. See the setting kakiwake.path.";

let client;
// Restarts wait for each other, so that two servers never run.
let turn = Promise.resolve();

async function start(languages) {
  const settings = vscode.workspace.getConfiguration("kakiwake");
  const installed = INSTALLED && fs.existsSync(INSTALLED) ? INSTALLED : "kakiwake";
  const server = {
    command: settings.get("path") || installed,
    args: ["lsp", "--sensitivity", settings.get("sensitivity"), "--hover", settings.get("hover")],
    // Not the workspace, where Windows would look for the program first.
    options: { cwd: os.homedir() },
  };
  const documentSelector = ["file", "untitled"].flatMap((scheme) =>
    languages.map((language) => ({ scheme, language })),
  );
  client = new LanguageClient("kakiwake", "Kakiwake", server, { documentSelector });
  await client.start().catch(() => void vscode.window.showErrorMessage(CANNOT_START));
}

async function stop() {
  // It rejects if the server never started, or is slow to end and has to be killed.
  await client?.dispose().catch(() => {});
}

exports.activate = (context) => {
  const languages = context.extension.packageJSON.activationEvents
    .filter((event) => event.startsWith("onLanguage:"))
    .map((event) => event.slice("onLanguage:".length));
  const restart = () => (turn = turn.then(stop).then(() => start(languages)));
  context.subscriptions.push(
    vscode.commands.registerCommand("kakiwake.restart", restart),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("kakiwake") && restart(),
    ),
  );
  return restart();
};

exports.deactivate = () => turn.then(stop);
