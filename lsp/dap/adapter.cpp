#include "lsp/dap/adapter.h"

#include "base/files.h"
#include "base/strings.h"
#include "base/uri.h"
#include "rpc/endpoint.h"
#include "syntax/source_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::dap {
namespace {

using debug::Direction;
using debug::Motion;

constexpr int kThread = 1;

constexpr const char* kCapabilities[] = {
    "supportsBreakpointLocationsRequest",
    "supportsClipboardContext",
    "supportsConditionalBreakpoints",
    "supportsConfigurationDoneRequest",
    "supportsDataBreakpoints",
    "supportsDelayedStackTraceLoading",
    "supportsEvaluateForHovers",
    "supportsExceptionInfoRequest",
    "supportsLogPoints",
    "supportsStepBack",
    "supportsSteppingGranularity",
    "supportsTerminateRequest",
};

constexpr std::tuple<std::string_view, Motion::Kind, Direction> kMoves[] = {
    {"continue", Motion::Kind::Continue, Direction::Forward},
    {"next", Motion::Kind::Over, Direction::Forward},
    {"stepIn", Motion::Kind::Into, Direction::Forward},
    {"stepOut", Motion::Kind::Out, Direction::Forward},
    {"stepBack", Motion::Kind::Over, Direction::Backward},
    {"reverseContinue", Motion::Kind::Continue, Direction::Backward},
};

constexpr std::pair<std::string_view, Json (Inspector::*)(debug::Debugger&, const Json&)> kInspections[] = {
    {"stackTrace", &Inspector::stackTrace},
    {"scopes", &Inspector::scopes},
    {"variables", &Inspector::variables},
    {"evaluate", &Inspector::evaluate},
    {"dataBreakpointInfo", &Inspector::dataBreakpointInfo},
};

/// What the protocol calls an exception: a block, a quirk or an exception of Python's.
struct Trouble {
    std::string id;
    std::string explanation;
};

std::optional<Trouble> troubleAt(const Driver& driver, Halt halt) {
    const debug::Snapshot& snapshot = driver.snapshot();
    if (snapshot.block)
        return Trouble{fmt::format("{} gate", gateId(snapshot.block->gate)), explanationOf(*snapshot.block)};
    if (snapshot.quirk)
        return Trouble{fmt::format("{} quirk", snapshot.quirk->id), explanationOf(*snapshot.quirk)};
    if (halt == Halt::Uncaught)
        return Trouble{driver.result().error->type, explanationOf(*driver.result().error)};
    if (snapshot.kind != debug::EventKind::Raised)
        return std::nullopt;
    const std::string exception = snapshot.value.value_or("Exception");
    return Trouble{std::string(strings::leadingWord(exception)), exception};
}

/// `arrival` is the reason for a move that simply got where it was going.
const char* reasonFor(Halt halt, const char* arrival) {
    switch (halt) {
    case Halt::Stepped: return arrival;
    case Halt::Paused: return "pause";
    case Halt::AtStart: return "entry";
    default: return "breakpoint";
    }
}

/// A launch argument, with an error that names it if its type is wrong.
template <class T>
T optionOf(const Json& arguments, const char* key, T absent) try {
    return arguments.contains(key) && !arguments[key].is_null() ? arguments[key].get<T>() : absent;
} catch (const Json::type_error&) {
    throw std::runtime_error(fmt::format("'{}' must be of type {}", key, Json(absent).type_name()));
}

policy::PolicyFlags flagsOf(const Json& arguments, const std::string& folder) {
    const auto file = optionOf<std::string>(arguments, "policy", "");
    const auto profile = optionOf<std::string>(arguments, "profile", "");
    if (!profile.empty() && !policy::profileNamed(profile))
        throw std::runtime_error(fmt::format("'profile' must be standard or smolagents, not '{}'", profile));
    return {file.empty() ? file : files::resolve(folder, file), policy::profileNamed(profile),
            optionOf<std::vector<std::string>>(arguments, "allowImports", {}),
            optionOf<std::vector<std::string>>(arguments, "set", {})};
}

} // namespace

