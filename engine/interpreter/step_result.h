#pragma once

// What a step came to, as plain data that outlives its interpreter.

#include "interpreter/journal.h"
#include "policy/block.h"
#include "policy/quirks.h"
#include "syntax/source.h"

#include <memory>

namespace gatewalk::interpreter {

/// A range in the code of some step: a function that an earlier step defined can fail in a later one.
struct Location {
    /// Null if the place is unknown.
    std::shared_ptr<const syntax::Source> source;
    int step = 0;
    syntax::Range range;

    syntax::Position begin() const { return source ? source->position(range.begin) : syntax::Position{}; }
    syntax::Position end() const { return source ? source->position(range.end) : syntax::Position{}; }
};

struct LocatedBlock : policy::Block {
    Location location;
};

struct LocatedQuirk : policy::Quirk {
    Location location;
};

struct TracebackLine {
    std::string function;
    Location location;
};

/// An expression of the failing node and a bounded preview of its value.
struct ValuePreview {
    std::string expression;
    std::string value;
};

struct StepError {
    enum class Cause : uint8_t {
        Syntax,
        Exception,
        /// A gate refused. Its block is the one that is not `caught`.
        Gate,
        /// Something that Gatewalk lacks.
        Unsupported,
        /// Something from outside could not be had, such as a tool's result.
        Unavailable,
        /// Now, or in the run that this one repeats.
        Cancelled,
    };

    Cause cause = Cause::Exception;
    std::string type;
    std::string message;
    /// What the model is told.
    std::string text;
    Location location;
    /// Outermost first.
    std::vector<TracebackLine> traceback;
    std::vector<ValuePreview> values;
    std::vector<std::string> suggestions;
};

enum class Status : uint8_t { Ok, FinalAnswer, Error, Blocked };

/// As in JSON: "final_answer".
std::string_view statusName(Status status);

struct StepResult {
    /// From 1.
    int step = 0;
    std::shared_ptr<const syntax::Source> source;
    Status status = Status::Ok;
    std::string output;
    /// What went to `sys.stderr`.
    std::string errorOutput;
    /// `str()` of the last value or the final answer, unless the step failed.
    std::optional<std::string> value;
    /// Its `repr()`, if `StepOptions::wantsRepr`.
    std::optional<std::string> valueRepr;
    /// The value itself, as `StepOptions::exports` asks, unless it could not be encoded.
    std::optional<std::string> exported;
    std::optional<StepError> error;
    std::vector<LocatedBlock> blocks;
    std::vector<LocatedQuirk> quirks;
    /// Imports that the policy allowed and nothing could serve, even if the code caught that.
    std::vector<std::string> missingModules;
    /// What would make the first of them available, or else a file that was not found.
    std::string remedy;
    Journal journal;

    uint64_t operations = 0;
    /// Running time, without that spent in tools.
    double seconds = 0;
    double toolSeconds = 0;
    size_t memoryBytes = 0;

    /// The files and figures that the step made or changed.
    const std::vector<workspace::MadeFile>& files() const { return journal.files.made; }
    bool failed() const { return error.has_value(); }
};

} // namespace gatewalk::interpreter
