#include "rpc/endpoint.h"

#include "base/json.h"

#include <nlohmann/json.hpp>

namespace gatewalk::rpc {
namespace {

/// The first hex digit after `\ud` tells a high surrogate (8 to b) from a low one (c to f).
bool isSurrogateEscape(std::string_view text, std::string_view digits) {
    return text.size() >= 6 && (text.starts_with("\\ud") || text.starts_with("\\uD")) &&
           digits.find(text[3]) != digits.npos;
}

bool isId(const Json& id) {
    return id.is_string() || id.is_number();
}

bool cancels(const Json& message, const Json& id) {
    return memberOf(message, "method") == "$/cancelRequest" && memberOf(memberOf(message, "params"), "id") == id;
}

} // namespace

Json parseMessage(std::string text) {
    // An editor's text can hold half a surrogate pair, which the parser refuses. U+FFFD is as wide.
    for (size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
        const std::string_view rest = std::string_view(text).substr(at);
        if (isSurrogateEscape(rest, "89abAB") && isSurrogateEscape(rest.substr(6), "cdefCDEF"))
            at += 6;
        else if (isSurrogateEscape(rest, "89abcdefABCDEF"))
            text.replace(at + 2, 4, "fffd");
    }
    return parseJson<Json>(text);
}

void Endpoint::serve(Service& service) {
    std::deque<Json> queue;
    const auto takeIn = [&](bool wait) {
        for (std::string& text : m_stream.receive(wait))
            queue.push_back(parseMessage(std::move(text)));
        return !queue.empty();
    };
    while (!m_isStopped) {
        if (!takeIn(false)) {
            service.idle();
            if (!takeIn(true))
                return;
        }
        const Json message = std::move(queue.front());
        queue.pop_front();
        const Json& id = memberOf(message, "id");
        dispatch(service, message, isId(id) && std::any_of(queue.begin(), queue.end(), [&](const Json& later) {
                                       return cancels(later, id);
                                   }));
    }
}

void Endpoint::dispatch(Service& service, const Json& message, bool isCancelled) {
    if (message.is_discarded())
        return fail(nullptr, ErrorCode::ParseError,
                    "the message is badly framed, too large, nested too deeply, or not JSON in UTF-8");
    const Json& id = memberOf(message, "id");
    const Json& method = memberOf(message, "method");
    if (method.is_null() && (message.contains("result") || message.contains("error")))
        return acceptResponse(message);
    if (!method.is_string() || (message.contains("id") && !isId(id)))
        return fail(id, ErrorCode::InvalidRequest,
                    "a message needs a string \"method\", and a request a number or string \"id\"");
    if (isCancelled)
        return fail(id, ErrorCode::RequestCancelled, "the request was cancelled");

    const auto failed = [&](ErrorCode code, const char* cause) {
        if (isId(id))
            fail(id, code, cause);
        else
            service.notificationFailed(method, cause);
    };
    try {
        if (isId(id))
            send({{"id", id}, {"result", service.answer(method, memberOf(message, "params"))}});
        else
            service.receive(method, memberOf(message, "params"));
    } catch (const Error& error) {
        failed(error.code, error.what());
    } catch (const Json::exception& error) {
        failed(ErrorCode::InvalidParams, error.what());
    } catch (const std::exception& error) {
        failed(ErrorCode::InternalError, error.what());
    }
}

void Endpoint::acceptResponse(const Json& message) {
    const Json& id = memberOf(message, "id");
    const auto awaited = m_awaited.extract(id.is_number_integer() ? id.get<int64_t>() : 0);
    if (awaited && awaited.mapped() && message.contains("result"))
        awaited.mapped()(memberOf(message, "result"));
}

void Endpoint::notify(std::string_view method, const Json& params) {
    send({{"method", method}, {"params", params}});
}

void Endpoint::request(std::string_view method, const Json& params, std::function<void(const Json&)> onResult) {
    m_awaited[++m_lastId] = std::move(onResult);
    Json message{{"id", m_lastId}, {"method", method}};
    if (!params.is_null())
        message["params"] = params;
    send(std::move(message));
}

void Endpoint::fail(const Json& id, ErrorCode code, std::string_view cause) {
    send({{"id", isId(id) ? id : Json()}, {"error", {{"code", code}, {"message", cause}}}});
}

void Endpoint::send(Json message) {
    message["jsonrpc"] = "2.0";
    m_stream.send(dumpJson(message));
}

} // namespace gatewalk::rpc