int Adapter::run() {
    applyFilters(defaultFilters(), m_filters);
    for (std::deque<std::string> messages; !m_isDisconnected; messages.pop_front()) {
        if (messages.empty() && (messages = m_stream.receive(true)).empty())
            break;
        handle(messages.front());
    }
    m_isLeaving = true;
    awaitMove();
    return 0;
}

void Adapter::handle(const std::string& message) {
    const Json request = rpc::parseMessage(message);
    if (!request.contains("seq") || !request["seq"].is_number() || !request.contains("command") ||
        !request["command"].is_string())
        return m_channel.print("stderr", "gatewalk-dap: ignored a message that is not a request\n");
    m_afterResponse = nullptr;
    try {
        const Json arguments = request.value("arguments", Json());
        m_channel.respond(request, answer(request["command"], arguments.is_null() ? Json::object() : arguments));
    } catch (const Json::exception& error) {
        return m_channel.refuse(request,
                                fmt::format("invalid arguments: {}", strings::after(error.what(), "] ").value_or("")));
    } catch (const std::exception& error) {
        return m_channel.refuse(request, error.what());
    }
    if (m_afterResponse)
        m_afterResponse();
}

Json Adapter::answer(const std::string& command, const Json& arguments) {
    static constexpr std::pair<std::string_view, Json (Adapter::*)(const Json&)> kRequests[] = {
        {"initialize", &Adapter::initialize},
        {"launch", &Adapter::launch},
        {"configurationDone", &Adapter::configurationDone},
        {"setBreakpoints", &Adapter::setBreakpoints},
        {"setExceptionBreakpoints", &Adapter::setExceptionBreakpoints},
        {"setDataBreakpoints", &Adapter::setDataBreakpoints},
        {"breakpointLocations", &Adapter::breakpointLocations},
        {"threads", &Adapter::threads},
        {"source", &Adapter::source},
        {"exceptionInfo", &Adapter::exceptionInfo},
        {"pause", &Adapter::pause},
        {"terminate", &Adapter::terminate},
        {"disconnect", &Adapter::disconnect},
    };
    for (const auto& [name, handler] : kRequests) {
        if (name == command)
            return (this->*handler)(arguments);
    }
    for (const auto& [name, inspect] : kInspections) {
        if (name != command)
            continue;
        requireStopped();
        return (m_inspector.*inspect)(m_driver->debugger(), arguments);
    }
    for (const auto& [name, kind, direction] : kMoves) {
        if (name != command)
            continue;
        requireStopped();
        const std::string granularity = arguments.value("granularity", "statement");
        Motion motion{kind, direction,
                      granularity == "instruction" ? debug::Granularity::Node : debug::Granularity::Statement};
        // The protocol has only one backward step. When stepping by node it goes into calls, so that it undoes
        // `stepIn`.
        if (command == "stepBack" && granularity == "instruction")
            motion.kind = Motion::Kind::Into;
        m_afterResponse = [this, motion, granularity] { startMove(motion, granularity == "line", "step"); };
        return command == "continue" ? Json{{"allThreadsContinued", true}} : Json();
    }
    throw std::runtime_error(fmt::format("the request '{}' is not supported", command));
}

Json Adapter::initialize(const Json& arguments) {
    m_coordinates = {arguments.value("linesStartAt1", true) ? 1 : 0, arguments.value("columnsStartAt1", true) ? 1 : 0,
                     arguments.value("pathFormat", "path") == "uri"};
    m_afterResponse = [this] { m_channel.emit("initialized", nullptr); };
    Json capabilities{{"exceptionBreakpointFilters", exceptionFilters()}};
    for (const char* capability : kCapabilities)
        capabilities[capability] = true;
    return capabilities;
}

