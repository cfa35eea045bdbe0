#include "lsp/session.h"

#include "base/files.h"
#include "base/uri.h"

#include <nlohmann/json.hpp>

namespace gatewalk::lsp {

Json locationOf(const policy::Origin& origin) {
    const Json start{{"line", origin.line - 1}, {"character", 0}};
    return {{"uri", uri::fromPath(files::canonical(origin.where))}, {"range", {{"start", start}, {"end", start}}}};
}

Document& EditorSession::documentOf(const Json& params) {
    const std::string uri = params.at("textDocument").at("uri");
    Document* document = workspace.find(uri);
    if (!document)
        throw rpc::Error(rpc::ErrorCode::InvalidParams, "the document is not open: " + uri);
    return *document;
}

Cursor EditorSession::cursorAt(const Json& params, const Json& position) {
    Document& document = documentOf(params);
    const uint32_t inDocument = offsetOf(document.text, position);
    for (const auto& unit : workspace.analysisOf(document).units) {
        if (const std::optional<uint32_t> offset = unit->offsetOf(document.uri, inDocument))
            return {unit.get(), *offset};
    }
    return {};
}

Cursor EditorSession::cursorOf(const Json& params) {
    return cursorAt(params, params.at("position"));
}

uint32_t EditorSession::offsetOf(const syntax::Source& text, const Json& position) const {
    const auto fromOne = [&](const char* key) {
        return static_cast<uint32_t>(std::clamp<int64_t>(position.at(key), 0, INT32_MAX)) + 1;
    };
    return text.offset({fromOne("line"), fromOne("character")}, client.columnUnit);
}

syntax::Range EditorSession::rangeOf(const syntax::Source& text, const Json& range) const {
    const uint32_t begin = offsetOf(text, range.at("start"));
    return {begin, std::max(begin, offsetOf(text, range.at("end")))};
}

Json EditorSession::toJson(const syntax::Source& text, syntax::Range range) const {
    const auto position = [&](uint32_t offset) {
        const syntax::Position at = text.position(offset, client.columnUnit);
        return Json{{"line", at.line - 1}, {"character", at.column - 1}};
    };
    return {{"start", position(range.begin)}, {"end", position(range.end)}};
}

Json EditorSession::toJson(const syntax::Source& text, const syntax::TextEdit& edit) const {
    return {{"range", toJson(text, edit.range)}, {"newText", edit.text}};
}

Json EditorSession::locate(const Unit& unit, syntax::Range range) {
    return {{"uri", unit.placeOf(range).uri}, {"range", rangeIn(unit, range)}};
}

Json EditorSession::rangeIn(const Unit& unit, syntax::Range range) {
    const DocumentRange place = unit.placeOf(range);
    return toJson(workspace.find(place.uri)->text, place.range);
}

Json EditorSession::workspaceEdit(const Unit& unit, const std::vector<syntax::TextEdit>& edits) {
    Json changes = Json::object();
    for (const syntax::TextEdit& edit : edits) {
        const DocumentRange place = unit.placeOf(edit.range);
        const syntax::Source& text = workspace.find(place.uri)->text;
        // In an indented fence, a new line needs the indentation that the code's own lines have.
        const std::string_view margin =
            text.slice({text.lineRange(text.lineOf(place.range.begin)).begin, place.range.begin});
        changes[place.uri].push_back(
            toJson(text, {place.range, edit.text + std::string(edit.text.ends_with('\n') ? margin : "")}));
    }
    return {{"changes", changes}};
}

} // namespace gatewalk::lsp
