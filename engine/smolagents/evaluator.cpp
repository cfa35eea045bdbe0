#include "smolagents/evaluator.h"

#include "base/strings.h"
#include "runtime/error_text.h"
#include "runtime/runtime.h"
#include "smolagents/final_answer.h"
#include "smolagents/refusals.h"
#include "smolagents/walker.h"
#include "smolagents/wording.h"
#include "syntax/source.h"
#include "syntax/syntax_error.h"
#include "syntax/tree.h"

namespace gatewalk::smolagents {

namespace {

class SmolagentsEvaluator final : public Evaluator {
public:
    SmolagentsEvaluator() { m_walker->initialize(); }

    Value run(const Script& script) override {
        startLog();
        try {
            const Value last = m_walker->run(script, m_walker->topLevel());
            finishLog(false);
            return last;
        } catch (const Raised& raised) {
            m_logOfFailure = imitates(Trait::BareErrors) ? cutLog() : "";
            finishLog(raised.error->type != &FinalAnswer);
            throw;
        } catch (const Stopped&) {
            finishLog(false);
            throw;
        }
    }

    void defineTool(Str* name, Value tool, bool isFixed) override {
        Symbol* symbol = m_walker->symbols().intern(name->view());
        if (name->view() == "final_answer" && symbol->fixedTool.isPresent())
            answerThrough(tool);
        else if (name->view() == "final_answer")
            symbol->fixedTool = finalAnswerTool();
        else if (isFixed)
            symbol->fixedTool = imitates(Trait::ToolsBeatBuiltins) ? tool : symbol->fixedTool.orElse(tool);
        else
            symbol->function = tool;
    }

    void defineVariable(Str* name, Value value) override {
        Symbol* symbol = m_walker->symbols().intern(name->view());
        m_walker->topLevel()->set(symbol, value);
        if (imitates(Trait::ResetsGivenVariables))
            symbol->given = value;
    }

    Place place() const override { return m_walker->position().place(); }

    Error* exceptionFor(const policy::Block& block) override { return errorFor(block); }

    void printFromLibrary(std::string_view text) override {
        nameQuirkHere(QuirkId::PrintAsValueIsMute, fmt::format("a library printed `{}`, which never reaches the log",
                                                               truncated(strings::trim(text), 200)));
    }

    std::string describe(Error* uncaught) override {
        try {
            const Aside aside(kOperationsForMessage);
            return describeException(failedStep(), uncaught, formatted(uncaught));
        } catch (const Stopped&) {
            return describeException(failedStep(), uncaught, messageOf(uncaught));
        }
    }

    std::string describe(const policy::Block& block) override { return describeStop(failedStep(), block); }

    std::string describe(const syntax::SyntaxError& error, const syntax::Source& source) override {
        return describeSyntaxError(source.text(), error);
    }

    /// smolagents clears its log only after the parse, so the model is shown the previous step's prints again.
    std::string outputOfUnparsedStep() override {
        return imitates(Trait::FailedStepShowsNoLog) ? "" : Runtime::current().log.output.text();
    }

    Vector<Variable> variablesAt(Error*) override {
        Vector<Variable> variables;
        for (const Symbol* symbol : m_walker->symbols().all()) {
            if (const Value value = m_walker->failedFrame()->find(symbol).value; value.isPresent())
                variables.push({symbol->name, value});
        }
        return variables;
    }

    std::vector<CallSite> callStack() override {
        std::vector<CallSite> stack;
        for (const Call& call : calls())
            stack.push_back({std::string(call.name), call.position.place()});
        return stack;
    }

    Vector<Variable> variables(size_t index) override {
        const Frame* frame = calls().at(index).position.frame;
        Vector<Variable> variables;
        for (const Symbol* symbol : m_walker->symbols().all()) {
            const Value value = ownValue(*frame, *symbol);
            if (value.isPresent() && symbol->name->view() != "__class__" && symbol->name->view() != "__name__")
                variables.push({symbol->name, value});
        }
        return variables;
    }

    Value evaluate(const Script& expression, size_t index) override {
        return m_walker->run(expression, calls().at(index).position.frame);
    }

private:
    struct Call {
        std::string_view name;
        WalkPoint position;
    };

    /// Innermost first.
    std::vector<Call> calls() const {
        std::vector<Call> calls;
        WalkPoint position = m_walker->position();
        for (const auto* call = m_walker->innermostCall(); call != nullptr; call = call->outer) {
            calls.push_back({call->name, position});
            position = call->caller;
        }
        if (calls.empty())
            calls.push_back({"<module>", position});
        return calls;
    }

    /// A comprehension's frame is shown together with that of the code around it.
    static Value ownValue(const Frame& frame, const Symbol& symbol) {
        const Frame* owner = frame.outsideComprehensions();
        const Frame::Found found = frame.find(&symbol);
        if (found.value.isPresent())
            return found.frame->descendsFrom(owner) ? found.value : kAbsent;
        const Function* function = symbol.function.exactly<Function>();
        const bool isOwn =
            function != nullptr && !function->isMethod() && function->definition.frame == owner->current();
        return isOwn ? symbol.function : kAbsent;
    }

    FailedStep failedStep() const {
        const WalkPoint& statement = m_walker->statement();
        if (statement.node == nullptr)
            return {};
        return {statement.unit->script->tree->source().text(), statement.unit->textOf(*statement.node),
                syntax::kindName(statement.node->kind), m_logOfFailure};
    }

    Root<Walker> m_walker;
    /// Read only while the step that set it is reported.
    std::string m_logOfFailure;
};

} // namespace

std::unique_ptr<runtime::Evaluator> makeEvaluator() {
    return std::make_unique<SmolagentsEvaluator>();
}

} // namespace gatewalk::smolagents
