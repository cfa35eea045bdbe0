#pragma once

#include "debug/event.h"

#include <functional>

namespace gatewalk::debug {

/// Ends a repeated step at a position, after calling `look` there. No `except` or `finally` block runs after that.
class Ambush final : public EventListener {
public:
    /// `look` runs inside the runtime, with the frames as they are at the first event from `position` on.
    Ambush(Position position, std::function<void()> look) : m_position(position), m_look(std::move(look)) {
        startStep(position.step);
    }

private:
    void happened(const Event& event, const EventDetail& detail) override;

    Position m_position;
    std::function<void()> m_look;
};

} // namespace gatewalk::debug
