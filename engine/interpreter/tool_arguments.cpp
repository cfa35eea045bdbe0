#include "interpreter/tool_arguments.h"

#include "guards/schema.h"
#include "host/transfer.h"
#include "interpreter/step_report.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/tuple.h"
#include "runtime/numbers/real.h"
#include "runtime/preview.h"
#include "runtime/runtime.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace gatewalk::interpreter {
namespace {

using namespace runtime;

constexpr size_t kLongestArgument = 10'000'000;

/// Converts as `json.dumps` does. What that would refuse becomes a binary value that holds its preview.
class JsonMaker {
public:
    Json of(Value value, int depth = 0) {
        constexpr int kDeepest = 100;
        constexpr size_t kBytesPerValue = 64;
        const Str* text = value.as<Str>();
        m_bytes += kBytesPerValue + (text ? text->view().size() : 0);
        Runtime::current().heap.requireRoom(m_bytes);
        countWork(1);
        if (value.isNone())
            return nullptr;
        if (value.isBool())
            return value.asBool();
        if (value.isInt())
            return value.asInt();
        if (text)
            return text->view();
        if (const std::optional<double> number = realOf(value); number && std::isfinite(*number))
            return *number;
        if (List* list = value.as<List>(); list && depth < kDeepest)
            return ofItems(list->items.span(), depth);
        if (Tuple* tuple = value.as<Tuple>(); tuple && depth < kDeepest)
            return ofItems(tuple->items(), depth);
        if (const Dict* dict = value.as<Dict>(); dict && depth < kDeepest)
            return ofEntries(*dict, depth);
        const std::string shown = preview(value);
        return Json::binary({shown.begin(), shown.end()});
    }

private:
    Json ofItems(Values items, int depth) {
        Json array = Json::array();
        for (const Value item : items)
            array.push_back(of(item, depth + 1));
        return array;
    }

    Json ofEntries(const Dict& dict, int depth) {
        Json::object_t members;
        // Inserting would search the keys, which are known to differ.
        for (const Dict::Entry& entry : dict) {
            const Str* key = entry.key.as<Str>();
            members.emplace_back(key ? std::string(key->view()) : preview(entry.key), of(entry.value, depth + 1));
        }
        return members;
    }

    size_t m_bytes = 0;
};

void spellOutBinaries(Json& value) {
    if (value.is_binary())
        value = std::string(value.get_binary().begin(), value.get_binary().end());
    for (auto part = value.begin(); value.is_structured() && part != value.end(); ++part)
        spellOutBinaries(*part);
}

guards::SchemaErrors bindArguments(const Json& schema, Args args, Json& named) {
    JsonMaker maker;
    const Json& properties = memberOf(schema, "properties");
    const size_t positions = properties.is_object() ? properties.size() : 0;
    if (args.count > positions)
        return {
            {"", "properties", fmt::format("are too many: {} by position, and it takes {}", args.count, positions)}};
    auto property = properties.begin();
    for (const Value argument : args.positional())
        named[(property++).key()] = maker.of(argument);
    for (size_t i = 0; i < args.keywordNames.size(); ++i) {
        const std::string name(args.keywordNames[i].to<Str>()->view());
        if (named.contains(name))
            return {{name, "properties", "is given twice"}};
        named[name] = maker.of(args.keywordValues()[i]);
    }
    return guards::castAndValidate(schema, named);
}

} // namespace

ToolRequest makeRequest(const Tool& tool, Args given, Place place) {
    Vector<Value> plain;
    for (const Value value : Values(given.values, given.count + given.keywordNames.size()))
        plain.push(host::withoutHandles(value));
    const Arguments args(plain.span().data(), given.count, given.keywordNames);
    ToolRequest request{&tool, {.tool = tool.name, .location = locationOf(place)}};
    for (const Value argument : args.positional())
        request.call.arguments.push_back(preview(argument, kLongestArgument));
    for (size_t i = 0; i < args.keywordNames.size(); ++i)
        request.call.keywords.emplace_back(args.keywordNames[i].to<Str>()->view(),
                                           preview(args.keywordValues()[i], kLongestArgument));
    if (tool.schema.empty())
        return request;
    Json named = Json::object();
    if (const guards::SchemaErrors errors = bindArguments(parseJson(tool.schema), args, named); !errors.empty())
        request.refusal = std::make_shared<const policy::Block>(guards::schemaBlock(tool.name, errors));
    spellOutBinaries(named);
    request.call.parameters = dumpJson(named);
    return request;
}

} // namespace gatewalk::interpreter
