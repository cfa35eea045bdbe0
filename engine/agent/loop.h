#pragma once

// Asks a model for code, checks it, runs it and shows the model what came of it, until there is an answer.

#include "agent/branch.h"
#include "tools/registry.h"

namespace gatewalk::agent {

struct Task {
    /// `text` and `instructions` are not used for a branch, whose conversation has its own.
    std::string text;
    /// Added to the system prompt.
    std::string instructions;
    /// The user's own. A branch takes only its rules for tools.
    policy::Policy policy;
    int maxRounds = 10;
    /// The file that the recording is appended to.
    std::string recording;
};

struct Round {
    /// The step's number, from 1.
    int number = 0;
    std::string reply;
    /// Absent if the reply held no code.
    std::optional<interpreter::StepResult> result;
    /// What the model is told next; empty after the final answer.
    std::string observation;
};

/// Told of the run as it goes.
class RunListener {
public:
    virtual ~RunListener() = default;
    virtual void asking(int round) = 0;
    virtual void retrying(const std::string& why) = 0;
    virtual void replied(const std::string& reply) = 0;
    virtual void finished(const Round& round) = 0;
};

struct RunEnding {
    enum class Kind : uint8_t { FinalAnswer, RoundLimit, ToolError };

    Kind kind = Kind::RoundLimit;
    /// The answer, or why there is none.
    std::string text;
    int rounds = 0;
};

/// Throws `ModelError`, `Cancelled`, and `files::FileError` for the recording or the tools' log.
RunEnding runAgent(const Task& task, const ModelEndpoint& endpoint, tools::Registry& registry, RunListener& progress);
/// The recording starts with the branch's steps. Throws the same.
RunEnding resumeAgent(const Task& task, const Branch& branch, const ModelEndpoint& endpoint, tools::Registry& registry,
                      RunListener& progress);

} // namespace gatewalk::agent
