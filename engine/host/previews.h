#pragma once

// The worker cannot go back, so what the debugger will show of a handle is asked for, and journaled, while the step
// first runs. A preview may be missing or older than the moment at which it is shown, but is never newer.

#include "host/objects.h"
#include "host/talk/conversation.h"
#include "runtime/foreign.h"

namespace gatewalk::host {

class Previews {
public:
    /// With `areKept`, previews are taken after each call, for a debugger. Otherwise an object is looked at only when a
    /// text such as an error message needs it.
    Previews(Conversation& conversation, ObjectTable& objects, bool areKept)
        : m_conversation(conversation), m_objects(objects), m_areKept(areKept) {}

    bool areKept() const { return m_areKept; }
    /// Whether they are still taken after each call.
    bool followCalls() const;
    /// After a message in which `handles` crossed. With `mayHaveChangedOthers`, the newest of the others are looked at
    /// too.
    void update(std::span<const uint32_t> handles, bool mayHaveChangedOthers);
    void finishStep();

    std::optional<runtime::ForeignPreview> of(Value value);
    /// What `__repr__`, `__str__` or `__dir__` gives; absent if that is not known.
    Value recall(Value value, std::string_view method);

private:
    using Duration = std::chrono::steady_clock::duration;

    void lookAtAll(std::vector<uint32_t> handles, size_t others, Duration allowance);
    std::string keyOf(Value value) const;
    /// Null if there is none.
    runtime::Dict* find(Value value, bool isGlance);

    Conversation& m_conversation;
    ObjectTable& m_objects;
    bool m_areKept;
    /// A method is read in one request and called in the next, and that may change its object.
    std::vector<uint32_t> m_lastHandles;
    bool m_isStepTouched = false;
    Duration m_spent{};
};

} // namespace gatewalk::host
