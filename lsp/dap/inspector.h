#pragma once

#include "debug/debugger.h"
#include "lsp/dap/channel.h"
#include "lsp/dap/library_objects.h"
#include "lsp/dap/target.h"

namespace gatewalk::dap {

/// Answers the requests about the place where the program has stopped.
class Inspector {
public:
    Inspector(const Target& target, const ClientCoordinates& coordinates)
        : m_target(target), m_coordinates(coordinates) {}

    Json stackTrace(debug::Debugger& debugger, const Json& arguments);
    Json scopes(debug::Debugger& debugger, const Json& arguments);
    Json variables(debug::Debugger& debugger, const Json& arguments);
    Json evaluate(debug::Debugger& debugger, const Json& arguments);
    Json dataBreakpointInfo(debug::Debugger& debugger, const Json& arguments);
    /// Makes the variable references that were given out invalid, as the program is about to move.
    void forget();

private:
    struct Container {
        enum class Kind : uint8_t { Frame, Evaluated, Value, Library };

        Kind kind;
        debug::ValuePath path;
        /// Of a library's table: the row, counted from 1, or 0 for all of it.
        size_t row = 0;
    };

    const Container& containerOf(const Json& arguments) const;
    Json sourceOf(const interpreter::Location& location) const;
    size_t referTo(Container container);
    Json describe(const debug::ValueView& view, const debug::ValuePath& path);

    const Target& m_target;
    const ClientCoordinates& m_coordinates;
    std::vector<Container> m_containers;
    LibraryObjects m_libraryObjects;
    size_t m_expired = 0;
};

} // namespace gatewalk::dap
