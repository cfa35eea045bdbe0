#pragma once

#include "policy/traits.h"
#include "runtime/budget.h"

namespace gatewalk::smolagents {

/// Imitates the releases that count operations differently, by moving the budget's limit. The count itself is not
/// changed, as the debugger's positions rest on it. The limit is never relaxed if the user chose it, or if no time
/// limit would stop the step.
class OperationLimit {
public:
    /// A call, or a turn of a comprehension.
    class Inner {
    public:
        explicit Inner(OperationLimit& limit)
            : m_limit(limit), m_countedBefore(limit.m_forgets ? limit.counted() : 0) {}
        ~Inner() {
            if (m_limit.m_forgets) [[unlikely]]
                m_limit.setCounted(m_countedBefore);
        }
        Inner(const Inner&) = delete;
        Inner& operator=(const Inner&) = delete;

    private:
        OperationLimit& m_limit;
        int64_t m_countedBefore;
    };

    void startStep(const policy::Traits& traits);
    void endStep() { m_carried = counted(); }

private:
    /// As the release has it.
    int64_t counted() const { return static_cast<int64_t>(runtime::Budget::current().operations()) + m_offset; }
    void setCounted(int64_t count);

    bool m_forgets = false;
    int64_t m_offset = 0;
    int64_t m_carried = 0;
};

} // namespace gatewalk::smolagents
