#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gatewalk::interpreter {

struct ToolResult {
    enum class Kind : uint8_t {
        /// `text` is the value as a Python literal.
        Returned,
        /// `text` is the message, and `errorType` the name of the exception's class.
        Raised,
        /// `text` says why there is no result. The step ends there.
        Unavailable,
    };

    Kind kind = Kind::Returned;
    std::string text;
    std::string errorType;
    /// It was worked out from the recorded observation, not recorded as such.
    bool isInferred = false;

    bool operator==(const ToolResult&) const = default;
};

struct ToolExchange {
    std::string tool;
    /// As Python, with the arguments' values: `search(query='x')`.
    std::string call;
    ToolResult result;

    bool operator==(const ToolExchange&) const = default;
};

/// Everything that one step took from outside, each kind in the order in which it was asked for.
/// With it the step runs again exactly, and without side effects.
struct Journal {
    /// Where the deadline or the memory cap ended the step, which depends on more than the code.
    struct Interruption {
        bool isMemory = false;
        uint64_t operations = 0;
        uint64_t work = 0;

        bool operator==(const Interruption&) const = default;
    };

    std::vector<ToolExchange> tools;
    /// In nanoseconds.
    std::vector<int64_t> clockReadings;
    std::vector<uint64_t> entropy;
    std::optional<Interruption> interruption;
    /// The messages to and from the CPython worker.
    std::vector<std::string> host;

    bool operator==(const Journal&) const = default;
};

} // namespace gatewalk::interpreter
