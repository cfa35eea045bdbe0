#include "replay/hints.h"

#include "base/strings.h"
#include "formats/errors.h"
#include "modules/registry.h"

#include <fmt/core.h>

namespace gatewalk::replay {

namespace {

/// The name or the feature that an error shows its Python to lack, though another version may have it.
std::string_view lackedIn(std::string_view message) {
    static const Regex kLack(strings::replaceAll(
        R"((?|cannot import name '(\w+)'|module '[\w.]+' has no attribute '(\w+)'|)"
        R"(Module [\w.]+ has no attribute (\w+)|no attribute '?(removeprefix|removesuffix|bit_count|is_integer)|)"
        R"((zip\(\)) takes no keyword|unsupported operand type\(s\) for (\|): '(?:type|dict)'))",
        " ", R"(\s+)"));
    const std::vector<std::string_view> found = kLack.groups(message);
    return found.empty() ? "" : found[1];
}

/// The libraries that the run has imported from the host's Python up to this step, as "`a` or `b`".
std::string librariesOf(const Subject& subject, int step) {
    const std::vector<std::string_view> own = modules::moduleNames();
    Names libraries;
    for (const CodeFacts& facts : std::span(subject.facts).first(step)) {
        for (const std::string& module : facts.imports) {
            if (const std::string_view package = strings::before(module, ".");
                std::ranges::count(own, module) + std::ranges::count(own, package) == 0)
                libraries.emplace(package);
        }
    }
    std::string listed;
    for (const std::string& library : libraries)
        listed += fmt::format("{}`{}`", listed.empty() ? "" : " or ", library);
    return listed;
}

std::string versionHint(const Subject& subject, const ReplayedStep& step) {
    const std::optional<interpreter::StepError>& error = step.result->error;
    const RecordedException recorded = exceptionIn(step.recordedError.value_or(""));
    const std::string_view lackedThere = lackedIn(recorded.message);
    const std::string_view lackedHere = error ? lackedIn(error->message) : "";
    if (lackedThere != lackedHere)
        return fmt::format(
            "only {} has `{}`, so the recorded run probably had another version of Python or of a library",
            lackedThere.empty() ? "the recording" : "the rerun", lackedThere.empty() ? lackedHere : lackedThere);
    const bool isParsed = !error || error->cause != interpreter::StepError::Cause::Syntax;
    if (recorded.type == "SyntaxError" && isParsed)
        return "the code parses in Python 3.12, so the recorded run may have had an older version";
    const std::string libraries = step.result->journal.host.empty() ? "" : librariesOf(subject, step.number);
    return libraries.empty()
               ? ""
               : fmt::format("the recorded run may have had another version of {} than `host.python` has", libraries);
}

} // namespace

std::string likelyCause(const Subject& subject, const ReplayedStep& step) {
    if (differsOnlyInLastDigits(step.recorded, step.replayed))
        return "only the last digits of floats differ, as they can between machines and versions";
    std::string hint = subject.run.executor.gates == Executor::Gates::Recorded ? "" : versionHint(subject, step);
    if (!step.result->quirks.empty())
        hint.append(hint.empty() ? "" : "; ").append(step.result->quirks.front().message);
    return hint;
}

} // namespace gatewalk::replay
