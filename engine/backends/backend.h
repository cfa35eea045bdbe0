#pragma once

// Ways to run code in a full Python, outside the restricted interpreter.

#include "interpreter/interpreter.h"

#include <span>
#include <stdexcept>

namespace gatewalk::backends {

struct JobStep {
    syntax::Source code;
    /// Made before it runs.
    std::vector<interpreter::Definition> definitions;
    /// Recorded results, each of which answers one call with the same text. No tool runs live.
    std::vector<interpreter::ToolExchange> calls;
};

/// Steps that run in order in one new process, and share their variables.
struct Job {
    policy::Policy policy;
    std::vector<JobStep> steps;
    bool wantsVariables = false;
    /// Any thread, or a signal handler, may set it. The back end then cleans up and returns.
    const std::atomic<bool>* cancelled = nullptr;
};

enum class End : uint8_t {
    /// The step returned or raised, or its imports were refused.
    Finished,
    /// The code ended the process.
    Exited,
    Timeout,
    OutOfMemory,
    TooMuchOutput,
    /// By a signal that Gatewalk did not send.
    Killed,
    Cancelled,
    /// The process had ended in an earlier step.
    NotRun,
};

/// As in JSON: "out_of_memory".
std::string_view endName(End end);

struct Outcome {
    /// As the interpreter would give it, without operations, quirks or a journal.
    interpreter::StepResult result;
    /// What went to standard error.
    std::string errors;
    End end = End::Finished;
    /// Of the process, on the last step that it ran.
    std::optional<int> exitStatus;
    /// Those that the step has set or changed.
    std::vector<interpreter::VariablePreview> variables;
};

/// The back end itself failed, not the code. The message says what would help.
class BackendError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The container engine does not have `docker.image`. Whoever asked can offer `pullImage`, and then run again.
class MissingImage : public BackendError {
public:
    using BackendError::BackendError;
};

struct Backend {
    std::string_view name;
    std::string_view summary;
    /// Gives an outcome for each step. Throws `BackendError` or `jail::StartError`.
    std::vector<Outcome> (*run)(const Job&);
    /// A step runs only if the policy allows its imports.
    bool checksImports = false;
};

std::span<const Backend> allBackends();
const Backend* findBackend(std::string_view name);
std::vector<std::string> backendNames();

/// How a step's outcome differs from what the interpreter made of it, as a sentence; empty if they agree.
std::string differenceBetween(const interpreter::StepResult& own, const Outcome& outside, std::string_view backend);

} // namespace gatewalk::backends
