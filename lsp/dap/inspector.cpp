#include "lsp/dap/inspector.h"

#include "base/strings.h"
#include "base/uri.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::dap {
namespace {

/// For a client that asks for all the parts of a value at once.
constexpr size_t kMostParts = 10'000;

/// The index of the frame that `frameId` names. Ids count from 1, and the default is the innermost frame.
size_t frameOf(const debug::Snapshot& snapshot, const Json& arguments) {
    const size_t id = arguments.value("frameId", size_t{1});
    if (id < 1 || id > snapshot.stack.size())
        throw std::runtime_error("there is no such frame");
    return id - 1;
}

/// A count that is missing or 0 means all.
std::pair<size_t, size_t> pageOf(const Json& arguments, const char* startKey, const char* countKey) {
    const size_t count = arguments.value(countKey, size_t{0});
    return {arguments.value(startKey, size_t{0}), count == 0 ? kMostParts : std::min(count, kMostParts)};
}

Json slice(const Json& all, std::pair<size_t, size_t> page) {
    Json part = Json::array();
    for (size_t i = page.first; i < all.size() && part.size() < page.second; ++i)
        part.push_back(all[i]);
    return part;
}

Json evaluatedParts(const debug::Snapshot& snapshot) {
    Json parts = Json::array();
    for (auto part = snapshot.finished.rbegin(); part != snapshot.finished.rend(); ++part) {
        const syntax::Source& source = *snapshot.location.source;
        parts.push_back({{"name", source.slice(source.firstLineOf(part->range))},
                         {"value", part->value},
                         {"variablesReference", 0}});
    }
    return parts;
}

} // namespace

/// Null for code that has no text in the program, such as a string given to `eval`.
Json Inspector::sourceOf(const interpreter::Location& location) const {
    if (!location.source || location.step < 1 || location.step > m_target.program.stepCount() ||
        location.source->text() != m_target.program.step(location.step).code.text())
        return nullptr;
    const std::string_view file = strings::afterLast(m_target.path, "/").value_or(m_target.path);
    if (m_target.isTranscript)
        return {
            {"name", fmt::format("step {}.py", location.step)}, {"sourceReference", location.step}, {"origin", file}};
    return {{"name", file}, {"path", m_coordinates.usesUris ? uri::fromPath(m_target.path) : m_target.path}};
}

Json Inspector::stackTrace(debug::Debugger& debugger, const Json& arguments) {
    Json frames = Json::array();
    for (const debug::StackFrame& frame : debugger.snapshot().stack) {
        const Json source = sourceOf(frame.location);
        Json described{{"line", 0}, {"column", 0}, {"presentationHint", "subtle"}};
        if (!source.is_null()) {
            described = m_coordinates.span(*frame.location.source, frame.location.range);
            described["source"] = source;
        }
        described["id"] = frames.size() + 1;
        described["name"] = frame.function;
        frames.push_back(std::move(described));
    }
    return {{"stackFrames", slice(frames, pageOf(arguments, "startFrame", "levels"))}, {"totalFrames", frames.size()}};
}

Json Inspector::scopes(debug::Debugger& debugger, const Json& arguments) {
    const debug::Snapshot& snapshot = debugger.snapshot();
    const size_t frame = frameOf(snapshot, arguments);
    const size_t outermost = snapshot.stack.size() - 1;
    Json scopes = Json::array();
    const auto add = [&](const char* name, const Container& container) {
        scopes.push_back({{"name", name}, {"variablesReference", referTo(container)}, {"expensive", false}});
    };
    if (frame != outermost)
        add("Locals", {Container::Kind::Frame, {frame}});
    add("Globals", {Container::Kind::Frame, {outermost}});
    if (frame == 0 && !snapshot.finished.empty())
        add("Evaluated", {Container::Kind::Evaluated});
    return {{"scopes", scopes}};
}

const Inspector::Container& Inspector::containerOf(const Json& arguments) const {
    const size_t index = arguments.at("variablesReference").get<size_t>() - m_expired - 1;
    if (index >= m_containers.size())
        throw std::runtime_error("this variable reference is unknown, or has expired");
    return m_containers[index];
}

