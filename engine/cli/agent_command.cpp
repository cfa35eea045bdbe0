#include "agent/loop.h"
#include "base/clipped_text.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/interruption.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/live_tools.h"
#include "cli/replay/resume_flags.h"
#include "cli/step_output.h"
#include "guards/paths.h"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <filesystem>

#include <unistd.h>

namespace gatewalk::cli {
namespace {

struct AgentOptions {
    agent::Task task;
    agent::ModelEndpoint endpoint;
    std::string temperature;
    bool quiet = false;
    ToolFlags tools;
    ResumeFlags resume;
};

class ProgressPrinter : public agent::RunListener {
public:
    ProgressPrinter(const AgentOptions& options, bool json)
        : m_maxRounds(options.task.maxRounds), m_isQuiet(options.quiet || json), m_json(json) {}

    void asking(int round) override {
        if (!m_isQuiet)
            m_errors.write(fmt::format("Round {} of {}\n", round, m_maxRounds), Style::Bold);
    }

    void retrying(const std::string& why) override { m_errors.message(Severity::Warning, why); }
    void replied(const std::string& reply) override {
        hasReplied = true;
        show(reply, Style::Plain);
    }

    void finished(const agent::Round& round) override {
        const bool hasFailed = !round.result || round.result->failed();
        show(round.observation.empty() ? round.result->output : round.observation,
             hasFailed ? Style::Yellow : Style::Dim);
        for (size_t i = 0; !m_isQuiet && round.result && i < round.result->blocks.size(); ++i) {
            const interpreter::LocatedBlock& block = round.result->blocks[i];
            m_errors.report(reportOf(block, block.location.source.get()));
        }
        if (!m_json)
            return;
        Json object = round.result ? toJson(*round.result) : Json{{"step", round.number}, {"status", "no-code"}};
        object["reply"] = round.reply;
        object["code"] = round.result ? Json(round.result->source->text()) : Json();
        object["observation"] = round.observation;
        printJsonLine(object);
    }

    bool hasReplied = false;

private:
    void show(std::string_view text, Style style) const {
        constexpr size_t kLongest = 3000;
        const std::string shown = clipped(strings::trimEnd(text), kLongest);
        if (!m_isQuiet && !shown.empty())
            m_errors.write("  " + strings::replaceAll(shown, "\n", "\n  ") + "\n\n", style);
    }

