#pragma once

// The walker says what it did, and the watch decides whether Python would have done otherwise in a way that the
// program can notice. It runs none of the program's code, so it changes no result and no count.

#include "runtime/errors.h"
#include "runtime/objects/descriptors.h"
#include "runtime/runtime.h"
#include "smolagents/function.h"
#include "smolagents/quirks/likeness.h"

#include <array>
#include <utility>

namespace gatewalk::smolagents {

class QuirkWatch {
public:
    /// A moment, from which to tell whether evaluating something mattered.
    struct Mark {
        /// Prints, calls of tools, and changes.
        uint64_t effects;
        /// To objects that outlive the running function, iterators included.
        uint64_t changes;
        /// Of the program's own functions.
        uint64_t calls;
    };

    explicit QuirkWatch(const WalkPoint& here) : m_here(here) {}

    /// `node` is in the running script. Without a detail, the message is the catalogue's.
    void report(const ast::Node& node, QuirkId quirk) { report(node, quirk, ""); }
    void reportHere(QuirkId quirk) { report(*m_here.node, quirk); }
    template <class... T>
    void report(const ast::Node& node, QuirkId quirk, fmt::format_string<T...> detail, T&&... arguments) {
        if (isNew(node, quirk))
            nameQuirk(quirk, node.range, fmt::vformat(detail, fmt::make_format_args(arguments...)));
    }

    Mark mark() const { return {m_prints + m_log.journalBytes + m_changes, m_changes, m_calls}; }
    bool hadEffects(Mark since) const { return mark().effects != since.effects; }
    void changed(const NodeFacts& facts) { m_changes += facts.hasEffect ? 1 : 0; }
    /// The running node gave this object. Whoever gets hold of a kept iterator is taken to advance it.
    void yielded(Value object) {
        if (object.asObject()->type->slots.next != nullptr && !m_here.node->is<ast::Call>() &&
            !m_here.node->is<ast::GeneratorExp>() && !m_here.node->isStatement() &&
            !(*m_here.unit)[*m_here.node].isLocal)
            ++m_changes;
    }

    /// Runs `work`, which Python would have run at another time or not at all, and names the quirk if it raises or has
    /// an effect.
    template <class Work>
    Value untimely(const ast::Node& node, QuirkId quirk, Work work) {
        const Mark start = mark();
        const Value result = unlessItRaises(node, quirk, work);
        if (hadEffects(start))
            report(node, quirk);
        return result;
    }
    /// Runs `work`, and names the quirk if it raises.
    template <class Work>
    Value unlessItRaises(const ast::Node& node, QuirkId quirk, Work work) {
        try {
            return work();
        } catch (const Raised&) {
            report(node, quirk);
            throw;
        }
    }

    // watch.cpp
    void stepStarted();
    void reached(const ast::Node& node);
    void skippedElse(ast::Nodes<> block, QuirkId quirk);
    void skippedUnaryPlus(Value operand);
    void skippedAnnotation(const ast::AnnAssign& node);
    void formattedField(const ast::FormattedValue& node, Value value);
    void madeTextOf(Value value) {
        if (value.isObject() && value.exactly<Str>() == nullptr && showsExecutorName(value)) [[unlikely]]
            reportHere(QuirkId::UserObjectsShowExecutorNames);
    }
    void calledPrint(const ast::Call& node, const Symbol& print, Value callee);
    void printed(Args args, std::string_view line);
    void comparedIdentity(Value left, Value right);
    void changedAttribute(const NodeFacts& facts, Value object);
    void imported(const ast::Alias& alias, Str* module);

    // watch_timing.cpp
    void stepEnded();
    /// Whether what `changer` has done since `start` may change what `reader` gives.
    bool interferes(Mark start, const ast::Node& changer, const ast::Node& reader) const;
    void readKeyFirst(const ast::Subscript& node, Mark atStart, Mark afterKey);
    void evaluatedTargetAgain(const ast::AugAssign& node, Mark atStart, Mark afterTarget);
    void madeGenerator(Generator& generator);
    /// The generator starts a clause. True if that is its first, and other code has run since it was made.
    bool startsLate(const Generator& generator);
    /// True if Python might not have evaluated every item by now.
    bool madeListForGenerator(const ast::Node& node);
    void calledCached(Function& function, Args args, Mark atStart, Value result);

    // watch_names.cpp
    bool isDoubtful(const NodeFacts& name, Frame::Found found) const {
        const bool isInherited = found.frame != m_here.frame;
        return name.symbol->isWatched || name.isMember ||
               (isInherited && (name.isLocal || found.frame->current() != found.frame ||
                                (name.isEnclosed && found.frame->isTopLevel())));
    }
    void read(const ast::Name& node, const NodeFacts& facts, Frame::Found found) {
        if (isDoubtful(facts, found)) [[unlikely]]
            readDoubtfully(node, found);
    }
    /// The name is no variable, but a tool, a function or an exception class.
    void readFallback(const ast::Name& node, const NodeFacts& facts, Value found) {
        if (facts.symbol->isWatched || facts.isLocal || facts.isEnclosed) [[unlikely]]
            readFallbackDoubtfully(node, *facts.symbol, found);
    }
    void wrappedType(const ast::Name& node);
    void resolvedToCloseName(const ast::Name& node, std::string_view match, bool isBuiltin);
    void undefined(const ast::Name& node, Error* error);
    void startedAtZero(const ast::Name& node);
    void leftHandler(Symbol& name, Error* error);

