#pragma once

// Where a move stops. Forwards and backwards stop at the same events, so that one undoes the other.

#include "debug/event.h"

#include <functional>

namespace gatewalk::debug {

enum class Direction : uint8_t { Forward, Backward };
enum class Granularity : uint8_t { Statement, Node };

struct Motion {
    enum class Kind : uint8_t {
        Into,
        Over,
        Out,
        /// To a breakpoint.
        Continue,
        /// To the next event of the kind `event`.
        ToEvent,
        /// To a statement on `line` of `step`.
        ToLine,
    };

    Kind kind = Kind::Into;
    Direction direction = Direction::Forward;
    Granularity granularity = Granularity::Statement;
    EventKind event = EventKind::Blocked;
    int step = 0;
    uint32_t line = 0;
    /// When stepping by node, do not stop at plain names and constants.
    bool passesLeaves = false;
    /// For Continue: the end of a step is a stop too.
    bool stopsAtStepEnd = false;
};

using EventTest = std::function<bool(const Event&)>;

/// Accepts the events at which `motion` stops when it starts at `from`, breakpoints aside. It looks at nothing but the
/// event, and holds no pointer into the run that `from` belongs to.
EventTest stopsOf(const Motion& motion, const Event& from);

/// Whether stepping by node stops here.
bool isNodeStop(const Event& event);
/// Whether a statement starts here, on this line of this step's code; or with a column, a node that starts there.
bool startsAt(const Event& event, int step, uint32_t line, uint32_t column = 0);

} // namespace gatewalk::debug
