#include "cli/serve/session.h"

#include "analysis/program.h"
#include "backends/docker.h"
#include "base/interruption.h"
#include "base/strings.h"
#include "interpreter/client_values.h"
#include "interpreter/script_store.h"
#include "policy/gates.h"
#include "policy/tool_declarations.h"
#include "recording/journal_json.h"
#include "runtime/evaluator.h"
#include "runtime/runtime.h"
#include "tools/discovery.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gatewalk::cli {
namespace {

std::vector<std::string> variableNames() {
    runtime::Runtime& runtime = runtime::Runtime::current();
    // A full heap must not keep them from being listed. The next step sets the cap anew.
    runtime.heap.setCap(0);
    const runtime::Aside aside(0);
    std::vector<std::string> names;
    for (const runtime::Variable& variable : runtime.evaluator->variables(0))
        names.emplace_back(variable.name->view());
    return names;
}

} // namespace

ClientSession::ClientSession(ClientSessionOptions options, std::atomic<bool>& cancelled)
    : m_options(std::move(options)), m_cancelled(cancelled) {
    if (backend() && !m_options.record.empty())
        throw std::invalid_argument("--record needs the interpreter, so it does not go with --backend");
    reset();
}

std::string ClientSession::description() const {
    std::string text = fmt::format("Runs {} code, and returns what it prints and the value of its last expression. ",
                                   backend() && backend()->name == "sage" ? "SageMath" : "Python");
    text += backend() ? "Each call starts afresh, without the variables or files of earlier ones."
                      : "Variables stay from one call to the next.";
    if ((!backend() || backend()->checksImports) && !isImportAllowed(m_options.policy, "any_module"))
        text +=
            fmt::format(" Only these modules can be imported: {}.", fmt::join(allowedImports(m_options.policy), ", "));
    for (const policy::ToolDeclaration& tool : m_interpreter->policy().tools) {
        if (!backend())
            text += fmt::format("\nThe code can call {}: {}", policy::signatureOf(tool), tool.description);
    }
    return text;
}

void ClientSession::startTurn() {
    if (m_options.registry)
        m_options.registry->startTurn();
}

void ClientSession::define(interpreter::InitialVariable variable) {
    if (variable.name != interpreter::kLendingTerms)
        m_givenVariables[variable.name] = backend() ? variable.literal : "";
    if (!backend())
        m_interpreter->define(std::move(variable));
}

void ClientSession::define(interpreter::Tool tool) {
    if (backend())
        throw std::invalid_argument("code in a back end cannot call tools; only the interpreter can");
    m_tools[tool.name] = tool;
    m_declarations.erase(tool.name);
    m_interpreter->define(std::move(tool));
}

interpreter::Setup ClientSession::setup() const {
    interpreter::Setup setup{.policy = m_options.policy, .keepsPreviews = m_isRecorded};
    if (m_options.registry)
        m_options.registry->equip(setup);
    return setup;
}

std::string ClientSession::leaveRecordingToClient() {
    m_isRecorded = true;
    reset();
    return recording::setupMembers(setup()).spelling();
}

void ClientSession::reset() {
    const interpreter::Setup setup = this->setup();
    // First, so that all stays as it was if the recording cannot be written.
    if (!m_options.record.empty())
        m_recorder = recording::Recorder(m_options.record, setup);
    startTurn();
    m_interpreter.emplace(setup);
    for (const auto& [name, tool] : m_tools)
        m_interpreter->define(tool);
    m_givenVariables.clear();
    m_steps = 0;
}

syntax::Source ClientSession::startStep(const std::string& name, const std::string& code) {
    ++m_steps;
    runtime::enter(m_interpreter->runtime(), interpreter::dropUnusedScripts);
    return {name.empty() ? fmt::format("step {}", m_steps) : name, code};
}

backends::Outcome ClientSession::run(const std::string& name, const std::string& code, interpreter::Export exports,
                                     const interpreter::Journal* begun) {
    const syntax::Source source = startStep(name, code);
    // Containers and commands must be ended before this process is.
    std::optional<Interruption> interruption;
    if (backend() || tools::hasLiveTools(m_options.policy))
        interruption.emplace(m_cancelled);
    if (backend())
        return runInBackend(source);
    m_options.registry->flushHooks();
    if (m_recorder)
        m_recorder->startStep(source);
    backends::Outcome outcome{m_interpreter->run(
        source, {.journal = begun, .exports = exports, .exportForm = valueForm, .cancelled = &m_cancelled})};
    if (m_recorder)
        m_recorder->finishStep(outcome.result);
    m_options.registry->flushHooks();
    return outcome;
}

interpreter::StepResult ClientSession::repeat(const std::string& name, const std::string& code,
                                              const interpreter::Journal& journal) {
    if (backend())
        throw std::invalid_argument("a back end keeps no state");
    const syntax::Source source = startStep(name, code);
    if (m_recorder)
        m_recorder->startStep(source);
    interpreter::StepResult result =
        m_interpreter->run(source, {.journal = &journal, .isRepeat = true, .cancelled = &m_cancelled});
    if (m_recorder)
        m_recorder->finishStep(result);
    return result;
}

backends::Outcome ClientSession::runInBackend(const syntax::Source& code) {
    backends::Job job{.policy = m_options.policy, .steps = {{code}}, .cancelled = &m_cancelled};
    for (const auto& [name, literal] : m_givenVariables)
        job.steps.front().definitions.push_back({.name = name, .literal = literal});
    const auto mayPull = [this] { return m_options.pull; };
    const auto showNothing = [](const std::string&) {};
    return backends::runOrPull(*backend(), job, mayPull, "pull it, or start the server with --pull", showNothing)
        .front();
}

std::vector<analysis::Diagnostic> ClientSession::check(const syntax::Source& code) {
    policy::Policy policy = m_interpreter->policy();
    for (const auto& [name, literal] : m_givenVariables)
        policy.variables.push_back({name});
    for (const auto& [name, tool] : m_tools) {
        if (const auto declared = m_declarations.find(name); declared != m_declarations.end())
            policy::declareTool(policy, declared->second);
        else if (name != interpreter::kMemberTool)
            policy.variables.push_back({name});
    }
    const std::vector<std::string> names = runtime::enter(m_interpreter->runtime(), variableNames);
    const auto diagnose = [&](bool knowsAllNames) {
        policy::Policy known = policy;
        for (const std::string& name : names) {
            if (knowsAllNames || strings::contains(code.text(), name))
                known.variables.push_back({name});
        }
        return analysis::diagnose(analysis::Program(code, std::move(known)));
    };
    // The variables that the code does not mention matter only as suggestions.
    std::vector<analysis::Diagnostic> found = diagnose(false);
    return std::ranges::count(found, "unknown-name", &analysis::Diagnostic::code) == 0 ? found : diagnose(true);
}

std::string observationOf(const backends::Outcome& outcome) {
    const interpreter::StepResult& result = outcome.result;
    std::string text = result.output;
    const auto add = [&text](std::string_view label, std::string_view part) {
        if (!part.empty())
            text += fmt::format("{}{}{}", text.empty() || text.ends_with('\n') ? "" : "\n", label, part);
    };
    add("Standard error:\n", outcome.errors);
    if (result.error)
        add("", result.error->text);
    else if (result.status == interpreter::Status::FinalAnswer)
        add("Final answer: ", *result.value);
    else if (result.value != "None")
        add("Out: ", *result.value);
    for (const policy::Block& block : result.blocks)
        add("", block.caught || text.ends_with(block.rewrite) ? "" : block.rewrite);
    return text.empty() ? "The code ran, and printed nothing." : text;
}

} // namespace gatewalk::cli
