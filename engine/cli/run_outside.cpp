#include "cli/run_outside.h"

#include "backends/docker.h"
#include "base/interruption.h"
#include "cli/question.h"
#include "cli/step_output.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::cli {
namespace {

using backends::End;
using backends::Outcome;

std::vector<Outcome> runOfferingPull(const backends::Backend& backend, const backends::Job& job, bool mayPull) {
    const auto agrees = [&] {
        return mayPull || (Terminal(stderr).isInteractive() &&
                           userAgrees(fmt::format("The image {} is not here. Pull it?", job.policy.docker.image)));
    };
    const auto show = [](const std::string& line) { Terminal(stderr).write(line + "\n", Style::Dim); };
    return backends::runOrPull(backend, job, agrees, "add --pull to download it", show);
}

void print(const Outcome& outcome) {
    printResult(Terminal(stdout), outcome.result, outcome.variables);
    const Terminal errors(stderr);
    errors.write(outcome.errors).write(outcome.errors.empty() || outcome.errors.ends_with('\n') ? "" : "\n");
    if (outcome.end == End::NotRun)
        errors.message(Severity::Warning,
                       fmt::format("{} did not run: {}", outcome.result.source->name(), outcome.result.error->message));
    else
        reportProblems(errors, outcome.result);
}

void compare(std::string_view backend, const backends::Job& job, const std::vector<Outcome>& outcomes, bool json) {
    interpreter::Interpreter interpreter({job.policy});
    for (const Outcome& outcome : outcomes) {
        const interpreter::StepResult own = interpreter.run(*outcome.result.source, {.cancelled = job.cancelled});
        if (*job.cancelled)
            return;
        const std::string difference = differenceBetween(own, outcome, backend);
        if (difference.empty())
            continue;
        if (json)
            return printJsonLine({{"difference", {{"step", own.step}, {"message", difference}}}});
        Terminal(stdout).write(fmt::format("Step {} differs: ", own.step), Style::Yellow).write(difference + "\n");
        return;
    }
    if (json)
        printJsonLine({{"difference", nullptr}});
    else
        Terminal(stdout).write(fmt::format("The interpreter and {} agree on every step.\n", backend));
}

} // namespace

Json toJson(const Outcome& outcome, std::string_view backend) {
    Json object = toJson(outcome.result);
    object["backend"] = backend;
    object["stderr"] = outcome.errors;
    object["end"] = endName(outcome.end);
    object["exit_status"] = outcome.exitStatus ? Json(*outcome.exitStatus) : Json();
    return object;
}

interpreter::Status runOutside(const backends::Backend& backend, backends::Job job, const OutsideOptions& options) {
    std::atomic<bool> isInterrupted = false;
    const Interruption interruption(isInterrupted);
    job.cancelled = &isInterrupted;
    const std::vector<Outcome> outcomes = runOfferingPull(backend, job, options.pull);
    interpreter::Status status = interpreter::Status::Ok;
    for (const Outcome& outcome : outcomes) {
        if (outcome.end != End::NotRun)
            status = outcome.result.status;
        if (!options.json) {
            print(outcome);
            continue;
        }
        Json object = toJson(outcome, backend.name);
        if (job.wantsVariables)
            object["variables"] = toJson(outcome.variables);
        printJsonLine(object);
    }
    if (options.compare && !*job.cancelled)
        compare(backend.name, job, outcomes, options.json);
    return status;
}

} // namespace gatewalk::cli
