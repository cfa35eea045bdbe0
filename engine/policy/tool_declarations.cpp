#include "policy/tool_declarations.h"

#include "base/files.h"
#include "base/json_nesting.h"
#include "base/strings.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::policy {
namespace {

using Json = nlohmann::ordered_json;

const Json* member(const Json& object, std::initializer_list<const char*> spellings) {
    for (const char* key : spellings) {
        if (const auto found = object.find(key); found != object.end())
            return &*found;
    }
    return nullptr;
}

std::string text(const Json& object, const char* key) {
    const Json* value = member(object, {key});
    return value && value->is_string() ? value->get<std::string>() : std::string();
}

std::vector<ToolParameter> parametersOf(const Json& definition) {
    const Json* schema = member(definition, {"parameters", "input_schema", "inputSchema"});
    const Json* properties = schema ? member(*schema, {"properties"}) : member(definition, {"inputs"});
    const Json* required = schema ? member(*schema, {"required"}) : nullptr;
    std::vector<ToolParameter> parameters;
    if (!properties || !properties->is_object())
        return parameters;
    for (const auto& [name, property] : properties->items()) {
        const Json* nullable = member(property, {"nullable"});
        const bool isRequired = schema
                                    ? required && std::find(required->begin(), required->end(), name) != required->end()
                                    : !nullable || *nullable != true;
        parameters.push_back({name, text(property, "type"), text(property, "description"), isRequired});
    }
    return parameters;
}

} // namespace

std::vector<ToolDeclaration> readToolDeclarations(const std::string& path) {
    const auto failure = [&](std::string_view cause) {
        return files::FileError(fmt::format("cannot read tools from {}: {}", path, cause));
    };
    // A policy from a stranger must not be able to make us wait on a device or a pipe.
    if (!files::isRegularFile(path))
        throw failure("no such file");
    const std::string json = files::read(path);
    if (nestsTooDeeply(json))
        throw failure(fmt::format("it is nested more than {} deep", kMaxJsonNesting));
    Json document;
    try {
        document = Json::parse(json);
    } catch (const Json::exception& error) {
        throw failure(strings::before(strings::after(error.what(), "] ").value_or(""), "; last read"));
    }

    const Json* wrapped = member(document, {"tools", "functions"});
    const Json& list = wrapped ? *wrapped : document;
    std::vector<ToolDeclaration> tools;
    for (size_t i = 0; i < (list.is_array() ? list.size() : 1); ++i) {
        const Json& item = list.is_array() ? list[i] : list;
        const Json* function = member(item, {"function"});
        const Json& definition = function ? *function : item;
        tools.push_back({text(definition, "name"), text(definition, "description"), parametersOf(definition),
                         text(definition, "output_type")});
        if (tools.back().name.empty())
            throw failure(fmt::format("definition {} has no \"name\"", i + 1));
    }
    return tools;
}

std::string_view pythonTypeOf(std::string_view schemaType) {
    constexpr std::pair<std::string_view, std::string_view> kTypes[] = {{"string", "str"},   {"integer", "int"},
                                                                        {"number", "float"}, {"boolean", "bool"},
                                                                        {"array", "list"},   {"object", "dict"}};
    for (const auto& [schema, python] : kTypes) {
        if (schema == schemaType)
            return python;
    }
    return {};
}

} // namespace gatewalk::policy
