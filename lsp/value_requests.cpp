// Values beside the code: those that a transcript's replay found, and those that a debugger is to look up.

#include "lsp/requests.h"
#include "replay/comparison.h"

#include <nlohmann/json.hpp>

namespace gatewalk::lsp {

Json inlayHints(EditorSession& session, const Json& params) {
    constexpr size_t kLongestHint = 60;
    const Document& document = session.documentOf(params);
    const syntax::Range shown = session.rangeOf(document.text, params.at("range"));
    Json hints = Json::array();
    for (const ReplayFacts::Step& step : session.analysisOf(params).replayed().steps) {
        for (const auto& [name, preview, end] : step.values) {
            if (end && shown.touches(*end))
                hints.push_back({{"position", session.toJson(document.text, syntax::Range{*end, *end})["start"]},
                                 {"label", name + " = " + replay::excerpt(preview, kLongestHint)},
                                 {"tooltip", preview},
                                 {"paddingLeft", true}});
        }
    }
    return hints;
}

Json inlineValues(EditorSession& session, const Json& params) {
    const Json& stop = params.at("context").at("stoppedLocation");
    const auto [unit, offset] = session.cursorAt(params, stop.at("start"));
    Json values = Json::array();
    if (!unit)
        return values;
    const analysis::Program& program = unit->program();
    const syntax::Source& source = program.source();
    const syntax::Range shown = session.rangeOf(session.documentOf(params).text, params.at("range"));
    const syntax::Scope* scope = &program.scopes().scopeOf(program.tree().nodeAt(offset));
    const uint32_t endOfLine = source.lineRange(source.lineOf(offset)).end;
    std::set<std::pair<uint32_t, std::string_view>> listed;
    for (const syntax::Node* node : program.tree().nodes()) {
        const auto* name = node->tryAs<syntax::Name>();
        if (!name || node->range.begin > endOfLine || &program.scopes().scopeOf(*node) != scope ||
            !shown.touches(unit->placeOf(node->range).range.begin))
            continue;
        const auto& bindings = program.variableOf(*name).bindings;
        const bool isData =
            !bindings.empty() && (bindings[0].node->is<syntax::Name>() || bindings[0].node->is<syntax::Arg>());
        if (isData && listed.emplace(source.lineOf(node->range.begin), name->name).second)
            values.push_back({{"range", session.rangeIn(*unit, node->range)},
                              {"variableName", name->name},
                              {"caseSensitiveLookup", true}});
    }
    return values;
}

Json stepAtPosition(EditorSession& session, const Json& params) {
    const uint32_t offset = session.offsetOf(session.documentOf(params).text, params.at("position"));
    const ReplayFacts::Step* step = session.analysisOf(params).replayed().stepAt(offset);
    return step ? Json{{"run", step->run}, {"step", step->number}} : Json();
}

} // namespace gatewalk::lsp
