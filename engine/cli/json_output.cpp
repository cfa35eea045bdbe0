#include "cli/json_output.h"

#include <nlohmann/json.hpp>

namespace gatewalk::cli {

void printJsonLine(const Json& value) {
    const std::string line = dumpAsciiJson(value) + '\n';
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::fflush(stdout);
}

void addPlace(Json& object, const syntax::Source* source, syntax::Range range) {
    const syntax::Position begin = source ? source->position(range.begin) : syntax::Position{};
    const syntax::Position end = source ? source->position(range.end) : syntax::Position{};
    object["line"] = begin.line;
    object["column"] = begin.column;
    object["end_line"] = end.line;
    object["end_column"] = end.column;
}

Json toJson(const policy::Fix& fix) {
    constexpr const char* kActions[] = {"add", "remove", "set"};
    Json object{{"key", fix.key}};
    object[kActions[static_cast<size_t>(fix.action)]] =
        fix.action == policy::Fix::Action::Set ? Json::parse(fix.value) : Json(fix.value);
    return object;
}

Json toJson(const policy::Block& block, const syntax::Source* source) {
    const auto textOrNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    Json object{{"gate", gateId(block.gate)}, {"subject", block.subject}, {"rule", block.rule}};
    addPlace(object, source, block.range);
    object["caught"] = block.caught;
    object["fix"] = block.fix ? toJson(*block.fix) : Json();
    object["message"] = block.message;
    object["origin"] = block.origin.describe();
    object["suggestions"] = block.suggestions;
    object["admits"] = textOrNull(block.fix ? block.fix->admits : "");
    object["warning"] = textOrNull(block.warning);
    object["rewrite"] = textOrNull(block.rewrite);
    object["reason"] = textOrNull(block.reason);
    return object;
}

Json toJson(const policy::Quirk& quirk, const syntax::Source* source) {
    Json object{{"id", quirk.id}};
    addPlace(object, source, quirk.range);
    object["message"] = quirk.message;
    if (const policy::QuirkInfo* info = policy::findQuirk(quirk.id))
        object["python"] = info->python;
    return object;
}

} // namespace gatewalk::cli
