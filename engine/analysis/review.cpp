#include "analysis/review.h"

#include "analysis/diagnostics.h"
#include "analysis/program.h"
#include "policy/gates.h"

#include <fmt/core.h>

#include <algorithm>

namespace gatewalk::analysis {
namespace {

constexpr size_t kMostShown = 5;

/// What helps a model, which cannot change the policy.
std::string lessonOf(const Program& program, const Diagnostic& problem) {
    std::string text = fmt::format("line {}: {}", program.source().lineOf(problem.range.begin), problem.message);
    text += problem.suggestions.empty() ? "." : "; " + policy::didYouMean({problem.suggestions.front()});
    for (const policy::Note& note : problem.notes) {
        if (note.label == "rewrite")
            text += ' ' + note.text;
        else if (!problem.block)
            text += fmt::format(" ({}: {})", note.label, note.text);
    }
    return text;
}

std::string importsOf(const policy::Policy& policy) {
    std::string names;
    for (const std::string& name : policy::allowedImports(policy))
        names += (names.empty() ? "" : ", ") + name;
    return names;
}

/// Whether only a tool's definition or guard shows the problem.
bool concernsTool(const Program& program, const Diagnostic& problem) {
    if (problem.block && problem.block->gate == policy::Gate::ToolName)
        return true;
    if (problem.block ? !policy::isGuard(problem.block->gate) : problem.code == "unknown-name")
        return false;
    return std::ranges::any_of(program.policy().tools, [&](const policy::ToolDeclaration& tool) {
        return program.findGlobal(tool.name) != nullptr;
    });
}

} // namespace

std::optional<interpreter::Rejection> review(const syntax::Source& code, interpreter::Interpreter& interpreter,
                                             const std::vector<interpreter::Tool>& tools) {
    policy::Policy policy = interpreter.policy();
    for (const interpreter::VariablePreview& variable : interpreter.variables())
        policy.variables.push_back({variable.name});
    for (const interpreter::Tool& tool : tools) {
        if (!policy.findTool(tool.name))
            policy.variables.push_back({tool.name});
    }
    const Program program(code, std::move(policy));
    std::vector<Diagnostic> problems = diagnose(program);
    std::erase_if(problems, [](const Diagnostic& problem) { return problem.severity != Severity::Error; });
    if (problems.empty() || !program.syntaxErrors().empty())
        return std::nullopt;

    const Diagnostic& first = problems.front();
    interpreter::Rejection rejection{first.code, first.message, first.range};
    if (first.block)
        rejection.block = std::make_shared<const policy::Block>(*first.block);
    rejection.text = "None of the code was run, because a check found:";
    bool refusesImport = false;
    problems.resize(std::min(problems.size(), kMostShown));
    for (const Diagnostic& problem : problems) {
        rejection.text += '\n' + lessonOf(program, problem);
        rejection.concernsTools = rejection.concernsTools || concernsTool(program, problem);
        refusesImport = refusesImport || problem.code == "gate/import";
    }
    if (refusesImport)
        rejection.text += fmt::format("\nYou can import: {}.", importsOf(program.policy()));
    return rejection;
}

} // namespace gatewalk::analysis