    // watch_calls.cpp
    /// `symbol` is null for a lambda.
    void defined(Function& function, Symbol* symbol);
    void readAttribute(Value value) {
        if (value.exactly<BoundMethod>() != nullptr)
            readMethod(value);
    }
    void missedAttribute(Value object);
    /// The running node is about to call it.
    void calling(Value callee, Args args) {
        if (callee.is(&Str::kType) && args.count > 0)
            madeTextOf(args[0]);
        else if (m_here.node->as<ast::Call>().func->kind != ast::NodeKind::Attribute && !callee.exactly<Function>())
            callingKeptMethod(callee);
        m_unusedCall = m_here.node->parent->is<ast::Expr>() && passesResultOn(callee) ? m_here.node : nullptr;
        if (m_hasAbstractMethods) [[unlikely]]
            checkAbstract(callee);
    }
    /// The running node calls one of the program's functions for its effect alone.
    void ignoresResult() { m_unusedCall = m_here.node; }
    /// A call has started in `frame`. Returns whether anyone wants its result.
    bool called(const Function& function, Args args, const Frame* frame) {
        // No node is running when the step's value is turned into text.
        if (m_here.node == nullptr)
            return false;
        ++m_calls;
        if (!function.hasPlainSignature || args.count != function.parameters->args.size() || !args.keywordNames.empty())
            calledDoubtfully(function, args, frame);
        return std::exchange(m_unusedCall, nullptr) != m_here.node;
    }
    void defaulted(Function& function, size_t index, const Symbol& parameter, Value value, Value outer);
    /// A `return` that did not leave its function.
    void returnedInPlace(const ast::Return& node, Value value);
    void fellOffTheEnd(const Function& function, Args args, Value result);

    // watch_errors.cpp: those that take an error return it, to be raised.
    /// Python would have raised a `pythonType`, with another message. That matters once a handler meets it.
    Error* replaced(Error* error, Type& pythonType, QuirkId quirk = QuirkId::RuntimeErrorsBecomeValueerror);
    Error* notUnpackable(const ast::Node& target, Value value, Error* error);
    Error* wrongSize(const ast::Tuple& target, Value value, size_t size, Error* error);
    Error* notAList(Value operand, Error* error);
    Error* notADict(Value operand, Error* error);
    Error* notDeletable(const ast::Name& node, const Symbol& symbol, Error* error);
    /// Whether a handler for `classes`, or for everything if that is absent, takes what Python has in place of `error`.
    bool wouldCatch(Value classes, Error* error) const;
    /// `chosen` is null if no handler matched, `meant` if none up to it would in Python, and `jump` unless the
    /// exception stands for one.
    void choseHandler(const ast::ExceptHandler* chosen, const ast::ExceptHandler* meant, Error* error,
                      const ast::Node* jump);
    /// `jump` is as above.
    void exitSaw(Error* error, const ast::Node* jump, Value exit, bool suppressed);
    void skippedExits(std::span<Value> contexts);

private:
    struct Replacement {
        Error* error = nullptr;
        Type* pythonType = nullptr;
        QuirkId quirk{};
    };

    /// An expression that could fail or have an effect, and that Python would have evaluated by now.
    struct Postponed {
        const ast::Node* expression;
        QuirkId quirk;
    };

    bool isNew(const ast::Node& node, QuirkId quirk);

    /// The value of a constant or a name, or absent for anything that would have to be evaluated.
    Value peek(const ast::Node& node) const { return peek(node, m_here); }
    static Value peek(const ast::Node& node, const WalkPoint& among);
    void checkAnnotation(const ast::Node* annotation);

    /// Returns a digest of what the expression would read now.
    uint64_t postponed(const ast::Node& expression, QuirkId quirk);
    uint64_t inputsOf(const WalkPoint& expression) const;
    void addInputs(ValueDigest& inputs, const WalkPoint& place, int depth) const;

    void readDoubtfully(const ast::Name& node, Frame::Found found);
    void readFallbackDoubtfully(const ast::Name& node, const Symbol& symbol, Value found);
    bool hidesDefinition(const ast::Name& node, const Symbol& symbol, Value found) const;
    /// Why a name that Python would have bound is not; nothing if Python lacks it too.
    std::optional<QuirkId> whyUnbound(const ast::Name& node) const;

    void checkDecorators(Function& function);
    void callingKeptMethod(Value callee);
    void checkAbstract(Value callee);
    static bool passesResultOn(Value callee);
    void readMethod(Value method);
    void calledDoubtfully(const Function& function, Args args, const Frame* frame);
    void checkKeywords(const Function& function, Args args);
    void checkOmitted(const Function& function, Args args);

    const Replacement* replacementOf(const Error* error) const;
    void caughtJump(const ast::ExceptHandler& handler, const ast::Node& jump);
    std::string heading(const ast::ExceptHandler& handler) const;

    const WalkPoint& m_here;
    const StepLog& m_log = Runtime::current().log;
    const Unit* m_stepUnit = nullptr;
    int m_step = 0;
    int m_truncatedInStep = 0;
    uint64_t m_prints = 0;
    uint64_t m_changes = 0;
    uint64_t m_calls = 0;
    const ast::Node* m_unusedCall = nullptr;
    bool m_hasAbstractMethods = false;
    Value m_returnedInPlace;
    /// The latest first, as a `finally` block or an `__exit__` can raise and handle others meanwhile.
    std::array<Replacement, 4> m_replacements;
    /// Of a `__getitem__` or a `__getattr__` whose caller acts on the class of its error.
    const Frame* m_protocolFrame = nullptr;
    Vector<Postponed> m_postponed;
    Vector<Str*> m_changedModules;
};

} // namespace gatewalk::smolagents
