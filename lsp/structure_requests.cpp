#include "analysis/features/outline.h"
#include "lsp/requests.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::lsp {
namespace {

using analysis::NameKind;

constexpr const char* kRunStep = "gatewalk.runStep";
constexpr const char* kOpenInApp = "gatewalk.openInApp";

/// In the order of `NameKind`, up to `Tool`.
constexpr const char* kTokenTypes[] = {"variable",  "parameter", "function",   "method", "class",
                                       "namespace", "property",  "enumMember", "macro"};

int symbolKindOf(NameKind kind) {
    return kind == NameKind::Class ? 5 : kind == NameKind::Method ? 6 : kind == NameKind::Function ? 12 : 13;
}

void addSymbols(Session& session, const Unit& unit, const std::string& uri,
                const std::vector<analysis::OutlineItem>& items, Json& symbols) {
    for (const analysis::OutlineItem& item : items) {
        if (unit.placeOf(item.range).uri != uri)
            continue;
        Json children = Json::array();
        addSymbols(session, unit, uri, item.children, children);
        symbols.push_back({{"name", item.name},
                           {"kind", symbolKindOf(item.kind)},
                           {"range", session.rangeIn(unit, item.range)},
                           {"selectionRange", session.rangeIn(unit, item.nameRange)},
                           {"children", children}});
    }
}

/// Collects what `add(unit, document, results)` finds in each unit of the document.
Json forEachUnit(Session& session, const Json& params, auto add) {
    Json results = Json::array();
    for (const auto& unit : session.analysisOf(params).units)
        add(*unit, session.documentOf(params), results);
    return results;
}

} // namespace

Json documentSymbols(Session& session, const Json& params) {
    return forEachUnit(session, params, [&](const Unit& unit, const Document& document, Json& symbols) {
        addSymbols(session, unit, document.uri, outline(unit.program()), symbols);
    });
}

Json foldingRanges(Session& session, const Json& params) {
    return forEachUnit(session, params, [&](const Unit& unit, const Document& document, Json& folds) {
        for (const syntax::Range range : foldableRanges(unit.program())) {
            const Place place = unit.placeOf(range);
            const uint32_t first = document.text.lineOf(place.range.begin);
            const uint32_t last = document.text.lineOf(place.range.end);
            if (place.uri == document.uri && first < last)
                folds.push_back({{"startLine", first - 1}, {"endLine", last - 1}});
        }
    });
}

Json selectionRanges(Session& session, const Json& params) {
    // Each range nests inside its parent's JSON, and clients read that recursively.
    constexpr size_t kMaxLevels = 50;
    Json selections = Json::array();
    for (const Json& position : params.at("positions")) {
        const auto [unit, offset] = session.cursorAt(params, position);
        std::vector<syntax::Range> ranges =
            unit ? enclosingRanges(unit->program(), offset) : std::vector<syntax::Range>();
        // The module is the last range, and may start in another cell.
        ranges.resize(std::min(ranges.empty() ? 0 : ranges.size() - 1, kMaxLevels));
        Json selection;
        for (auto range = ranges.rbegin(); range != ranges.rend(); ++range) {
            Json inner{{"range", session.rangeIn(*unit, *range)}};
            if (!selection.is_null())
                inner["parent"] = std::move(selection);
            selection = std::move(inner);
        }
        selections.push_back(selection.is_null() ? Json{{"range", {{"start", position}, {"end", position}}}}
                                                 : selection);
    }
    return selections;
}

Json semanticTokenLegend() {
    return {{"tokenTypes", kTokenTypes}, {"tokenModifiers", Json::array({"definition", "defaultLibrary"})}};
}

Json semanticTokens(Session& session, const Json& params) {
    syntax::Position previous;
    uint32_t previousEnd = 0;
    const Json data = forEachUnit(session, params, [&](const Unit& unit, const Document& document, Json& numbers) {
        for (const analysis::ClassifiedName& name : classifyNames(unit.program())) {
            const Place place = unit.placeOf(name.range);
            if (place.uri != document.uri || place.range.begin < previousEnd)
                continue;
            const syntax::Position begin = document.text.position(place.range.begin, session.client.columnUnit);
            const syntax::Position end = document.text.position(place.range.end, session.client.columnUnit);
            numbers.insert(numbers.end(), {begin.line - previous.line,
                                           begin.column - (begin.line == previous.line ? previous.column : 1),
                                           end.column - begin.column, static_cast<int>(name.kind),
                                           name.isDefinition + 2 * name.isProvided});
            previous = begin;
            previousEnd = place.range.end;
        }
    });
    return {{"data", data}};
}

Json codeLenses(Session& session, const Json& params) {
    return forEachUnit(session, params, [&](const Unit& unit, const Document& document, Json& lenses) {
        const auto add = [&](syntax::Range step, const std::string& title, const char* command, size_t index) {
            const Json target{{"textDocument", {{"uri", document.uri}}}, {"step", index}};
            lenses.push_back(
                {{"range", session.rangeIn(unit, {step.begin, step.begin})},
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
    });
}

Json commandNames() {
    return Json::array({kRunStep, kOpenInApp});
}

Json executeCommand(Session& session, const Json& params) {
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
    session.runner.run(*analysis.units.front(), step, [&session](const StepRunner::Outcome& outcome) {
        session.endpoint.notify("window/showMessage", {{"type", outcome.failed ? 1 : 3}, {"message", outcome.text}});
    });
    return nullptr;
}

} // namespace gatewalk::lsp
