#include "debug/event.h"

#include "runtime/budget.h"
#include "runtime/errors.h"

namespace gatewalk::debug {

void EventListener::report(EventKind kind, runtime::Place place, const EventDetail& detail) {
    if (!place.node)
        return;
    m_position.event += kind != EventKind::Entered;
    const auto depth = static_cast<uint32_t>(runtime::Budget::current().callDepth());
    happened({kind, detail.block ? detail.block->gate : policy::Gate{}, depth, m_position, place}, detail);
}

void EventListener::entered(runtime::Place place) {
    m_position = {m_position.step, runtime::Budget::current().operations()};
    report(EventKind::Entered, place, {});
}

void EventListener::raised(runtime::Place place, runtime::Error* error) {
    // A refusal has been reported as such, and a final answer is no failure.
    if (error->refusal == 0 && error->type != &runtime::FinalAnswer)
        report(EventKind::Raised, place, {error});
}

} // namespace gatewalk::debug
