#include "analysis/features/outline.h"
#include "lsp/requests.h"

#include <nlohmann/json.hpp>

namespace gatewalk::lsp {
namespace {

using analysis::NameKind;

/// In the order of `NameKind`, up to `Tool`.
constexpr const char* kTokenTypes[] = {"variable",  "parameter", "function",   "method", "class",
                                       "namespace", "property",  "enumMember", "macro"};

/// The protocol's `SymbolKind`.
int symbolKindOf(NameKind kind) {
    switch (kind) {
    case NameKind::Class: return 5;
    case NameKind::Method: return 6;
    case NameKind::Function: return 12;
    default: return 13;
    }
}

void addSymbols(EditorSession& session, const Unit& unit, const std::string& uri,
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
Json forEachUnit(EditorSession& session, const Json& params, auto add) {
    Json results = Json::array();
    for (const auto& unit : session.analysisOf(params).units)
        add(*unit, session.documentOf(params), results);
    return results;
}

} // namespace

Json documentSymbols(EditorSession& session, const Json& params) {
    return forEachUnit(session, params, [&](const Unit& unit, const Document& document, Json& symbols) {
        addSymbols(session, unit, document.uri, outline(unit.program()), symbols);
    });
}

Json foldingRanges(EditorSession& session, const Json& params) {
    return forEachUnit(session, params, [&](const Unit& unit, const Document& document, Json& folds) {
        for (const syntax::Range range : foldableRanges(unit.program())) {
            const DocumentRange place = unit.placeOf(range);
            const uint32_t first = document.text.lineOf(place.range.begin);
            const uint32_t last = document.text.lineOf(place.range.end);
            if (place.uri == document.uri && first < last)
                folds.push_back({{"startLine", first - 1}, {"endLine", last - 1}});
        }
    });
}

Json selectionRanges(EditorSession& session, const Json& params) {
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

Json semanticTokens(EditorSession& session, const Json& params) {
    syntax::Position previous;
    uint32_t previousEnd = 0;
    const Json data = forEachUnit(session, params, [&](const Unit& unit, const Document& document, Json& numbers) {
        for (const analysis::ClassifiedName& name : classifyNames(unit.program())) {
            const DocumentRange place = unit.placeOf(name.range);
            if (place.uri != document.uri || place.range.begin < previousEnd)
                continue;
            const syntax::Position begin = document.text.position(place.range.begin, session.client.columnUnit);
            const syntax::Position end = document.text.position(place.range.end, session.client.columnUnit);
            // One bit for each modifier in the legend.
            const int modifiers = (name.isDefinition ? 1 : 0) | (name.isProvided ? 2 : 0);
            numbers.insert(numbers.end(), {begin.line - previous.line,
                                           begin.column - (begin.line == previous.line ? previous.column : 1),
                                           end.column - begin.column, static_cast<int>(name.kind), modifiers});
            previous = begin;
            previousEnd = place.range.end;
        }
    });
    return {{"data", data}};
}

} // namespace gatewalk::lsp
