#include "replay/machine.h"

#include "base/strings.h"
#include "replay/missing_inputs.h"
#include "syntax/queries.h"
#include "workspace/layout.h"

#include <fmt/core.h>

namespace gatewalk::replay {

using namespace strings;

namespace {

struct Question {
    enum class Kind : uint8_t { Fact, Environment, Program, Network };

    Kind kind;
    std::string_view modules;
    /// Empty for every name in those modules.
    std::string_view names;
};

// clang-format off
constexpr Question kQuestions[] = {
    {Question::Kind::Environment, "os", "environ environb getenv"},
    {Question::Kind::Program, "os", "system popen startfile"},
    {Question::Kind::Program, "subprocess", "run call check_call check_output Popen getoutput getstatusoutput"},
    {Question::Kind::Network, "requests httpx aiohttp urllib3 urllib.request http.client", ""},
    {Question::Kind::Fact, "os", "name sep altsep linesep pathsep uname cpu_count getpid getppid getlogin getuid geteuid "
                                 "getgid getloadavg get_terminal_size statvfs sysconf access"},
    {Question::Kind::Fact, "posixpath os.path", "expanduser expandvars getmtime getctime getatime"},
    {Question::Kind::Fact, "sys", "version version_info hexversion implementation executable platform prefix base_prefix "
                                  "exec_prefix path argv modules builtin_module_names getrecursionlimit"},
    {Question::Kind::Fact, "shutil", "which disk_usage get_terminal_size"},
    {Question::Kind::Fact, "tempfile", "gettempdir"},
    {Question::Kind::Fact, "multiprocessing", "cpu_count"},
    {Question::Kind::Fact, "importlib.util", "find_spec"},
    {Question::Kind::Fact, "platform socket getpass pwd locale resource site sysconfig pkgutil importlib.metadata "
                           "pkg_resources psutil __main__", ""},
};
// clang-format on

/// These depend on the installation, whether they are read from a module or as the code's own globals.
constexpr std::string_view kInstallationNames = "__version__ __file__ __path__ __builtins__";

flow::Doubt fromMachine(const std::string& what, std::string_view advice = {}) {
    return {.why = fmt::format("took from {} on the recorded machine", what),
            .reason = fmt::format("it depends on {} on the recorded machine{}", what, advice)};
}

/// The call or the subscript that the expression leads to, as in `environ.get(key)`; or null.
const syntax::Node* useOf(const syntax::Node& reader) {
    const syntax::Node* outer = reader.parent->is<syntax::Attribute>() ? reader.parent->parent : reader.parent;
    return outer->is<syntax::Call>() || outer->is<syntax::Subscript>() ? outer : nullptr;
}

const std::string_view* keyGivenTo(const syntax::Node& reader) {
    const syntax::Node* use = useOf(reader);
    if (const auto* call = use ? use->tryAs<syntax::Call>() : nullptr)
        return call->args.empty() ? nullptr : syntax::stringValue(call->args[0]);
    return use ? syntax::stringValue(use->as<syntax::Subscript>().slice) : nullptr;
}

bool capturesOutput(std::string_view name, const syntax::Node& reader) {
    const auto* call = reader.parent->tryAs<syntax::Call>();
    return isAmong(name, "popen check_output getoutput getstatusoutput") ||
           (call && std::ranges::any_of(call->keywords, [](const syntax::Keyword* keyword) {
                return isAmong(keyword->arg.text, "capture_output stdout");
            }));
}

} // namespace

bool mayAskMachine(const CodeFacts& facts, const interpreter::StepResult& result) {
    const auto isAsked = [](const std::string& module) {
        return std::ranges::any_of(kQuestions, [&](const Question& each) { return isAmong(module, each.modules); });
    };
    return !result.journal.files.exchanges.empty() || contains(result.source->text(), "__") ||
           std::ranges::any_of(facts.imports, isAsked);
}

MachineDoubts::MachineDoubts(const Executor& executor, const policy::Policy& policy)
    : m_programsPrint(executor.gates == Executor::Gates::None), m_root(workspace::Layout(policy).root) {}

void MachineDoubts::startStep(const interpreter::StepResult& result) {
    for (const workspace::FileExchange& exchange : result.journal.files.exchanges) {
        if (exchange.request.kind == workspace::Request::Kind::SetVariable)
            m_ownVariables.insert(exchange.request.path);
    }
}

flow::Doubt MachineDoubts::aboutName(std::string_view module, std::string_view name, const syntax::Node& reader) const {
    const auto* question = std::ranges::find_if(kQuestions, [&](const Question& each) {
        return isAmong(module, each.modules) && (each.names.empty() || isAmong(name, each.names));
    });
    const bool isOfInstallation = isAmong(name, kInstallationNames);
    if (question == std::end(kQuestions) && !isOfInstallation)
        return {};
    const std::string whole =
        fmt::format("`{}{}{}`", module == "posixpath" ? "os.path" : module, module.empty() ? "" : ".", name);
    switch (isOfInstallation ? Question::Kind::Fact : question->kind) {
    case Question::Kind::Fact: return fromMachine(whole);
    case Question::Kind::Network:
        return {.why = "could not produce without the network", .reason = needOf("the network")};
    case Question::Kind::Program:
        return {.why = fmt::format("took from the program that {} ran on the recorded machine", whole),
                .reason = fmt::format("it depends on the program that {} ran on the recorded machine", whole),
                .mayPrint = m_programsPrint && !capturesOutput(name, reader)};
    case Question::Kind::Environment: break;
    }
    const std::string_view* key = keyGivenTo(reader);
    if (!key)
        return fromMachine("the environment variables");
    return m_ownVariables.contains(*key) ? flow::Doubt()
                                         : fromMachine(fmt::format("the environment variable `{}`", excerpt(*key)));
}

flow::Doubt MachineDoubts::aboutFile(std::string_view path, runtime::FileUse how) const {
    constexpr std::string_view kAdvice = "; --files gives the code a folder";
    const bool isRoot = path == m_root;
    consume(path, m_root + "/");
    switch (how) {
    case runtime::FileUse::Miss: return fromMachine(fmt::format("whether `{}` existed", excerpt(path)), kAdvice);
    case runtime::FileUse::Locate: return fromMachine("the working folder");
    case runtime::FileUse::List:
        return fromMachine(
            isRoot ? "the listing of the working folder" : fmt::format("the listing of `{}`", excerpt(path)), kAdvice);
    default: return {};
    }
}

} // namespace gatewalk::replay
