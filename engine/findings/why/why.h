#pragma once

// Explains a value: the statements, tool results, inputs and quirks that made it. Take
//
//     price = lookup("tea")
//     label = "tea"
//     final_answer(price * 2)
//
//  1. The replayed run is repeated from its journals under the dataflow tracer (traced_run.h).
//  2. The answer's fact is followed back through the graph. That *slice* has lines 1 and 3, and not line 2.
//  3. The graph holds no values, so one more repeat fetches those of the slice (values.h).
//  4. A literal in the slice was typed in by the model, so the task and the earlier results are searched for where it
//     may have been copied from (../grounding.h).
//
// `reproduce` also cuts the code down to the slice, with the tool's result in place of its call (script.h). It runs
// that script, and keeps more of the code if the value is not the same (selection.h).
//
// No live tool is called, and no file is written. A slice tells what really ran, which is of no use where the rerun
// lacked an input, such as a result that the log never shows. The explanation then comes from the names in the code
// (reading.h) and says so, and `reproduce` refuses.

#include "debug/event.h"
#include "replay/replay.h"

namespace gatewalk::findings {

using namespace replay;

struct WhyQuery {
    /// If empty: the final answer, or else the step's error, last value or output.
    std::string expression;
    /// Ask after this step; 0 is the end of the run.
    int step = 0;
    /// Ask in the middle of that step instead, in this frame, as the debugger counts both. An expression that has not
    /// just been evaluated there is explained by all the variables that it names.
    std::optional<debug::Position> position;
    size_t frame = 0;
};

struct Contribution {
    enum class Kind : uint8_t { Code, Tool, Input, Quirk, Model };

    /// Both are 0 for a variable that the host gave, and `line` is for an answer in the model's own words.
    int step = 0;
    uint32_t line = 0;
    Kind kind = Kind::Code;
    /// The statement, or the heading of a compound one.
    std::string code;
    /// A preview of what it computed, the last time that this mattered.
    std::string value;
    /// The tool's call and how its result is known, which input was read, or what the quirk did.
    std::string note;
    /// For a literal: the earlier text that holds it, as "the task" or "step 2", with the words around it in `note`.
    std::string from;
    /// The number of that step, or 0.
    int sourceStep = 0;
    /// A moment inside that last execution.
    debug::Position position;
};

/// As in JSON: "model".
std::string_view kindName(Contribution::Kind kind);

struct Explanation {
    /// "the final answer", or the expression in backquotes.
    std::string subject;
    std::string value;
    /// One sentence on whether the value was computed or typed in.
    std::string summary;
    /// In the order in which they first ran.
    std::vector<Contribution> contributions;
    /// Steps among them that did not reproduce, so that the recorded run may have had other values.
    std::vector<std::string> caveats;
};

/// Throws std::invalid_argument if the expression fails, or there is nothing to explain.
Explanation explain(const Run& run, const ReplayedRun& replayed, const WhyQuery& query);

/// The statement that last bound the variable that `query` names, or changed its value. Nothing if the host gave it.
std::optional<Contribution> whereSet(const Run& run, const ReplayedRun& replayed, const WhyQuery& query);

struct Reproduction {
    /// A short program that prints the value, or raises the error.
    std::string script;
    /// Running it gave the same.
    bool isVerified = false;
    /// As in `Explanation`.
    std::vector<std::string> caveats;
};

/// Throws as `explain` does.
Reproduction reproduce(const Run& run, const ReplayedRun& replayed, const WhyQuery& query);

} // namespace gatewalk::findings
