#include "agent/chat_model.h"

#include "agent/chat_messages.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "rpc/http.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ctime>
#include <thread>

namespace gatewalk::agent {
namespace {

constexpr double kSecondsPerReply = 600;
constexpr double kLongestWait = 60;
constexpr double kNap = 0.05;

rpc::HttpRequest requestFor(const ModelEndpoint& endpoint, const std::vector<Utterance>& conversation,
                            const std::vector<transcript::ToolDefinition>& tools, const char* limitKey) {
    constexpr std::string_view kPath = "/chat/completions";
    Json body = Json::object();
    if (!endpoint.model.empty())
        body["model"] = endpoint.model;
    body["messages"] = chatMessages(conversation, !tools.empty());
    if (!tools.empty())
        body["tools"] = chatTools(tools);
    if (endpoint.maxTokens > 0)
        body[limitKey] = endpoint.maxTokens;
    if (endpoint.temperature)
        body["temperature"] = *endpoint.temperature;

    const std::string_view place = strings::before(endpoint.url, "?");
    const std::string_view base = strings::trimEnd(place, "/");
    rpc::HttpRequest request{
        .method = "POST",
        .url = fmt::format("{}{}{}", base, base.ends_with(kPath) ? "" : kPath, endpoint.url.substr(place.size())),
        .headers = {{"Content-Type", "application/json"}},
        .body = dumpJson(body),
        .seconds = kSecondsPerReply,
        .cancelled = endpoint.cancelled};
    if (!endpoint.apiKey.empty())
        request.headers.emplace_back("Authorization", "Bearer " + endpoint.apiKey);
    return request;
}

Json errorIn(const rpc::HttpResponse& response) {
    const Json body = parseJson(response.body);
    const Json& choices = memberOf(body, "choices");
    return memberOf(!body.contains("error") && choices.is_array() && !choices.empty() ? choices[0] : body, "error");
}

/// The HTTP status. Some servers answer a failure with a success, and put the real status in the body.
int statusOf(const rpc::HttpResponse& response) {
    const Json code = memberOf(errorIn(response), "code");
    return response.isSuccess() && code.is_number_integer() ? code.get<int>() : response.status;
}

/// What the server says is wrong, which may repeat the key.
std::string complaintIn(const rpc::HttpResponse& response, const ModelEndpoint& endpoint) {
    const std::string message = textOf(errorIn(response), "message");
    std::string text = message.empty() ? utf8::validText(strings::trim(response.body)) : message;
    if (!endpoint.apiKey.empty())
        text = strings::replaceAll(text, endpoint.apiKey, "[the key]");
    return text.empty() ? "" : ": " + strings::quote(text);
}

/// Whether the conversation was too long. Only OpenAI has an error code for that, so the other signs are the words of
/// llama.cpp, vLLM, Anthropic, Gemini, Bedrock and TGI.
bool isOverflow(const rpc::HttpResponse& response) {
    constexpr std::string_view kSigns[] = {
        "context length",     "context size",      "context window",           "context limit",
        "prompt is too long", "input is too long", "maximum number of tokens", "maximum model length",
        "inputs` tokens +",   "too many tokens"};
    const int status = statusOf(response);
    // A limit on the rate speaks of tokens too, and a success may hold the model's own words.
    const std::string said = response.isSuccess() ? dumpJson(errorIn(response)) : response.body;
    const std::string text = strings::replaceAll(strings::lowerAscii(said), "_", " ");
    return status == 413 || (status != 429 && std::ranges::any_of(kSigns, [&](std::string_view sign) {
                                 return strings::contains(text, sign);
                             }));
}

/// Servers name many ways to fail, and few to finish.
ModelReply::End endOf(std::string_view finishReason) {
    const std::string reason = strings::lowerAscii(finishReason);
    if (reason.empty() ||
        strings::isAmong(reason,
                         "stop stop_sequence eos eos_token end_turn complete completed tool_calls function_call"))
        return ModelReply::End::Finished;
    return strings::isAmong(reason, "length model_length max_tokens") ? ModelReply::End::OutOfTokens
                                                                      : ModelReply::End::Stopped;
}

std::optional<ModelReply> replyIn(const rpc::HttpResponse& response) {
    const Json body = parseJson(response.body);
    const Json& choices = memberOf(body, "choices");
    if (!choices.is_array() || choices.empty() || !memberOf(choices[0], "message").is_object())
        return std::nullopt;
    // A gateway that has sent its status already reports a provider's failure inside the choice.
    if (memberOf(choices[0], "error").is_object())
        return std::nullopt;
    const Json& message = choices[0]["message"];
    ModelReply reply{textOf(message, "content"), endOf(textOf(choices[0], "finish_reason"))};
    for (const Json& part : memberOf(message, "content"))
        reply.text += textOf(part, "text") + textOf(part, "refusal");
    reply.text += textOf(message, "refusal");
    for (const Json& call : memberOf(message, "tool_calls")) {
        const Json& arguments = memberOf(memberOf(call, "function"), "arguments");
        reply.calls.push_back({textOf(call, "id"), textOf(memberOf(call, "function"), "name"),
                               arguments.is_string() ? arguments.get<std::string>() : dumpJson(arguments)});
    }
    const auto count = [&](const char* key) {
        const Json& number = memberOf(memberOf(body, "usage"), key);
        return number.is_number_integer() ? std::optional(number.get<int64_t>()) : std::nullopt;
    };
    reply.usage = {textOf(body, "model"), count("prompt_tokens"), count("completion_tokens")};
    return reply;
}

std::optional<double> secondsToWait(const rpc::HttpResponse& response) {
    const std::string header = response.header("retry-after").value_or("");
    if (std::tm date{}; strptime(header.c_str(), "%a, %d %b %Y %H:%M:%S GMT", &date))
        return std::max(std::difftime(timegm(&date), std::time(nullptr)), 0.0);
    double seconds = 0;
    const auto [end, error] = std::from_chars(header.data(), header.data() + header.size(), seconds);
    return error == std::errc() && seconds >= 0 ? std::optional(seconds) : std::nullopt;
}

std::string_view hintFor(int status, const ModelEndpoint& endpoint) {
    if ((status == 401 || status == 403) && endpoint.apiKey.empty())
        return ". It needs a key, which GATEWALK_API_KEY can hold";
    if (status == 400 && endpoint.model.empty())
        return ". It may need --model";
    return status == 404 ? ". Check the model's name, and whether the URL should end in /v1" : "";
}

} // namespace

ModelReply askModel(const ModelEndpoint& endpoint, const std::vector<Utterance>& conversation,
                    const std::vector<transcript::ToolDefinition>& tools,
                    const std::function<void(const std::string&)>& onRetry) {
    // `max_tokens` is tried first, as many servers ignore the newer `max_completion_tokens`. Those that need it say so.
    rpc::HttpRequest request = requestFor(endpoint, conversation, tools, "max_tokens");
    const std::string place(strings::before(request.url, "?"));
    for (int attempt = 0;; ++attempt) {
        std::string failure;
        double wait = std::exp2(attempt);
        try {
            rpc::HttpResponse response = rpc::fetch(request);
            if (response.status == 400 && endpoint.maxTokens > 0 &&
                strings::contains(response.body, "max_completion_tokens") && !isOverflow(response)) {
                request = requestFor(endpoint, conversation, tools, "max_completion_tokens");
                response = rpc::fetch(request);
            }
            if (std::optional<ModelReply> reply = response.isSuccess() ? replyIn(response) : std::nullopt)
                return std::move(*reply);
            failure =
                fmt::format("{} answered with {}{}", place,
                            response.isSuccess() ? "no chat completion" : fmt::format("status {}", response.status),
                            complaintIn(response, endpoint));
            if (isOverflow(response))
                throw ContextOverflow(failure);
            if (const int status = statusOf(response); status != 408 && status != 429 && status < 500)
                throw ModelError(failure.append(hintFor(status, endpoint)));
            wait = secondsToWait(response).value_or(wait);
        } catch (const rpc::HttpError& error) {
            if (endpoint.isCancelled())
                throw Cancelled();
            failure = error.what();
            // A server that has answered before may be restarting.
            const bool hasAnswered = attempt > 0 || endpoint.hasAnswered;
            if (error.cause != rpc::HttpError::Cause::Broken &&
                (error.cause != rpc::HttpError::Cause::Unreachable || !hasAnswered))
                throw ModelError(failure);
        }
        if (attempt >= endpoint.retries)
            throw ModelError(attempt == 0 ? failure
                                          : fmt::format("{}; gave up after {} attempts", failure, attempt + 1));
        wait = std::min(wait, kLongestWait);
        onRetry(fmt::format("{}; trying again in {} s", failure, wait));
        for (; wait > 0 && !endpoint.isCancelled(); wait -= kNap)
            std::this_thread::sleep_for(std::chrono::duration<double>(kNap));
    }
}

} // namespace gatewalk::agent
