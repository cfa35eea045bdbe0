#pragma once

#include "debug/debugger.h"

namespace gatewalk::debug {

inline std::string codeAt(const Debugger& debugger) {
    const interpreter::Location& location = debugger.snapshot().location;
    return location.source ? std::string(location.source->slice(location.range)) : "<end>";
}

inline std::string describe(const Debugger& debugger) {
    const Snapshot& snapshot = debugger.snapshot();
    return codeAt(debugger) + (snapshot.kind == EventKind::Left ? " = " + snapshot.value.value_or("?") : "");
}

/// Everything that a user can see at the current position.
inline std::string stateOf(Debugger& debugger) {
    const Snapshot& snapshot = debugger.snapshot();
    std::string state = describe(debugger) + "|" + snapshot.output + "|" + std::to_string(snapshot.operations);
    for (const ExpressionValue& finished : snapshot.finished)
        state += "|" + finished.value;
    for (size_t frame = 0; frame < snapshot.stack.size(); ++frame) {
        state += "|" + snapshot.stack[frame].function;
        for (const ValueView& variable : debugger.variables(frame))
            state += " " + variable.name + "=" + variable.value;
    }
    return state;
}

} // namespace gatewalk::debug
