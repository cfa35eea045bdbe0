#include "lsp/server.h"

#include "base/uri.h"
#include "lsp/requests.h"

#include <nlohmann/json.hpp>

namespace gatewalk::lsp {
namespace {

using rpc::ErrorCode;

constexpr std::pair<std::string_view, Json (*)(EditorSession&, const Json&)> kRequests[] = {
    {"textDocument/diagnostic", pullDiagnostics},
    {"textDocument/codeAction", codeActions},
    {"textDocument/completion", completion},
    {"textDocument/hover", hover},
    {"textDocument/signatureHelp", signatureHelp},
    {"textDocument/definition", definition},
    {"textDocument/references", references},
    {"textDocument/documentHighlight", documentHighlights},
    {"textDocument/prepareRename", prepareRename},
    {"textDocument/rename", rename},
    {"textDocument/documentSymbol", documentSymbols},
    {"textDocument/foldingRange", foldingRanges},
    {"textDocument/selectionRange", selectionRanges},
    {"textDocument/semanticTokens/full", semanticTokens},
    {"textDocument/inlayHint", inlayHints},
    {"textDocument/inlineValue", inlineValues},
    {"gatewalk/stepAt", stepAtPosition},
    {"textDocument/codeLens", codeLenses},
    {"workspace/executeCommand", executeCommand},
};

constexpr std::string_view kFixedCapabilities = R"({
    "textDocumentSync": {"openClose": true, "change": 2, "save": true},
    "notebookDocumentSync": {"notebookSelector": [{"notebook": "*", "cells": [{"language": "python"}]}]},
    "codeActionProvider": {"codeActionKinds": ["quickfix"]},
    "completionProvider": {"triggerCharacters": [".", "\"", "'"]},
    "hoverProvider": true,
    "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
    "definitionProvider": true,
    "referencesProvider": true,
    "documentHighlightProvider": true,
    "renameProvider": {"prepareProvider": true},
    "documentSymbolProvider": true,
    "foldingRangeProvider": true,
    "selectionRangeProvider": true,
    "inlayHintProvider": true,
    "inlineValueProvider": true,
    "codeLensProvider": {},
    "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
})";

constexpr std::string_view kWatchRegistration = R"({"registrations": [{
    "id": "policy-files",
    "method": "workspace/didChangeWatchedFiles",
    "registerOptions": {"watchers": [{"globPattern": "**/*.toml"}, {"globPattern": "**/*.json"}, {"globPattern": "**/*.pyi"}]}
}]})";

/// Null where the path leads nowhere, which a loop takes for an empty list.
const Json& valueAt(const Json& object, const char* path) {
    static const Json kMissing;
    const Json::json_pointer pointer(path);
    return object.contains(pointer) ? object[pointer] : kMissing;
}

bool lists(const Json& array, const char* item) {
    return std::find(array.begin(), array.end(), item) != array.end();
}

std::vector<std::string> stringsOf(const Json& array) {
    std::vector<std::string> strings;
    for (const Json& item : array) {
        if (item.is_string())
            strings.push_back(item);
    }
    return strings;
}

std::string stringOf(const Json& value) {
    return value.is_string() ? value.get<std::string>() : std::string();
}

ClientAbilities abilitiesOf(const Json& capabilities) {
    const auto at = [&](const char* path) -> const Json& { return valueAt(capabilities, path); };
    return {.columnUnit =
                lists(at("/general/positionEncodings"), "utf-8") ? syntax::ColumnUnit::Byte : syntax::ColumnUnit::Utf16,
            // A client that cannot be told to pull again would miss a change of policy.
            .pullsDiagnostics =
                at("/textDocument/diagnostic").is_object() && at("/workspace/diagnostics/refreshSupport") == true,
            .refreshesHints = at("/workspace/inlayHint/refreshSupport") == true,
            .answersConfiguration = at("/workspace/configuration") == true,
            .watchesFiles = at("/workspace/didChangeWatchedFiles/dynamicRegistration") == true,
            .createsFiles = lists(at("/workspace/workspaceEdit/resourceOperations"), "create"),
            .showsMarkdown = lists(at("/textDocument/hover/contentFormat"), "markdown")};
}

void addFolder(std::vector<std::string>& folders, const Json& folderUri) {
    if (const std::optional<std::string> path = uri::toPath(stringOf(folderUri)))
        folders.push_back(*path);
}

} // namespace

int Server::run() {
    m_session.endpoint.serve(*this);
    return m_phase == Phase::ShutDown ? 0 : 1;
}

