#pragma once

#include "base/time_zone.h"
#include "host/talk/tape.h"
#include "policy/block.h"
#include "workspace/request.h"

#include <cstdint>
#include <map>
#include <memory>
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
    /// The exception stands for this refusal by a guard.
    std::shared_ptr<const policy::Block> refusal;
    /// What the tool printed into the step's output.
    std::string printed;
    /// The exception with its bases and attributes, spelt as a result is, if a client gave it whole.
    std::string exception;

    bool operator==(const ToolResult&) const = default;
};

struct ToolExchange {
    std::string tool;
    /// As Python, with the arguments' values: `search(query='x')`.
    std::string call;
    ToolResult result;

    bool operator==(const ToolExchange&) const = default;
};

/// Why a check kept a step from running at all.
struct Rejection {
    /// These four describe the first problem. `block` is null unless a gate objected.
    std::string type;
    std::string message;
    syntax::Range range;
    std::shared_ptr<const policy::Block> block;
    /// What the model is told of all the problems.
    std::string text;
    /// It rests on a tool's definition or guard, which a recording does not carry.
    bool concernsTools = false;

    bool operator==(const Rejection&) const = default;
};

/// A name that the host gave between two steps.
struct Definition {
    enum class Kind : uint8_t { Variable, Tool, AsyncTool };

    Kind kind = Kind::Variable;
    std::string name;
    /// A variable's value, as a Python literal.
    std::string literal;

    bool operator==(const Definition&) const = default;
};

/// Everything that one step took from outside, each kind in the order in which it was asked for.
/// With it the step runs again exactly, and without side effects.
struct Journal {
    /// Where the step was ended by something that depends on more than the code.
    struct Interruption {
        enum class Cause : uint8_t { Time, Memory, Cancelled };

        Cause cause = Cause::Time;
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
    host::Tape host;
    /// If this is set, the step fails with it and none of its code runs.
    std::optional<Rejection> rejection;
    /// Made before the step's code starts.
    std::vector<Definition> definitions;
    /// The local time zone. It has periods if the code read it, and only its name if a library may have. One that is
    /// given to a step takes the place of the machine's, as in `journal.zone = TimeZone::fixed(9 * 3600)`.
    std::optional<TimeZone> zone;
    /// The nanoseconds by which computing and tools held up asyncio's loop, by the number of the `Outside::lap` that
    /// found them. If this is not given they are measured.
    std::optional<std::map<uint64_t, int64_t>> delays;
    /// What the code read of the zones that it named. One that does not exist has no periods.
    std::map<std::string, TimeZone, std::less<>> namedZones;
    /// The names of all zones, if the code asked for them.
    std::optional<std::string> zoneNames;
    workspace::FileJournal files;

    bool operator==(const Journal&) const = default;
};

} // namespace gatewalk::interpreter
