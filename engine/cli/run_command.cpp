#include "base/interruption.h"
#include "cli/commands.h"
#include "cli/live_tools.h"
#include "cli/replay/run_report.h"
#include "cli/run_outside.h"
#include "cli/source_input.h"
#include "cli/step_output.h"
#include "cli/trace.h"
#include "interpreter/exit_code.h"
#include "interpreter/interpreter.h"
#include "recording/recording.h"
#include "tools/discovery.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace gatewalk::cli {
namespace {

using interpreter::Status;
using interpreter::StepResult;
using interpreter::VariablePreview;

struct RunOptions {
    std::vector<std::string> files;
    bool trace = false;
    bool vars = false;
    bool compare = false;
    std::string record;
    std::string backend;
    bool pull = false;
    ToolFlags tools;
};

class Runner {
public:
    Runner(const RunOptions& options, const interpreter::Setup& setup, bool json)
        : m_options(options), m_json(json), m_interpreter(setup) {
        if (!options.record.empty())
            m_recorder.emplace(options.record, setup);
    }

    StepResult run(const syntax::Source& code, const std::atomic<bool>& cancelled) {
        Json trace = Json::array();
        TracePrinter tracer([&](const TraceLine& line) {
            if (m_json)
                addTo(trace, line);
            else
                m_errors.write(describe(line) + "\n", Style::Dim);
        });
        if (m_recorder)
            m_recorder->startStep(code);
        StepResult result =
            m_interpreter.run(code, {.observer = m_options.trace ? &tracer : nullptr, .cancelled = &cancelled});
        if (m_recorder)
            m_recorder->finishStep(result);
        if (m_options.compare)
            m_results.push_back(result);
        const std::vector<VariablePreview> variables =
            m_options.vars ? m_interpreter.changedVariables() : std::vector<VariablePreview>();
        if (m_json)
            printJson(result, variables, std::move(trace));
        else
            printText(result, variables);
        return result;
    }

    void compareProfiles() const {
        const auto difference = findings::compareProfiles({m_interpreter.policy()}, m_results);
        if (!m_json)
            return printDifference(difference);
        printJsonLine({{"python", difference ? Json{{"step", difference->step},
                                                    {"changes_answer", difference->changesAnswer},
                                                    {"message", difference->description}}
                                             : Json()}});
    }

private:
    static void addTo(Json& trace, const TraceLine& line) {
        trace.push_back(
            {{"node", line.kind}, {"depth", line.depth}, {"value", line.value ? Json(*line.value) : Json()}});
        addPlace(trace.back(), line.location.source.get(), line.location.range);
    }

    void printJson(const StepResult& result, const std::vector<VariablePreview>& variables, Json trace) const {
        Json object = toJson(result);
        if (m_options.vars)
            object["variables"] = toJson(variables);
        if (m_options.trace)
            object["trace"] = std::move(trace);
        printJsonLine(object);
    }

    void printText(const StepResult& result, const std::vector<VariablePreview>& variables) const {
        printResult(m_output, result, variables);
        reportProblems(m_errors, result);
    }

    const RunOptions& m_options;
    bool m_json;
    Terminal m_output{stdout};
    Terminal m_errors{stderr};
    interpreter::Interpreter m_interpreter;
    std::optional<recording::Recorder> m_recorder;
    /// Kept only for a comparison.
    std::vector<StepResult> m_results;
};

ExitStatus exitStatusOf(Status status) {
    static_assert(ExitStatus{exitCodeOf(Status::Error)} == ExitStatus::Failed);
    static_assert(ExitStatus{exitCodeOf(Status::Blocked)} == ExitStatus::Blocked);
    return ExitStatus{exitCodeOf(status)};
}

Status runInBackend(const RunOptions& options, const CommonOptions& common, const std::vector<syntax::Source>& steps) {
    if (options.trace || !options.record.empty())
        throw std::invalid_argument("--trace and --record need the interpreter, so they do not go with --backend");
    backends::Job job{.policy = common.policyFor(options.files.front()).policy, .wantsVariables = options.vars};
    for (const syntax::Source& step : steps)
        job.steps.push_back({step});
    return runOutside(*backends::findBackend(options.backend), std::move(job),
                      {.json = common.json, .pull = options.pull, .compare = options.compare});
}

ExitStatus run(const RunOptions& options, const CommonOptions& common) {
    // An unreadable file is found before any step has run.
    std::vector<syntax::Source> steps;
    for (const std::string& file : options.files)
        steps.push_back(readCode(file));
    if (!options.backend.empty())
        return exitStatusOf(runInBackend(options, common, steps));
    interpreter::Setup setup{.policy = common.policyFor(options.files.front()).policy,
                             .keepsPreviews = !options.record.empty()};
    const std::unique_ptr<tools::Registry> registry = options.tools.open(setup.policy);
    registry->equip(setup);
    std::atomic<bool> cancelled = false;
    // Before this process ends, a command's processes must, and a recording must say how far the step came.
    std::optional<Interruption> interruption;
    if (tools::hasLiveTools(setup.policy) || !options.record.empty())
        interruption.emplace(cancelled);
    Runner runner(options, setup, common.json);
    Status status = Status::Ok;
    for (size_t i = 0; i < steps.size() && !cancelled; ++i) {
        const StepResult result = runner.run(steps[i], cancelled);
        status = result.status;
        registry->flushHooks();
        if (const std::optional<std::string> failure = tools::fatalToolError(setup.policy, result)) {
            Terminal(stderr).message(Severity::Error, *failure);
            return status == Status::Blocked ? ExitStatus::Blocked : ExitStatus::Failed;
        }
    }
    if (options.compare && !cancelled)
        runner.compareProfiles();
    return exitStatusOf(status);
}

} // namespace

Command runCommand() {
    auto options = std::make_shared<RunOptions>();
    return {
        "run",
        "Run each file as the next step of one interpreter",
        options->tools.options(
            {{.name = "FILE",
              .target = &options->files,
              .help = "Python code, or - for standard input",
              .isRequired = true},
             {"--trace", &options->trace, "List each node with its value"},
             {"--vars", &options->vars, "List the variables that each step has set or changed"},
             {"--compare", &options->compare,
              "Also run the other profile, or with --backend the interpreter, and show the first step that differs"},
             {"--record", &options->record, "Append the run to a recording, which replays exactly", "FILE"},
             {"--backend", &options->backend, "Run in a full Python instead of the interpreter", "",
              backends::backendNames()},
             {"--pull", &options->pull, "With --backend docker, download a missing image without asking"}}),
        [options](const CommonOptions& common) { return run(*options, common); },
        {{"gatewalk run step1.py step2.py", "Run two steps that share their variables"},
         {"gatewalk run --profile smolagents --compare step.py",
          "Run it as smolagents would, and show where Python differs"},
         {"gatewalk run --set limits.seconds=5 --record run.jsonl step.py",
          "Run it for at most five seconds, and keep a recording"},
         {"gatewalk run --backend script --compare step.py",
          "Run it in a jailed CPython, and show where the interpreter differs"},
         {"gatewalk run --backend docker --pull step.py", "Run it in a new container"}}};
}

} // namespace gatewalk::cli
