#pragma once

// Looking at a paused program. These run inside `Execution::inspect`, or inside a goal.

#include "debug/execution.h"
#include "debug/snapshot.h"

#include <map>

namespace gatewalk::debug {

Snapshot takeSnapshot(const Execution& execution, const Event& event);
std::vector<ValueView> viewVariables(size_t frame);

/// Evaluates expressions on a small budget, without tools. Since one can still change the program's data, it notes
/// whether the run must be repeated before it goes on.
class Prober {
public:
    ValueView view(const ValuePath& path);
    ValueView wholeView(const ValuePath& path);
    std::vector<ValueView> viewParts(const ValuePath& path, size_t first, size_t count);
    /// An expression that fails counts as true, so that a mistyped condition is noticed, and sets `failure`.
    bool holds(const std::string& condition, std::string& failure);
    /// Replaces each `{expression}` by its `str()`.
    std::string interpolate(std::string_view message);

    bool mayHaveDisturbed = false;

private:
    /// Calls `use` with the value; returns the error instead if there is one.
    std::optional<std::string> withValue(const ValuePath& path, const std::function<void(runtime::Value)>& use);
    runtime::Value rootOf(const ValuePath& path);

    /// By their text. A breakpoint's condition is evaluated at every hit, but parsed only once.
    std::map<std::string, runtime::Script> m_parsed;
};

} // namespace gatewalk::debug
