#pragma once

// A replayed run, repeated under the tracer as far as the value that is asked about.

#include "debug/inspection.h"
#include "findings/why/why.h"
#include "flow/tracer.h"

namespace gatewalk::findings {

/// A statement, or a handler, in the code of a step. It names the same one in every run.
struct StatementId {
    int step = 0;
    uint32_t node = 0;

    auto operator<=>(const StatementId&) const = default;
};

/// The steps that share their variables with the one that is asked about, and then the expression, if there is one.
class WhyProgram {
public:
    /// Throws std::invalid_argument if the run has no such step, or nothing to explain.
    WhyProgram(const ReplayedRun& replayed, const WhyQuery& query);

    const ReplayedRun& replayed() const { return m_replayed; }
    const std::vector<const ReplayedStep*>& steps() const { return m_steps; }
    const std::string& expression() const { return m_expression; }
    const std::optional<debug::Position>& position() const { return m_position; }
    size_t frame() const { return m_frame; }
    /// The number under which the expression runs.
    int expressionStep() const { return m_steps.back()->number + 1; }

    /// Calls `before` with the number of each step as it is about to run. Gives the last result.
    /// With a position, it ends there with a call of `look`, and does not run the expression.
    interpreter::StepResult run(
        interpreter::Interpreter& interpreter, runtime::Observer& observer, const std::function<void(int)>& before,
        const std::function<void()>& look = [] {}) const;

private:
    const ReplayedRun& m_replayed;
    std::vector<const ReplayedStep*> m_steps;
    std::string m_expression;
    std::optional<debug::Position> m_position;
    size_t m_frame;
};

class TracedRun {
public:
    explicit TracedRun(const WhyProgram& program);
    ~TracedRun() { m_tracer.reset(); }
    TracedRun(const TracedRun&) = delete;
    TracedRun& operator=(const TracedRun&) = delete;

    const WhyProgram& program() const { return m_program; }
    const flow::Graph& graph() const { return m_tracer->graph(); }
    /// Of the expression, or else of the last step.
    const interpreter::StepResult& result() const { return m_result; }
    /// The facts of what is explained.
    const std::vector<flow::FactId>& subject() const { return m_subject; }
    /// Whether the last step's output is what is explained, as the step has no value.
    bool isAboutOutput() const {
        return m_program.expression().empty() && m_result.status == interpreter::Status::Ok && m_result.value == "None";
    }

    /// The statement or handler that a fact is part of. Null for the expression's own, and for code that `exec` ran.
    const syntax::Node* statementOf(const flow::Fact& fact) const;
    /// The tree that the facts of this step point into; null if it did not parse or run.
    const syntax::Tree* treeOf(int step) const;
    /// The variables that the host gave, with their values as literals.
    const std::map<flow::FactId, interpreter::InitialVariable>& given() const { return m_given; }

private:
    interpreter::StepResult lookAtMoment();

    const WhyProgram& m_program;
    debug::Prober m_prober;
    interpreter::Interpreter m_interpreter;
    std::unique_ptr<flow::Tracer> m_tracer;
    interpreter::StepResult m_result;
    std::vector<flow::FactId> m_subject;
    std::map<int, const syntax::Tree*> m_trees;
    std::map<flow::FactId, interpreter::InitialVariable> m_given;
};

} // namespace gatewalk::findings
