#pragma once

#include "host/link.h"
#include "host/wire.h"
#include "policy/block.h"
#include "runtime/errors.h"

namespace gatewalk::host {

/// Ends the step as fits the way in which the worker was lost or interrupted.
[[noreturn]] void endStep(const Loss& loss);

/// Passes the modules and functions that a library hands over through the gates. `except` is spared the value gate. It
/// does nothing under the smolagents profile, which checks the value of each node instead, and so lets a module lie in
/// a list.
void passGates(runtime::Values values, Value except);

/// Gives back the arrays that are on loan. Call it before any message.
void endLoans(Link& link);

/// One request to the worker, with the worker's own requests meanwhile. If the step ends before the reply, the library
/// is made to unwind, so that the worker and its objects survive. It lives on the stack.
class Call {
public:
    /// Without `gatesResult`, the gates see what is inside the result, but the result itself is left to the caller.
    Call(Link& link, bool gatesResult)
        : m_link(link), m_request(link.objects, link.twins), m_gatesResult(gatesResult) {}

    /// Raises what the operation raises. Throws `Loss`.
    Value make(runtime::Str* operation, runtime::Args args);

private:
    /// How far the worker's next message has been handled. If the end of the step interrupts a stage, `unwind` goes on
    /// from it.
    enum class Stage : uint8_t { Waiting, Received, Parsed, Asked, Answered };

    std::string compose(Value kind, runtime::Args args, Outgoing& outgoing);
    void send(std::string_view message);
    std::vector<int64_t> findGarbage();
    /// Takes in the worker's next message, which leaves the stage at `Asked` or `Answered`.
    void advance();
    void receive();
    void parse();
    void take();
    void takeValues(Incoming& incoming);
    void answer();
    Value mapSome();
    void unwind();

    Link& m_link;
    Outgoing m_request;
    bool m_gatesResult;
    std::optional<Conversation::Request> m_open;
    Stage m_stage = Stage::Waiting;
    bool m_isUnwinding = false;
    bool m_isPeek = false;
    /// The latest connection that a library was refused. If the call fails, that is taken for the cause.
    std::optional<policy::Block> m_refusal;

    // The worker's latest message.

    std::string m_bytes;
    /// Sorted.
    std::vector<int64_t> m_dropped;
    runtime::Values m_parts;
    std::string_view m_kind;
    bool m_isReply = false;
    bool m_isLate = false;
    runtime::Vector<Value> m_values;
    /// The exception that was raised while its values were taken in, such as a gate's refusal.
    runtime::Error* m_failure = nullptr;
    std::vector<uint32_t> m_handles;
};

} // namespace gatewalk::host