Json Inspector::dataBreakpointInfo(debug::Debugger& debugger, const Json& arguments) {
    const std::string name = arguments.at("name");
    const bool isInContainer = arguments.value("variablesReference", 0) != 0;
    if ((isInContainer && containerOf(arguments).kind != Container::Kind::Frame) || strings::leadingWord(name) != name)
        return {{"dataId", nullptr}, {"description", "Only a variable can be watched, with all that it holds."}};
    const std::vector<debug::StackFrame>& stack = debugger.snapshot().stack;
    size_t frame = isInContainer ? containerOf(arguments).path.frame : frameOf(debugger.snapshot(), arguments);
    if (std::ranges::count(debugger.variables(frame), name, &debug::ValueView::name) == 0)
        frame = stack.size() - 1;
    return {{"dataId", fmt::format("{} {}", name, stack[frame].function)},
            {"description", frame + 1 == stack.size() ? name : fmt::format("{} in {}", name, stack[frame].function)},
            {"accessTypes", Json::array({"write"})},
            {"canPersist", true}};
}

Json Inspector::variables(debug::Debugger& debugger, const Json& arguments) {
    const Container container = containerOf(arguments);
    const auto page = pageOf(arguments, "start", "count");
    Json variables = Json::array();
    if (arguments.value("filter", "") == (container.kind == Container::Kind::Value ? "named" : "indexed"))
        return {{"variables", variables}};
    if (container.kind == Container::Kind::Evaluated)
        return {{"variables", slice(evaluatedParts(debugger.snapshot()), page)}};
    if (container.kind == Container::Kind::Library) {
        const std::vector<LibraryObjects::Part> parts =
            m_libraryObjects.partsOf(debugger, container.path, container.row);
        for (size_t i = page.first; i < parts.size() && variables.size() < page.second; ++i) {
            const size_t cells =
                parts[i].row == 0 ? 0 : referTo({Container::Kind::Library, container.path, parts[i].row});
            variables.push_back({{"name", parts[i].name}, {"value", parts[i].value}, {"variablesReference", cells}});
        }
        if (arguments.value("count", 0) == 0 && page.first + variables.size() < parts.size())
            variables.push_back({{"name", "…"},
                                 {"value", fmt::format("{} more", parts.size() - page.first - variables.size())},
                                 {"variablesReference", 0}});
        return {{"variables", variables}};
    }
    if (container.kind == Container::Kind::Frame) {
        for (const debug::ValueView& view : debugger.variables(container.path.frame))
            variables.push_back(describe(view, {container.path.frame, view.name}));
        return {{"variables", slice(variables, page)}};
    }
    for (const debug::ValueView& view : debugger.parts(container.path, page.first, page.second)) {
        debug::ValuePath path = container.path;
        path.parts.push_back(page.first + variables.size());
        variables.push_back(describe(view, path));
    }
    return {{"variables", variables}};
}

Json Inspector::evaluate(debug::Debugger& debugger, const Json& arguments) {
    const debug::ValuePath path{frameOf(debugger.snapshot(), arguments), arguments.at("expression")};
    const bool isCopy = arguments.value("context", "") == "clipboard";
    const debug::ValueView view = isCopy ? debugger.wholeView(path) : debugger.view(path);
    if (view.failed)
        throw std::runtime_error(view.value);
    Json body = describe(view, path);
    body["result"] = view.value;
    for (const char* key : {"name", "value", "evaluateName"})
        body.erase(key);
    return body;
}

Json Inspector::describe(const debug::ValueView& view, const debug::ValuePath& path) {
    Json variable{{"name", view.name}, {"value", view.value}, {"type", view.type}, {"variablesReference", 0}};
    if (path.parts.empty())
        variable["evaluateName"] = path.root;
    if (view.isLibraryObject) {
        variable["variablesReference"] = referTo({Container::Kind::Library, path});
    } else if (view.partCount > 0) {
        variable["variablesReference"] = referTo({Container::Kind::Value, path});
        variable["indexedVariables"] = std::min<size_t>(view.partCount, INT32_MAX);
    }
    return variable;
}

size_t Inspector::referTo(Container container) {
    m_containers.push_back(std::move(container));
    return m_expired + m_containers.size();
}

void Inspector::forget() {
    m_expired += m_containers.size();
    m_containers.clear();
    m_libraryObjects.forget();
}

} // namespace gatewalk::dap
