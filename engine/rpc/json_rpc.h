#pragma once

// The messages of JSON-RPC 2.0, for every server and client of ours. The templates serve both document types.

#include "base/json.h"

#include <stdexcept>

namespace gatewalk::rpc {

enum class ErrorCode : int {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
    RequestCancelled = -32800,
    RequestFailed = -32803,
};

/// Thrown by a handler to answer with an error.
class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code(code) {}
    ErrorCode code;
};

/// What to answer when a handler has thrown. A JSON exception means that the parameters were invalid.
Error errorFor(const std::exception& thrown, ErrorCode otherwise);
Error unreadableMessage();

template <class Document>
bool isId(const Document& id) {
    return id.is_string() || id.is_number();
}

template <class Document>
bool isResponse(const Document& message) {
    return memberOf(message, "method").is_null() && (message.contains("result") || message.contains("error"));
}

/// Throws the `Error` to answer with, unless `message` is a request or a notification that is still wanted.
template <class Document>
void requireCall(const Document& message, bool isCancelled) {
    if (message.is_discarded())
        throw unreadableMessage();
    if (!memberOf(message, "method").is_string() || (message.contains("id") && !isId(memberOf(message, "id"))))
        throw Error(ErrorCode::InvalidRequest,
                    "a message needs a string \"method\", and a request a number or string \"id\"");
    if (isCancelled)
        throw Error(ErrorCode::RequestCancelled, "the request was cancelled");
}

/// A well-formed message that expects no answer.
template <class Document>
bool isNotification(const Document& message) {
    return memberOf(message, "method").is_string() && !message.contains("id");
}

/// The id of the request that `message` cancels, in LSP's way or in MCP's. Null for other messages.
template <class Document>
Document cancelledId(const Document& message) {
    const Document& method = memberOf(message, "method");
    if (method != "$/cancelRequest" && method != "notifications/cancelled")
        return nullptr;
    return memberOf(memberOf(message, "params"), method == "$/cancelRequest" ? "id" : "requestId");
}

template <class Document>
Document errorResponse(const Document& id, const Error& error) {
    return {{"id", isId(id) ? id : Document()}, {"error", {{"code", error.code}, {"message", error.what()}}}};
}

/// Ready to be sent.
template <class Document>
Document withVersion(Document message) {
    message["jsonrpc"] = "2.0";
    return message;
}

} // namespace gatewalk::rpc
