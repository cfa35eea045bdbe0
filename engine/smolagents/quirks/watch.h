#pragma once

// The walker says what it did, and the watch decides whether Python would have done otherwise in a way that the
// program can notice. It runs none of the program's code, so it changes no result and no count.

#include "runtime/errors.h"
#include "runtime/objects/descriptors.h"
#include "smolagents/function.h"

namespace gatewalk::smolagents {

class QuirkWatch {
public:
    explicit QuirkWatch(const Position& here) : m_here(here) {}

    /// `node` is in the running script. Without a detail, the message is the catalogue's.
    void report(const ast::Node& node, const char* quirk) { report(node, quirk, ""); }
    void reportHere(const char* quirk) { report(*m_here.node, quirk); }

    /// Grows with each print and each lasting change, so that the walker can tell whether evaluating something
    /// mattered.
    uint64_t effects() const { return m_effects; }
    void changed(const NodeFacts& facts) { m_effects += facts.hasEffect ? 1 : 0; }

    // watch.cpp
    void stepStarted();
    void reached(const ast::Node& node);
    void skippedElse(ast::Nodes<> block, const char* quirk);
    void skippedUnaryPlus(Value operand);
    void skippedAnnotation(const ast::AnnAssign& node);
    void formattedField(const ast::FormattedValue& node, Value value);
    void calledPrint(const ast::Call& node, const Symbol& print, Value callee);
    void printed(Args args, std::string_view line);
    void comparedIdentity(Value left, Value right);
    void changedAttribute(const NodeFacts& facts, Value object);
    void imported(const ast::Alias& alias, Str* module);
    void madeGenerator(Generator& generator);
    void startedClause(const Generator& generator);

    // watch_names.cpp
    bool isDoubtful(const NodeFacts& name, Frame::Found found) const {
        const bool isInherited = found.frame != m_here.frame;
        return name.symbol->isWatched || name.isMember ||
               (isInherited && (name.isLocal || found.frame->current() != found.frame));
    }
    void read(const ast::Name& node, const NodeFacts& facts, Frame::Found found) {
        if (isDoubtful(facts, found)) [[unlikely]]
            readDoubtfully(node, found);
    }
    /// The name is no variable, but a tool, a function or an exception class.
    void readFallback(const ast::Name& node, const Symbol& symbol, Value found) {
        if (symbol.isWatched) [[unlikely]]
            readFallbackDoubtfully(node, symbol, found);
    }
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
    void called(const Function& function, Args args) {
        if (!function.hasPlainSignature || args.count != function.parameters->args.size() || !args.keywordNames.empty())
            calledDoubtfully(function, args);
    }
    void defaulted(Function& function, size_t index, const Symbol& parameter, Value value, Value outer);
    void fellOffTheEnd(const Function& function, Args args, Value result);

    // watch_errors.cpp: those that take an error return it, to be raised.
    /// Python would have raised a `pythonType`, with another message. That matters once a handler meets it.
    Error* replaced(Error* error, Type& pythonType, const char* quirk = "runtime-errors-become-valueerror");
    Error* notUnpackable(const ast::Tuple& target, Value value, Error* error);
    Error* wrongSize(const ast::Tuple& target, Value value, size_t size, Error* error);
    Error* notAList(Value operand, Error* error);
    Error* notADict(Value operand, Error* error);
    Error* notDeletable(const ast::Name& node, const Symbol& symbol, Error* error);
    /// `chosen` is null if no handler matched, and `jump` unless the exception stands for one.
    void choseHandler(const ast::Try& node, const ast::ExceptHandler* chosen, Error* error, const ast::Node* jump);
    void exitSawJump(const ast::Node& jump, Value exit, bool suppressed);
    void skippedExits(std::span<Value> contexts);

private:
    struct Replacement {
        Error* error = nullptr;
        Type* pythonType = nullptr;
        const char* quirk = nullptr;
    };

    template <class... T>
    void report(const ast::Node& node, const char* quirk, fmt::format_string<T...> detail, T&&... arguments) {
        if (isNew(node, quirk))
            send(node, quirk, fmt::vformat(detail, fmt::make_format_args(arguments...)));
    }
    bool isNew(const ast::Node& node, const char* quirk);
    static void send(const ast::Node& node, const char* quirk, std::string detail);

    /// The value of a constant or a name, or absent for anything that would have to be evaluated.
    Value peek(const ast::Node& node) const;
    void checkAnnotation(const ast::Node* annotation);
    void readDoubtfully(const ast::Name& node, Frame::Found found);
    void readFallbackDoubtfully(const ast::Name& node, const Symbol& symbol, Value found);
    bool hidesDefinition(const ast::Name& node, const Symbol& symbol, Value found) const;
    /// Why a name that Python would have bound is not; null if Python lacks it too.
    const char* whyUnbound(const ast::Name& node) const;
    void readMethod(Value method);
    void calledDoubtfully(const Function& function, Args args);
    void checkKeywords(const Function& function, Args args);
    void checkOmitted(const Function& function, Args args);
    bool catches(const ast::Node* classes, const Type& type) const;
    void caughtJump(const ast::ExceptHandler& handler, const ast::Node& jump);
    std::string heading(const ast::ExceptHandler& handler) const;

    const Position& m_here;
    int m_step = 0;
    int m_truncatedInStep = 0;
    uint64_t m_effects = 0;
    Replacement m_replacement;
    Vector<Str*> m_changedModules;
};

/// Whether two values are known to be the same without running any code.
bool areAlike(Value left, Value right);

} // namespace gatewalk::smolagents