Json Adapter::launch(const Json& arguments) {
    if (m_driver)
        throw std::runtime_error("a program has been launched already");
    const std::string program = pathOf(optionOf<std::string>(arguments, "program", ""));
    if (program.empty())
        throw std::runtime_error("'program' is missing: give the path of a script or a transcript");
    const std::string folder = files::canonical(optionOf<std::string>(arguments, "cwd", "."));
    m_neverStops = optionOf(arguments, "noDebug", false);
    m_stopsOnEntry = optionOf(arguments, "stopOnEntry", false) && !m_neverStops;
    m_target = loadTarget({files::resolve(folder, program), flagsOf(arguments, folder), optionOf(arguments, "run", 1),
                           optionOf(arguments, "step", 1), arguments.contains("cwd") ? folder : ""});
    m_driver = std::make_unique<Driver>(m_target.program, m_target.firstStep, m_console);
    for (const std::string& warning : m_target.warnings)
        m_console.note("Warning: " + warning);
    startWhenReady();
    return nullptr;
}

Json Adapter::configurationDone(const Json&) {
    m_isConfigured = true;
    startWhenReady();
    return nullptr;
}

std::string Adapter::pathOf(const std::string& spelt) const {
    return m_coordinates.usesUris ? uri::toPath(spelt).value_or(spelt) : spelt;
}

const syntax::Source& Adapter::stepCode(int step) const {
    if (step < 1 || step > m_target.program.stepCount())
        throw std::runtime_error("there is no source with this reference");
    return m_target.program.step(step).code;
}

/// The number of a transcript's step, or the real path of a file.
std::string Adapter::keyOf(const Json& source) const {
    const int step = source.value("sourceReference", 0);
    return step > 0 ? std::to_string(step) : files::canonical(pathOf(source.at("path")));
}

/// Where `source` can have breakpoints. Clients may ask before the launch, and until then any file is treated as the
/// program.
Sites Adapter::sitesOf(const Json& source) const {
    Sites sites;
    if (const int step = source.value("sourceReference", 0); step > 0) {
        sites.addStep(step, stepCode(step));
    } else if (!m_driver) {
        int number = 0;
        for (const syntax::Source& cell : debug::cellsOf(syntax::readSourceFile(keyOf(source))))
            sites.addStep(++number, cell);
    } else if (keyOf(source) != files::canonical(m_target.path)) {
        sites.lack = "This is not the file that is being debugged.";
    } else if (m_target.isTranscript) {
        sites.lack = "Launch with stopOnEntry, and set the breakpoint in the code of the step.";
    } else {
        for (int number = 1; number <= m_target.program.stepCount(); ++number)
            sites.addStep(number, stepCode(number));
    }
    return sites;
}

Json Adapter::setBreakpoints(const Json& arguments) {
    const Sites sites = sitesOf(arguments.at("source"));
    std::vector<debug::Breakpoint> placed;
    Json accounts = Json::array();
    for (const Json& wanted : arguments.value("breakpoints", Json::array()))
        accounts.push_back(sites.place(wanted, m_coordinates, placed));
    m_breakpoints[keyOf(arguments["source"])] = std::move(placed);
    passStops();
    return {{"breakpoints", accounts}};
}

Json Adapter::setExceptionBreakpoints(const Json& arguments) {
    const Json accounts = applyFilters(arguments.at("filters"), m_filters);
    passStops();
    return {{"breakpoints", accounts}};
}

Json Adapter::setDataBreakpoints(const Json& arguments) {
    Json accounts = Json::array();
    m_filters.breakpoints.data.clear();
    for (const Json& wanted : arguments.at("breakpoints")) {
        const std::string id = wanted.at("dataId");
        const std::optional<std::string_view> function = strings::after(id, " ");
        if (function)
            m_filters.breakpoints.data.insert({std::string(strings::before(id, " ")), std::string(*function)});
        accounts.push_back({{"verified", function.has_value()}});
    }
    passStops();
    return {{"breakpoints", accounts}};
}

Json Adapter::breakpointLocations(const Json& arguments) {
    return {{"breakpoints", sitesOf(arguments.at("source")).list(arguments, m_coordinates)}};
}

void Adapter::passStops() {
    if (!m_driver || m_neverStops)
        return;
    Stops stops = m_filters;
    const std::string program = files::canonical(m_target.path);
    for (const auto& [key, placed] : m_breakpoints) {
        if (!key.starts_with('/') || (key == program && !m_target.isTranscript))
            stops.breakpoints.lines.insert(stops.breakpoints.lines.end(), placed.begin(), placed.end());
    }
    m_driver->setStops(std::move(stops));
}

