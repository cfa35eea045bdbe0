#pragma once

// A bird's-eye view of one step, for timelines and hit counts.

#include "debug/event.h"
#include "debug/program.h"

namespace gatewalk::debug {

struct StepMap {
    /// A top-level statement at level 0, or a call below it.
    struct Span {
        uint64_t begin = 0;
        uint64_t end = 0;
        uint32_t level = 0;
        std::string label;
    };

    /// Output, a tool call, an exception, a block or a quirk.
    struct Mark {
        Position position;
        EventKind kind = EventKind::Output;
        std::string label;
    };

    /// What a statement computed in one of its executions.
    struct Sample {
        Position end;
        /// Only so many executions are sampled. One last sample with an empty value stands for all the later ones.
        std::string value;
    };

    int step = 0;
    uint64_t operations = 0;
    /// Both are in order of their start. Where they crowd, they are thinned out.
    std::vector<Span> spans;
    std::vector<Mark> marks;
    /// By the step whose code it is and the node's number: how often this step entered it.
    std::map<int, std::vector<uint64_t>> hits;
    /// By the step whose code it is and the statement's number; each list in the order of execution.
    std::map<std::pair<int, uint32_t>, std::vector<Sample>> samples;

    /// By the number of each statement in the code of `codeStep`: what it last computed, as of `position`.
    std::map<uint32_t, std::string> valuesAt(int codeStep, Position position) const;
};

/// Repeats a recorded program's step under observation. Nothing if it was cancelled.
std::optional<StepMap> mapStep(const Program& program, int step, const std::atomic<bool>* cancelled = nullptr);

} // namespace gatewalk::debug
