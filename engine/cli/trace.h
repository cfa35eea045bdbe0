#pragma once

#include "interpreter/step_result.h"
#include "runtime/observer.h"

#include <functional>

namespace gatewalk::cli {

/// A node that has been evaluated.
struct TraceLine {
    interpreter::Location location;
    std::string_view kind;
    /// How many nodes enclose it, through calls too.
    size_t depth = 0;
    /// A statement is listed when it starts, without a value.
    std::optional<std::string> value;
};

/// What `run --trace` listens with.
class TracePrinter : public runtime::Observer {
public:
    explicit TracePrinter(std::function<void(const TraceLine&)> emit) : m_emit(std::move(emit)) {}

    void entered(runtime::Place place) override;
    void left(runtime::Place place, runtime::Value value) override;
    void abandoned(runtime::Place place) override;

private:
    void emit(runtime::Place place, std::optional<std::string> value);

    std::function<void(const TraceLine&)> m_emit;
    size_t m_depth = 0;
};

/// "3:12    BinOp  a + b  → 7".
std::string describe(const TraceLine& line);

} // namespace gatewalk::cli