Json Adapter::threads(const Json&) {
    return {{"threads", Json::array({{{"id", kThread}, {"name", "main"}}})}};
}

Json Adapter::source(const Json& arguments) {
    const int step =
        arguments.value("source", arguments).value("sourceReference", arguments.value("sourceReference", 0));
    return {{"content", stepCode(step).text()}, {"mimeType", "text/x-python"}};
}

Json Adapter::exceptionInfo(const Json&) {
    requireStopped();
    const std::optional<Trouble> trouble = troubleAt(*m_driver, m_halt);
    if (!trouble)
        throw std::runtime_error("the program has not stopped at an exception");
    return {{"exceptionId", trouble->id},
            {"description", trouble->explanation},
            {"breakMode", m_halt == Halt::Uncaught ? "unhandled" : "always"}};
}

Json Adapter::pause(const Json&) {
    m_afterResponse = [this] { awaitMove(); };
    return nullptr;
}

Json Adapter::terminate(const Json&) {
    m_isLeaving = true;
    m_afterResponse = [this] {
        awaitMove();
        end();
    };
    return nullptr;
}

Json Adapter::disconnect(const Json&) {
    m_isLeaving = m_isDisconnected = true;
    return nullptr;
}

void Adapter::requireStopped() const {
    switch (m_phase) {
    case Phase::Configuring: throw std::runtime_error("the program has not started");
    case Phase::Moving: throw std::runtime_error("the program is running; pause it first");
    case Phase::Ended: throw std::runtime_error("the program has ended");
    case Phase::Stopped: break;
    }
}

void Adapter::startWhenReady() {
    if (!m_driver || !m_isConfigured || m_phase != Phase::Configuring)
        return;
    passStops();
    m_afterResponse = [this] {
        startMove({m_stopsOnEntry ? Motion::Kind::Into : Motion::Kind::Continue}, false, "entry");
    };
}

void Adapter::startMove(const Motion& motion, bool leavesLine, const char* arrival) {
    if (m_move.valid())
        m_move.get();
    m_inspector.forget();
    m_driver->resume();
    m_phase = Phase::Moving;
    m_move = std::async(std::launch::async, [=, this] {
        try {
            announce(m_driver->move(motion, leavesLine), arrival);
        } catch (const std::exception& error) {
            m_channel.print("stderr", fmt::format("The program cannot go on: {}\n", error.what()));
            end();
        }
    });
}

/// Pauses the move that is under way, if there is one.
void Adapter::awaitMove() {
    while (m_phase == Phase::Moving) {
        if (m_isLeaving)
            m_driver->abandon();
        else
            m_driver->pause();
        if (m_move.wait_for(std::chrono::milliseconds(5)) == std::future_status::ready)
            break;
    }
    if (m_move.valid())
        m_move.get();
}

void Adapter::announce(Halt halt, const char* arrival) {
    if (m_isLeaving)
        return;
    if (halt == Halt::Ended) {
        m_channel.emit("exited", {{"exitCode", m_driver->exitCode()}});
        return end();
    }
    Json body{{"reason", reasonFor(halt, arrival)}, {"threadId", kThread}, {"allThreadsStopped", true}};
    if (halt == Halt::Breakpoint && m_driver->debugger().isAtDataChange())
        body.update({{"reason", "data breakpoint"}, {"text", m_driver->debugger().remark()}});
    if (const std::optional<Trouble> trouble = troubleAt(*m_driver, halt))
        body.update(
            {{"reason", "exception"}, {"description", "Paused on " + trouble->id}, {"text", trouble->explanation}});
    m_halt = halt;
    m_phase = Phase::Stopped;
    m_channel.emit("stopped", body);
}

void Adapter::end() {
    if (m_phase.exchange(Phase::Ended) != Phase::Ended)
        m_channel.emit("terminated", nullptr);
}

} // namespace gatewalk::dap
