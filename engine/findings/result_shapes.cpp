#include "findings/result_shapes.h"

#include "documents/data.h"

#include <nlohmann/json.hpp>

namespace gatewalk::findings {

using documents::Data;

namespace {

/// Null stands for a list's items while none has been seen, and an empty object for anything.
SortedJson unite(const SortedJson& one, const SortedJson& other) {
    if (one.is_null() || other.is_null())
        return one.is_null() ? other : one;
    const std::set<std::string> types{textOf(one, "type"), textOf(other, "type")};
    // A result that is sometimes None gets its other type, so that checks assume the code handles the None.
    if (types.size() == 2 && types.contains("null"))
        return textOf(one, "type") == "null" ? other : one;
    if (types.size() == 2)
        return types == std::set<std::string>{"integer", "number"} ? SortedJson{{"type", "number"}}
                                                                   : SortedJson::object();
    SortedJson both = one;
    if (other.contains("items"))
        both["items"] = unite(memberOf(one, "items"), other["items"]);
    for (const auto& [name, property] : memberOf(other, "properties").items())
        both["properties"][name] = unite(memberOf(memberOf(one, "properties"), name), property);
    return both;
}

SortedJson shapeOf(const Data& value) {
    // A dict with more keys than this is taken for a mapping of data, and not for a record with named fields.
    constexpr size_t kMostProperties = 100;
    switch (value.kind) {
    case Data::Kind::Null: return {{"type", "null"}};
    case Data::Kind::Boolean: return {{"type", "boolean"}};
    case Data::Kind::String: return {{"type", "string"}};
    case Data::Kind::Number:
        return {{"type", value.text().find_first_not_of("-0123456789") == std::string::npos ? "integer" : "number"}};
    case Data::Kind::List: {
        SortedJson items;
        for (const Data& item : value.items)
            items = unite(items, shapeOf(item));
        return items.is_null() ? SortedJson{{"type", "array"}} : SortedJson{{"type", "array"}, {"items", items}};
    }
    case Data::Kind::Object: break;
    }
    if (value.has(Data::kClassKey))
        return SortedJson::object();
    SortedJson shape{{"type", "object"}};
    for (size_t i = 0; value.keys.size() <= kMostProperties && i < value.keys.size(); ++i)
        shape["properties"][value.keys[i]] = shapeOf(value.items[i]);
    return shape;
}

} // namespace

std::string SeenTool::commonSchema() const {
    SortedJson common;
    for (const std::string& schema : schemas)
        common = unite(common, parseJson<SortedJson>(schema));
    return common.is_null() ? "" : dumpJson(common);
}

SeenTools toolsSeenIn(const transcript::Run& run, const replay::ReplayedRun& replayed) {
    SeenTools seen;
    for (const transcript::ToolDefinition& tool : run.tools)
        seen[tool.name].definition = tool;
    for (const replay::ReplayedStep& step : replayed.steps) {
        for (size_t i = 0; i < step.provenance.size(); ++i) {
            const auto& [tool, call, result] = step.result->journal.tools[i];
            SeenTool& entry = seen[tool];
            // A tuple is no list, and what is in angle brackets is some object.
            if (step.provenance[i] == replay::Provenance::Unknown || result.text.starts_with('(') ||
                result.text.starts_with('<') || result.kind != interpreter::ToolResult::Kind::Returned ||
                !step.isReproduced())
                continue;
            const documents::ParsedData parsed =
                documents::parseData(transcript::MappedText(result.text, 0), 0, documents::Notation::Python);
            if (parsed.failure.empty())
                entry.schemas.insert(dumpJson(shapeOf(parsed.data)));
        }
    }
    seen.erase("final_answer");
    return seen;
}

void merge(SeenTools& all, SeenTools more) {
    for (auto& [name, tool] : more) {
        all[name].schemas.merge(tool.schemas);
        if (all[name].definition.name.empty())
            all[name].definition = std::move(tool.definition);
    }
}

} // namespace gatewalk::findings
