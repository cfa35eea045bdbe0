#pragma once

#include "rpc/message_stream.h"

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <map>
#include <stdexcept>

namespace gatewalk::rpc {

/// The order of keys means nothing in these protocols, and large objects are faster without it.
using Json = nlohmann::json;

/// Discarded, in the library's sense, if it is not JSON or is nested too deeply.
Json parseMessage(std::string text);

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

/// One side of a JSON-RPC 2.0 connection. It handles messages in order on one thread, answers each request exactly
/// once, and goes on after any error. Only `notify` may be called from other threads.
class Endpoint {
public:
    class Service {
    public:
        virtual ~Service() = default;
        /// A JSON exception means that the parameters were invalid.
        virtual Json answer(const std::string& method, const Json& params) = 0;
        virtual void receive(const std::string& method, const Json& params) = 0;
        /// A notification could not be handled, and there is nobody to answer.
        virtual void notificationFailed(const std::string& method, const std::string& cause) = 0;
        /// No message is waiting, so work that newer messages would have made pointless can be done.
        virtual void idle() = 0;
    };

    explicit Endpoint(MessageStream& stream) : m_stream(stream) {}

    /// Returns at the end of the input, or after `stop`.
    void serve(Service& service);
    void stop() { m_isStopped = true; }

    void notify(std::string_view method, const Json& params);
    /// `onResult` is not called if the other side answers with an error.
    void request(std::string_view method, const Json& params, std::function<void(const Json&)> onResult = {});

private:
    void dispatch(Service& service, const Json& message, bool isCancelled);
    void acceptResponse(const Json& message);
    void fail(const Json& id, ErrorCode code, std::string_view cause);
    void send(Json message);

    MessageStream& m_stream;
    std::map<int64_t, std::function<void(const Json&)>> m_awaited;
    int64_t m_lastId = 0;
    bool m_isStopped = false;
};

} // namespace gatewalk::rpc