    Terminal m_errors{stderr};
    int m_maxRounds;
    bool m_isQuiet;
    bool m_json;
};

void fillFromEnvironment(std::string& value, const char* variable) {
    if (value.empty())
        value = environment::variable(variable);
}

void complete(AgentOptions& options) {
    agent::ModelEndpoint& endpoint = options.endpoint;
    fillFromEnvironment(endpoint.url, "GATEWALK_ENDPOINT");
    fillFromEnvironment(endpoint.model, "GATEWALK_MODEL");
    fillFromEnvironment(endpoint.apiKey, "GATEWALK_API_KEY");
    // Plugins and hooks inherit the environment.
    unsetenv("GATEWALK_API_KEY");
    if (!endpoint.url.starts_with("http://") && !endpoint.url.starts_with("https://"))
        throw std::invalid_argument(
            "name an OpenAI-compatible server by its URL, as in "
            "--endpoint http://localhost:8080/v1, or in GATEWALK_ENDPOINT; there is no default");
    if (options.task.text == "-")
        options.task.text = files::read("-");
    options.resume.check(options.task);
    if ((options.resume.file.empty() && strings::trim(options.task.text).empty()) ||
        utf8::firstInvalidByte(options.task.text))
        throw std::invalid_argument("the task must be UTF-8 text, and not empty");
    if (options.task.maxRounds < 1)
        throw std::invalid_argument("--max-rounds must be 1 or more");
    if (const std::string_view text = options.temperature; !text.empty()) {
        const auto [end, error] = std::from_chars(text.begin(), text.end(), endpoint.temperature.emplace());
        if (error != std::errc() || end != text.end() || !(*endpoint.temperature >= 0))
            throw std::invalid_argument(fmt::format("--temperature takes a number, 0 or more, not '{}'", text));
    }
}

std::string newRecording() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    std::string path = fmt::format(".gatewalk/runs/{:%Y%m%d-%H%M%S}-{}.jsonl", local, getpid());
    files::makeFoldersFor(path);
    return path;
}

ExitStatus report(const agent::RunEnding& ending, const AgentOptions& options, bool json) {
    constexpr const char* kEndings[] = {"final_answer", "round_limit", "tool_error"};
    const bool hasAnswer = ending.kind == agent::RunEnding::Kind::FinalAnswer;
    if (json) {
        printJsonLine({{"ending", kEndings[static_cast<size_t>(ending.kind)]},
                       {"answer", hasAnswer ? Json(ending.text) : Json()},
                       {"rounds", ending.rounds},
                       {"recording", options.task.recording}});
    } else if (hasAnswer) {
        Terminal(stderr).write(options.quiet ? "" : "Final answer:\n", Style::Green);
        Terminal(stdout).write(ending.text + '\n');
    }
    if (!hasAnswer)
        Terminal(stderr).message(Severity::Error, ending.text);
    return hasAnswer ? ExitStatus::Ok : ExitStatus::Failed;
}

ExitStatus run(AgentOptions& options, const CommonOptions& common) {
    complete(options);
    policy::Policy& policy = options.task.policy = common.policyFor(".").policy;
    std::string& recording = options.task.recording;
    const bool isNew = recording.empty() || !std::filesystem::exists(recording);
    if (recording.empty())
        recording = newRecording();
    policy.workspace.protectedNames.push_back(
        {std::string(guards::baseName(recording)), {policy::Origin::Kind::Host, "the agent, whose recording it is"}});
    const std::unique_ptr<tools::Registry> registry = options.tools.open(policy);
    const std::optional<agent::Branch> branch = options.resume.open(common, *registry);
    if (!options.quiet && !common.json)
        Terminal(stderr).write(fmt::format("Recording to {}\n\n", recording), Style::Dim);
    std::atomic<bool> cancelled = false;
    const Interruption interruption(cancelled);
    options.endpoint.cancelled = &cancelled;
    ProgressPrinter progress(options, common.json);
    const auto removeIfUnused = [&] {
        if (isNew && !progress.hasReplied)
            std::filesystem::remove(recording);
    };
    try {
        return report(branch ? resumeAgent(options.task, *branch, options.endpoint, *registry, progress)
                             : runAgent(options.task, options.endpoint, *registry, progress),
                      options, common.json);
    } catch (const agent::Cancelled&) {
        // The program dies of the signal as `interruption` ends.
        removeIfUnused();
        return ExitStatus::Failed;
    } catch (const agent::ModelError&) {
        removeIfUnused();
        throw;
    }
}

} // namespace

Command agentCommand() {
    auto options = std::make_shared<AgentOptions>();
    agent::ModelEndpoint& endpoint = options->endpoint;
    return {"agent",
            "Let a model solve a task by writing code behind the gates",
            options->tools.options(options->resume.options({
                {"TASK", &options->task.text, "In words, or - for standard input"},
                {"--endpoint", &endpoint.url,
                 "An OpenAI-compatible server, or GATEWALK_ENDPOINT; its key is GATEWALK_API_KEY", "URL"},
                {"--model", &endpoint.model, "The model's name there, or GATEWALK_MODEL", "NAME"},
                {"--max-rounds", &options->task.maxRounds, "Replies to ask for before giving up; 10 by default", "N"},
                {"--max-tokens", &endpoint.maxTokens, "The length of one reply", "N"},
                {"--temperature", &options->temperature, "How freely the model chooses its words", "NUMBER"},
                {"--retries", &endpoint.retries, "Further attempts after status 429 or 5xx; 5 by default", "N"},
                {"--instructions", &options->task.instructions, "Add this to the system prompt", "TEXT"},
                {"--record", &options->task.recording,
                 "Append the run to this recording, not a new one in .gatewalk/runs", "FILE"},
                {"--quiet", &options->quiet, "Show no progress"},
            })),
            [options](const CommonOptions& common) { return run(*options, common); },
            {{R"(gatewalk agent --endpoint http://localhost:8080/v1 "Add the first 100 primes")",
              "Ask a local model, without tools"},
             {R"(gatewalk agent --set 'tools.enable=["read_file"]' "Summarise notes.txt")",
              "Ask the model at GATEWALK_ENDPOINT, and let it read the working folder"},
             {"gatewalk agent --resume run.json --step 1 --allow-import csv",
              "Let it go on from a step of a log, under another policy"}}};
}

} // namespace gatewalk::cli
