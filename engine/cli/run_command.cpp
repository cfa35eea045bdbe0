#include "cli/commands.h"
#include "cli/replay/run_report.h"
#include "cli/source_input.h"
#include "cli/step_output.h"
#include "cli/trace.h"
#include "interpreter/interpreter.h"
#include "transcript/recording.h"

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
};

class Runner {
public:
    Runner(const RunOptions& options, const policy::Policy& policy, bool json)
        : m_options(options), m_json(json), m_interpreter({policy}) {
        if (!options.record.empty())
            m_recorder.emplace(options.record, interpreter::Setup{policy});
    }

    Status run(const syntax::Source& code) {
        Json trace = Json::array();
        Tracer tracer([&](const TraceLine& line) {
            m_json ? addTo(trace, line) : void(m_errors.write(describe(line) + "\n", Style::Dim));
        });
        if (m_recorder)
            m_recorder->startStep(code);
        const StepResult result = m_interpreter.run(code, {.observer = m_options.trace ? &tracer : nullptr});
        if (m_recorder)
            m_recorder->finishStep(result);
        if (m_options.compare)
            m_results.push_back(result);
        const std::vector<VariablePreview> variables =
            m_options.vars ? changedVariables() : std::vector<VariablePreview>();
        if (m_json)
            printJson(result, variables, std::move(trace));
        else
            printText(result, variables);
        return result.status;
    }

    void compareProfiles() const {
        const auto difference = transcript::compareProfiles({m_interpreter.policy()}, m_results);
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

    std::vector<VariablePreview> changedVariables() {
        const std::vector<VariablePreview> before = std::exchange(m_variables, m_interpreter.variables());
        std::vector<VariablePreview> changed = m_variables;
        std::erase_if(changed, [&](const VariablePreview& variable) {
            return std::ranges::find(before, variable) != before.end();
        });
        return changed;
    }

    void printJson(const StepResult& result, const std::vector<VariablePreview>& variables, Json trace) const {
        Json object = toJson(result);
        if (m_options.vars) {
            Json& list = object["variables"] = Json::array();
            for (const VariablePreview& variable : variables)
                list.push_back({{"name", variable.name}, {"type", variable.type}, {"value", variable.value}});
        }
        if (m_options.trace)
            object["trace"] = std::move(trace);
        printJsonLine(object);
    }

    void printText(const StepResult& result, const std::vector<VariablePreview>& variables) const {
        // Into a pipe or a file, the program's output goes unchanged.
        if (m_output.isInteractive())
            m_output.write(result.output);
        else
            std::fwrite(result.output.data(), 1, result.output.size(), stdout);
        const char* lineBreak = result.output.empty() || result.output.ends_with('\n') ? "" : "\n";
        if (result.status == Status::FinalAnswer)
            m_output.write(lineBreak).write("Final answer: ", Style::Green).write(*result.value + "\n");
        else if (result.value && *result.value != "None")
            m_output.write(lineBreak).write("Out: ", Style::Dim).write(*result.value + "\n");
        for (const VariablePreview& variable : variables)
            m_output.write(variable.name, Style::Bold)
                .write(fmt::format(": {}", variable.type), Style::Dim)
                .write(fmt::format(" = {}\n", variable.value));
        std::fflush(stdout);
        reportProblems(m_errors, result);
    }

    const RunOptions& m_options;
    bool m_json;
    Terminal m_output{stdout};
    Terminal m_errors{stderr};
    interpreter::Interpreter m_interpreter;
    std::vector<VariablePreview> m_variables;
    std::optional<transcript::Recorder> m_recorder;
    /// Kept only for a comparison.
    std::vector<StepResult> m_results;
};

ExitStatus run(const RunOptions& options, const CommonOptions& common) {
    // An unreadable file is found before any step has run.
    std::vector<syntax::Source> steps;
    for (const std::string& file : options.files)
        steps.push_back(readCode(file));
    Runner runner(options, common.policyFor(options.files.front()).policy, common.json);
    Status status = Status::Ok;
    for (const syntax::Source& step : steps)
        status = runner.run(step);
    if (options.compare)
        runner.compareProfiles();
    return status == Status::Error ? ExitStatus::Failed
                                   : (status == Status::Blocked ? ExitStatus::Blocked : ExitStatus::Ok);
}

} // namespace

Command runCommand() {
    auto options = std::make_shared<RunOptions>();
    return {
        "run",
        "Run each file as the next step of one interpreter",
        {{.name = "FILE",
          .target = &options->files,
          .help = "Python code, or - for standard input",
          .isRequired = true},
         {"--trace", &options->trace, "List each node with its value"},
         {"--vars", &options->vars, "List the variables that each step has set or changed"},
         {"--compare", &options->compare, "Also run the other profile, and show the first step whose result differs"},
         {"--record", &options->record, "Append the run to a recording, which replays exactly", "FILE"}},
        [options](const CommonOptions& common) { return run(*options, common); }};
}

} // namespace gatewalk::cli
