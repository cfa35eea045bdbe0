// The code lenses, and the commands that they send back.

#include "lsp/desktop_app.h"
#include "lsp/requests.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::lsp {
namespace {

constexpr const char* kRunStep = "gatewalk.runStep";
constexpr const char* kOpenInApp = "gatewalk.openInApp";

void addLenses(EditorSession& session, const Unit& unit, const Document& document, Json& lenses) {
    const auto add = [&](syntax::Range step, const std::string& title, const char* command, size_t index) {
        const Json target{{"textDocument", {{"uri", document.uri}}}, {"step", index}};
        lenses.push_back({{"range", session.rangeIn(unit, {step.begin, step.begin})},
                          {"command", {{"title", title}, {"command", command}, {"arguments", Json::array({target})}}}});
    };
    const std::vector<syntax::Range> steps = unit.steps();
    for (size_t i = 0; i < steps.size(); ++i) {
        if (unit.placeOf(steps[i]).uri != document.uri)
            continue;
        if (!unit.isReadOnly)
            add(steps[i], i == 0 ? "Run step 1" : fmt::format("Run steps 1 to {}", i + 1), kRunStep, i);
        if (i == 0 && !document.path.empty() && document.kind != DocumentKind::Markdown)
            add(steps[i], "Open in Gatewalk", kOpenInApp, i);
    }
}

} // namespace

Json codeLenses(EditorSession& session, const Json& params) {
    Json lenses = Json::array();
    for (const auto& unit : session.analysisOf(params).units)
        addLenses(session, *unit, session.documentOf(params), lenses);
    return lenses;
}

Json commandNames() {
    return Json::array({kRunStep, kOpenInApp});
}

Json executeCommand(EditorSession& session, const Json& params) {
    const std::string command = params.at("command");
    if (command != kRunStep && command != kOpenInApp)
        throw rpc::Error(rpc::ErrorCode::InvalidParams, "unknown command: " + command);
    const Json& target = params.at("arguments").at(0);
    const Analysis& analysis = session.analysisOf(target);
    const size_t step = target.at("step");
    if (analysis.units.empty() || step >= analysis.units.front()->steps().size())
        throw rpc::Error(rpc::ErrorCode::RequestFailed, "the document has no such step");
    if (command == kOpenInApp) {
        openInDesktopApp(session.documentOf(target).path);
        return nullptr;
    }
    analysis.units.front()->policy().requireValid();
    session.runner.run(*analysis.units.front(), step, [&session](const LensRunner::Outcome& outcome) {
        session.endpoint.notify(
            "window/showMessage",
            {{"type", outcome.failed ? MessageType::Error : MessageType::Info}, {"message", outcome.text}});
    });
    return nullptr;
}

} // namespace gatewalk::lsp
