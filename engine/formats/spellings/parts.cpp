#include "formats/spellings/parts.h"

#include "base/strings.h"

#include <algorithm>

namespace gatewalk::formats {

using namespace strings;

namespace {

// Gemini and Bedrock name the kind by the key under which the fields stand.
const Data& codeInside(const Data& part) {
    return part.firstOf({"executableCode", "executable_code"});
}

const Data& callInside(const Data& part) {
    return part.firstOf({"functionCall", "function_call", "toolUse", "code_interpreter"});
}

const Data& resultInside(const Data& part) {
    return part.firstOf(
        {"codeExecutionResult", "code_execution_result", "functionResponse", "function_response", "toolResult"});
}

const Data& callIdOf(const Data& fields) {
    return fields.firstOf(
        {"call_id", "tool_call_id", "toolCallId", "tool_use_id", "toolUseId", "source_call_id", "id"});
}

bool speaksOfTools(std::string_view type) {
    return contains(type, "tool") || contains(type, "call") || contains(type, "function") ||
           contains(type, "execution");
}

bool endsWithAny(std::string_view text, std::initializer_list<std::string_view> ends) {
    return std::ranges::any_of(ends, [&](std::string_view end) { return text.ends_with(end); });
}

/// OpenAI's shell tool gives a result for each of its commands.
MappedText joinedStreams(const Data& results) {
    Data all{.kind = Data::Kind::Object};
    for (const std::string stream : {"stdout", "stderr"}) {
        MappedText text;
        for (const Data& result : results.items)
            text.append(result[stream].scalar);
        all.add(stream, stringData(std::move(text)));
    }
    all.add("exit_code", results.items.back()["outcome"]["exit_code"]);
    return contentOf(all);
}

} // namespace

std::string typeOfPart(const Data& part) {
    std::string type = lowerAscii(part.firstOf({"type", "part_kind", Data::kClassKey}).text());
    std::erase_if(type, [](char c) { return c == '_' || c == '-'; });
    return type.ends_with("part") ? type.erase(type.size() - 4) : type;
}

bool isCallPart(const Data& part) {
    const std::string type = typeOfPart(part);
    if (codeInside(part).isObject() || (callInside(part).isObject() && !part.has("role")))
        return true;
    return type.empty() ? part.has("name") && part.has("arguments") && part.has("id")
                        : endsWithAny(type, {"call", "tooluse"}) || type == "commandexecution" ||
                              (part.has("toolCallId") && part.has("input"));
}

bool isResultPart(const Data& part) {
    const std::string type = typeOfPart(part);
    if (resultInside(part).isObject() || part.has("tool_use_id") ||
        (type == "retryprompt" && !part["tool_name"].isNull()))
        return true;
    return type.empty() ? part.has("call_id") && part.has("content")
                        : speaksOfTools(type) && endsWithAny(type, {"result", "output", "return", "response"});
}

Message::Call readCall(const Data& part) {
    if (const Data& code = codeInside(part); code.isObject()) {
        Message::Call call = pythonCall(code["code"].scalar);
        call.id = code["id"].text();
        return call;
    }
    const Data& fields = callInside(part).isObject() ? callInside(part) : part;
    const Data& function = fields["function"].isObject() ? fields["function"]
                           : fields["custom"].isObject() ? fields["custom"]
                                                         : fields;
    Message::Call call{.id = callIdOf(fields.has("id") || !part.has("id") ? fields : part).text(),
                       .callerId = part["caller"]["tool_id"].text()};
    call.name = function.firstOf({"name", "tool_name", "toolName", "function_name", "function", "tool"}).text();
    if (call.name.empty())
        call.name = before(part["type"].text(), "_call");
    const Data& arguments =
        function.firstOf({"arguments", "args", "input", "parameters", "action", "tool_input", "tool_args"});
    // A bare string is code, even if it happens to read as a list.
    call.arguments = trimStart(arguments.text()).starts_with('{') ? unpacked(arguments) : arguments;
    for (const std::string key : {"code", "command"}) {
        if (arguments.isNull() && fields.has(key)) {
            call.arguments.kind = Data::Kind::Object;
            call.arguments.add(key, fields[key]);
        }
    }
    return call;
}

Message readResult(const Data& part) {
    const Data& fields = resultInside(part).isObject() ? resultInside(part) : part;
    const Data* content =
        &fields.firstOf({"content", "output", "result", "response", "outputs", "results", "aggregated_output"});
    if (content->has("type") && content->has("value"))
        content = &(*content)["value"];
    Message result = resultMessage(content->at(0).has("stdout") ? joinedStreams(*content) : contentOf(*content),
                                   callIdOf(fields).text());
    const std::string ending = lowerAscii(fields.firstOf({"outcome", "status"}).text());
    result.failed = fields.firstOf({"is_error", "isError"}).isTrue() || typeOfPart(part) == "retryprompt" ||
                    endsWithAny(ending, {"error", "failed", "exceeded"});
    result.dialect = dialectOfPart(part);
    // The log does not say in what form the code got a hosted search's results, even if there were none.
    result.isSealed =
        content->at(0).has("encrypted_content") || (typeOfPart(part) == "websearchtoolresult" && content->isList());
    return result;
}

std::optional<Message> resultInCall(const Data& part, const Message::Call& call) {
    const Data& fields = callInside(part).isObject() ? callInside(part) : part;
    if (fields.firstOf({"outputs", "results", "output", "result", "aggregated_output"}).isNull())
        return std::nullopt;
    Message result = readResult(fields);
    result.callId = call.id;
    return result;
}

std::string_view dialectOfPart(const Data& part) {
    const std::string& type = part["type"].text();
    if (part.has("part_kind") || (part.has("tool_call_id") && part[Data::kClassKey].text().ends_with("Part")))
        return "pydantic-ai messages";
    if (part.has("toolUse") || part.has("toolResult"))
        return "Bedrock messages";
    if (part.has("toolCallId"))
        return "AI SDK messages";
    if (type.ends_with("tool_use") || part.has("tool_use_id"))
        return "Anthropic messages";
    if (!codeInside(part).isNull() || !resultInside(part).isNull() || type == "code_execution_call")
        return "Gemini";
    if (type == "command_execution")
        return "Codex session";
    return (type.ends_with("_call") && type != "tool_call") || type.ends_with("_call_output") ? "OpenAI Responses" : "";
}

} // namespace gatewalk::formats
