#include "analysis/features/completion.h"
#include "analysis/features/cursor.h"
#include "analysis/features/hover.h"
#include "analysis/features/navigation.h"
#include "base/strings.h"
#include "lsp/policy_help.h"
#include "lsp/requests.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::lsp {
namespace {

/// LSP's `CompletionItemKind`, in the order of `analysis::NameKind`.
constexpr int kItemKinds[] = {6, 6, 3, 2, 7, 9, 10, 21, 3, 14, 12};

/// Shows as the text that it is, whatever marks it holds.
std::string asMarkdown(std::string_view text) {
    std::string escaped;
    for (const char& c : text) {
        if (strings::contains("\\`*_[]<>#!|~&", {&c, 1}))
            escaped += '\\';
        escaped += c == '\n' ? "  \n" : std::string(1, c);
    }
    return escaped;
}

Json markupOf(const analysis::Hover& hover, bool inMarkdown) {
    std::string fence = "```";
    while (strings::contains(hover.code, fence))
        fence += '`';
    std::string text = inMarkdown ? fmt::format("{0}python\n{1}\n{0}", fence, hover.code) : hover.code;
    for (const std::string& paragraph : {hover.documentation, hover.verdict})
        text += paragraph.empty() ? "" : "\n\n" + (inMarkdown ? asMarkdown(paragraph) : paragraph);
    return {{"kind", inMarkdown ? "markdown" : "plaintext"}, {"value", text}};
}

Json itemsOf(const analysis::Completions& completions, const Json& range) {
    Json items = Json::array();
    for (const analysis::Completion& item : completions.items) {
        items.push_back({{"label", item.label},
                         {"kind", kItemKinds[static_cast<size_t>(item.kind)]},
                         {"detail", item.detail},
                         {"sortText", fmt::format("{:05}", items.size())},
                         {"textEdit", {{"range", range}, {"newText", item.label}}}});
    }
    return items;
}

/// The places of the references to the name at the cursor that `keep` accepts.
Json locationsOf(EditorSession& session, const Json& params, auto keep) {
    const auto [unit, offset] = session.cursorOf(params);
    Json locations = Json::array();
    for (const analysis::Reference& reference :
         unit ? analysis::references(unit->program(), offset) : std::vector<analysis::Reference>()) {
        if (keep(reference))
            locations.push_back(session.locate(*unit, reference.range));
    }
    return locations;
}

Json renaming(EditorSession& session, const Json& params, auto work) try {
    const auto [unit, offset] = session.cursorOf(params);
    return unit && !unit->isReadOnly ? work(*unit, offset) : Json();
} catch (const analysis::CannotRename& refusal) {
    throw rpc::Error(rpc::ErrorCode::RequestFailed, refusal.what());
}

} // namespace

Json completion(EditorSession& session, const Json& params) {
    if (const Document& document = session.documentOf(params); document.kind == DocumentKind::Policy) {
        const analysis::Completions completions =
            completePolicy(document.text, session.offsetOf(document.text, params.at("position")));
        return itemsOf(completions, session.toJson(document.text, completions.range));
    }
    const auto [unit, offset] = session.cursorOf(params);
    if (!unit || unit->isReadOnly)
        return nullptr;
    const analysis::Completions completions = analysis::complete(unit->program(), offset);
    const Json items = itemsOf(completions, session.rangeIn(*unit, completions.range));
    // An empty list may only mean that a library is still being described, so the client is told to ask again.
    return items.empty() && session.workspace.isBusy() ? Json{{"isIncomplete", true}, {"items", items}} : items;
}

Json hover(EditorSession& session, const Json& params) {
    const auto reply = [&](const analysis::Hover& found, const Json& range) {
        return Json{{"contents", markupOf(found, session.client.showsMarkdown)}, {"range", range}};
    };
    if (const Document& document = session.documentOf(params); document.kind == DocumentKind::Policy) {
        const auto found = describeSetting(document.text, session.offsetOf(document.text, params.at("position")));
        return found ? reply(*found, session.toJson(document.text, found->range)) : Json();
    }
    const auto [unit, offset] = session.cursorOf(params);
    auto found = unit ? analysis::hover(unit->program(), offset) : std::nullopt;
    if (const analysis::Variable* variable = found ? variableAt(unit->program(), offset).variable : nullptr;
        variable && variable->isGlobal() && found->documentation.empty())
        found->documentation =
            session.analysisOf(params).replayed().describe(variable->name, unit->placeOf(found->range).range.begin);
    return found ? reply(*found, session.rangeIn(*unit, found->range)) : Json();
}

Json signatureHelp(EditorSession& session, const Json& params) {
    const auto [unit, offset] = session.cursorOf(params);
    const std::optional<analysis::SignatureHelp> help =
        unit ? analysis::signatureHelp(unit->program(), offset) : std::nullopt;
    if (!help)
        return nullptr;
    Json parameters = Json::array();
    for (const analysis::Parameter& parameter : help->signature.parameters)
        parameters.push_back({{"label", parameter.label}});
    const Json signature{{"label", help->signature.label()},
                         {"documentation", help->signature.documentation},
                         {"parameters", parameters}};
    return {{"signatures", Json::array({signature})},
            {"activeSignature", 0},
            {"activeParameter", help->active.value_or(parameters.size())}};
}

Json definition(EditorSession& session, const Json& params) {
    const auto [unit, offset] = session.cursorOf(params);
    if (const policy::ToolDeclaration* tool = unit ? analysis::toolAt(unit->program(), offset) : nullptr) {
        const policy::Origin& place =
            tool->definedAt.kind == policy::Origin::Kind::File ? tool->definedAt : tool->origin;
        return place.kind == policy::Origin::Kind::File ? Json::array({locationOf(place)}) : Json::array();
    }
    return locationsOf(session, params, [](const analysis::Reference& reference) { return reference.binds; });
}

Json references(EditorSession& session, const Json& params) {
    const bool withBindings = params.value(Json::json_pointer("/context/includeDeclaration"), true);
    return locationsOf(session, params,
                       [&](const analysis::Reference& reference) { return withBindings || !reference.binds; });
}

Json documentHighlights(EditorSession& session, const Json& params) {
    Json highlights = Json::array();
    for (const Json& location : references(session, params)) {
        if (location.at("uri") == session.documentOf(params).uri)
            highlights.push_back({{"range", location.at("range")}});
    }
    return highlights;
}

Json prepareRename(EditorSession& session, const Json& params) {
    return renaming(session, params, [&](const Unit& unit, uint32_t offset) {
        return session.rangeIn(unit, analysis::renamableAt(unit.program(), offset));
    });
}

Json rename(EditorSession& session, const Json& params) {
    return renaming(session, params, [&](const Unit& unit, uint32_t offset) {
        return session.workspaceEdit(unit, analysis::rename(unit.program(), offset, params.at("newName")));
    });
}

} // namespace gatewalk::lsp