Json Server::answer(const std::string& method, const Json& params) {
    if (m_phase == Phase::Starting && method == "initialize")
        return initialize(params);
    if (m_phase == Phase::Starting)
        throw rpc::Error(ErrorCode::ServerNotInitialized, "the first request must be initialize");
    if (m_phase == Phase::ShutDown || method == "initialize")
        throw rpc::Error(ErrorCode::InvalidRequest, m_phase == Phase::ShutDown ? "the server has been shut down"
                                                                               : "the server is initialized already");
    if (method == "shutdown") {
        m_phase = Phase::ShutDown;
        return nullptr;
    }
    for (const auto& [name, handler] : kRequests) {
        if (name == method)
            return handler(m_session, params);
    }
    throw rpc::Error(ErrorCode::MethodNotFound, "unknown method: " + method);
}

void Server::receive(const std::string& method, const Json& params) {
    static constexpr std::pair<std::string_view, void (Server::*)(const Json&)> kNotifications[] = {
        {"initialized", &Server::initialized},
        {"textDocument/didOpen", &Server::opened},
        {"textDocument/didChange", &Server::changed},
        {"textDocument/didSave", &Server::filesChanged},
        {"textDocument/didClose", &Server::closed},
        {"notebookDocument/didOpen", &Server::notebookOpened},
        {"notebookDocument/didChange", &Server::notebookChanged},
        {"notebookDocument/didClose", &Server::notebookClosed},
        {"workspace/didChangeConfiguration", &Server::configurationChanged},
        {"workspace/didChangeWorkspaceFolders", &Server::foldersChanged},
        {"workspace/didChangeWatchedFiles", &Server::filesChanged},
    };
    if (method == "exit")
        m_session.endpoint.stop();
    for (const auto& [name, handler] : kNotifications) {
        if (name == method && m_phase == Phase::Serving)
            (this->*handler)(params);
    }
}

void Server::notificationFailed(const std::string& method, const std::string& cause) {
    m_session.endpoint.notify("window/logMessage",
                              {{"type", MessageType::Error}, {"message", method + " failed: " + cause}});
}

bool Server::idle() try {
    const EditorWorkspace::Stale stale = m_session.workspace.takeStale();
    if (m_phase != Phase::Serving)
        return false;
    if (stale.hasReplay && m_session.client.refreshesHints)
        m_session.endpoint.request("workspace/inlayHint/refresh", nullptr);
    const bool pulls = m_session.client.pullsDiagnostics;
    if (pulls && (stale.isEverything || stale.hasReplay) && !stale.uris.empty())
        m_session.endpoint.request("workspace/diagnostic/refresh", nullptr);
    for (const std::string& uri : stale.uris) {
        Document* document = m_session.workspace.find(uri);
        // Clients do not pull for the cells of a notebook.
        if (pulls && document && document->notebook.empty())
            continue;
        Json params{{"uri", uri}, {"diagnostics", document ? diagnosticsOf(m_session, *document) : Json::array()}};
        if (document)
            params["version"] = document->version;
        m_session.endpoint.notify("textDocument/publishDiagnostics", params);
    }
    m_session.workspace.tidy();
    return m_session.workspace.isBusy();
} catch (const std::exception& error) {
    notificationFailed("textDocument/publishDiagnostics", error.what());
    return false;
}

Json Server::initialize(const Json& params) {
    m_session.client = abilitiesOf(params.at("capabilities"));
    std::vector<std::string>& folders = m_session.workspace.folders;
    for (const Json& folder : valueAt(params, "/workspaceFolders"))
        addFolder(folders, folder.at("uri"));
    if (folders.empty())
        addFolder(folders, valueAt(params, "/rootUri"));
    configure(valueAt(params, "/initializationOptions"));
    m_phase = Phase::Serving;

    Json capabilities = Json::parse(kFixedCapabilities);
    capabilities["positionEncoding"] = m_session.client.columnUnit == syntax::ColumnUnit::Byte ? "utf-8" : "utf-16";
    capabilities["semanticTokensProvider"] = {{"legend", semanticTokenLegend()}, {"full", true}};
    capabilities["executeCommandProvider"] = {{"commands", commandNames()}};
    if (m_session.client.pullsDiagnostics)
        capabilities["diagnosticProvider"] = {{"interFileDependencies", true}, {"workspaceDiagnostics", false}};
    return {{"capabilities", capabilities}, {"serverInfo", {{"name", "gatewalk-lsp"}, {"version", GATEWALK_VERSION}}}};
}

void Server::initialized(const Json&) {
    if (m_session.client.watchesFiles)
        m_session.endpoint.request("client/registerCapability", Json::parse(kWatchRegistration));
    configurationChanged(nullptr);
}

