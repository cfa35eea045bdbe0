#pragma once

#include "rpc/json_rpc.h"
#include "rpc/message_stream.h"

#include <nlohmann/json.hpp>

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <stop_token>

namespace gatewalk::rpc {

/// Discarded, in the library's sense, if it is not JSON or is nested too deeply. Half a surrogate pair becomes U+FFFD.
template <class Document = SortedJson>
Document parseMessage(std::string text);

/// An error that is answered with `data` too.
struct DetailedError : Error {
    DetailedError(ErrorCode code, const std::string& message, Json data)
        : Error(code, message), data(std::make_shared<const Json>(std::move(data))) {}
    std::shared_ptr<const Json> data;
};

/// Where the protocols on top of JSON-RPC differ.
struct Conventions {
    /// Answer `ping` at once, even during a long request, since a client that gets no answer takes the server for dead.
    bool answersPing = false;
    /// Replace half a surrogate pair, as `parseMessage` does. Otherwise such a message is refused.
    bool mendsSurrogates = true;
    /// The code to answer with when a handler throws something that is no `Error`.
    ErrorCode failure = ErrorCode::InternalError;
};

/// One side of a JSON-RPC 2.0 connection. It handles messages in order on the thread that calls `serve`, answers each
/// request exactly once, and goes on after any error. Another thread reads on meanwhile, so that a handler can call the
/// other side, or be cancelled. `Document` is `Json` where the order of keys matters, and `SortedJson` elsewhere.
template <class Document>
class Endpoint {
public:
    class Service {
    public:
        virtual ~Service() = default;
        /// What it throws is answered as `errorFor` says.
        virtual Document answer(const std::string& method, const Document& params) = 0;
        virtual void receive(const std::string& /*method*/, const Document& /*params*/) {}
        /// A notification could not be handled, and there is nobody to answer.
        virtual void notificationFailed(const std::string& /*method*/, const std::string& /*cause*/) {}
        /// No message is waiting, so work that newer messages would have made pointless can be done.
        /// While it returns true, it is called again shortly, to take up what other threads have finished.
        virtual bool idle() { return false; }
    };

    explicit Endpoint(MessageStream& stream, Conventions conventions = {})
        : m_stream(stream), m_conventions(conventions) {}

    /// Returns at the end of the input, after `stop`, or once a message could not be sent.
    void serve(Service& service);
    void stop() { m_isStopped = true; }
    bool hasLostOutput() const { return m_hasLostOutput; }
    /// Whether the other side has cancelled the request that is being handled, or has gone.
    std::atomic<bool>& cancelled() { return m_isCancelled; }

    /// `onResult` is called in its turn among the messages, unless the other side answers with an error.
    void request(std::string_view method, const Document& params, std::function<void(const Document&)> onResult = {});

    // Any thread may use the rest.

    void notify(std::string_view method, const Document& params);
    /// Sends a request, and gives the id with which `awaitResult` must be called once.
    int64_t startCall(std::string_view method, Document params);
    /// Throws `Error` for the other side's error, and if there will be no answer.
    Document awaitResult(int64_t call);

private:
    struct Arrival {
        Document message;
        bool isCancelled = false;
    };

    void read(const std::stop_token& stop);
    /// Needs the mutex.
    void take(Document message);
    /// Nothing at the end of the input.
    std::optional<Document> next(Service& service);
    void dispatch(Service& service, const Document& message);
    void acceptResponse(const Document& message);
    void send(Document message);

    MessageStream& m_stream;
    Conventions m_conventions;
    std::map<int64_t, std::function<void(const Document&)>> m_awaited;
    bool m_isStopped = false;
    std::atomic<int64_t> m_lastId = 0;
    std::atomic<bool> m_isCancelled = false;
    std::atomic<bool> m_hasLostOutput = false;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    /// These are guarded by the mutex.
    std::deque<Arrival> m_arrivals;
    Document m_currentId;
    /// By the id of each call that is waiting.
    std::map<int64_t, std::optional<Document>> m_responses;
    bool m_hasEnded = false;
};

extern template class Endpoint<Json>;
extern template class Endpoint<SortedJson>;

} // namespace gatewalk::rpc