/// Settings that are not given keep their value.
void Server::configure(const Json& given) {
    const Json& values = given.contains("gatewalk") ? given["gatewalk"] : given;
    const Settings before = m_session.workspace.settings;
    Settings& settings = m_session.workspace.settings;
    if (values.contains("allDocuments"))
        settings.allDocuments = values["allDocuments"] == true;
    if (values.contains("replay"))
        settings.replay = values["replay"] == "off"         ? Settings::Replay::Off
                          : values["replay"] == "libraries" ? Settings::Replay::Libraries
                                                            : Settings::Replay::Engine;
    if (values.contains("policy"))
        settings.flags.file = stringOf(values["policy"]);
    if (values.contains("profile")) {
        const std::string name = stringOf(values["profile"]);
        settings.flags.profile = policy::profileNamed(name);
        if (!name.empty() && !settings.flags.profile)
            m_session.endpoint.notify(
                "window/showMessage",
                {{"type", MessageType::Warning},
                 {"message",
                  "The setting 'profile' is ignored: it must be standard or smolagents, not '" + name + "'"}});
    }
    if (values.contains("allowImports"))
        settings.flags.allowImports = stringsOf(values["allowImports"]);
    if (values.contains("set"))
        settings.flags.settings = stringsOf(values["set"]);
    if (settings != before)
        m_session.workspace.invalidate();
}

void Server::configurationChanged(const Json& params) {
    if (const Json& pushed = valueAt(params, "/settings/gatewalk"); pushed.is_object()) {
        configure(pushed);
    } else if (m_session.client.answersConfiguration) {
        m_session.endpoint.request("workspace/configuration", {{"items", Json::array({{{"section", "gatewalk"}}})}},
                                   [this](const Json& answers) { configure(valueAt(answers, "/0")); });
    }
}

void Server::foldersChanged(const Json& params) {
    std::vector<std::string>& folders = m_session.workspace.folders;
    for (const Json& folder : params.at("event").at("removed"))
        std::erase(folders, uri::toPath(stringOf(folder.at("uri"))).value_or(""));
    for (const Json& folder : params.at("event").at("added"))
        addFolder(folders, folder.at("uri"));
    m_session.workspace.invalidate();
}

/// A save counts too, for clients that watch no files.
void Server::filesChanged(const Json&) {
    m_session.workspace.invalidate();
}

void Server::open(const Json& item, const std::string& notebook) {
    m_session.workspace.open(item.at("uri"), stringOf(valueAt(item, "/languageId")), item.value("version", 0),
                             item.at("text"), notebook);
}

void Server::opened(const Json& params) {
    open(params.at("textDocument"), "");
}

void Server::applyChanges(const Json& identifier, const Json& changes) {
    Document& document = m_session.documentOf({{"textDocument", identifier}});
    for (const Json& change : changes) {
        const Json& range = valueAt(change, "/range");
        const std::string text = change.at("text");
        m_session.workspace.change(
            document, range.is_null() ? text
                                      : syntax::TextEdit{m_session.rangeOf(document.text, range), text}.appliedTo(
                                            document.text.text()));
    }
    document.version = identifier.at("version");
}

void Server::changed(const Json& params) {
    applyChanges(params.at("textDocument"), params.at("contentChanges"));
}

void Server::closed(const Json& params) {
    m_session.workspace.close(params.at("textDocument").at("uri"));
}

void Server::notebookOpened(const Json& params) {
    const std::string notebook = params.at("notebookDocument").at("uri");
    std::vector<std::string>& cells = m_session.workspace.cellsOf(notebook) = {};
    for (const Json& cell : params.at("notebookDocument").at("cells"))
        cells.push_back(cell.at("document"));
    for (const Json& item : params.at("cellTextDocuments"))
        open(item, notebook);
}

void Server::notebookChanged(const Json& params) {
    const std::string notebook = params.at("notebookDocument").at("uri");
    if (const Json& structure = valueAt(params, "/change/cells/structure"); structure.is_object()) {
        std::vector<std::string>& cells = m_session.workspace.cellsOf(notebook);
        const size_t start = std::min(structure.at("array").at("start").get<size_t>(), cells.size());
        const size_t count = std::min(structure.at("array").at("deleteCount").get<size_t>(), cells.size() - start);
        auto at = cells.erase(cells.begin() + start, cells.begin() + start + count);
        for (const Json& cell : valueAt(structure, "/array/cells"))
            at = cells.insert(at, cell.at("document")) + 1;
        for (const Json& item : valueAt(structure, "/didClose"))
            m_session.workspace.close(item.at("uri"));
        for (const Json& item : valueAt(structure, "/didOpen"))
            open(item, notebook);
        m_session.workspace.invalidate();
    }
    for (const Json& content : valueAt(params, "/change/cells/textContent"))
        applyChanges(content.at("document"), content.at("changes"));
}

void Server::notebookClosed(const Json& params) {
    for (const Json& item : params.at("cellTextDocuments"))
        m_session.workspace.close(item.at("uri"));
    m_session.workspace.cellsOf(params.at("notebookDocument").at("uri")).clear();
}

} // namespace gatewalk::lsp
