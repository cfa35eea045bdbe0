#pragma once

// Evaluates the tree node by node, in smolagents' order and with its count of operations.
//
// Statements have values there, and `return`, `break` and `continue` are exceptions. Here a statement that jumps
// gives an absent value, and the jump becomes an exception object only for a handler or a context manager to see.
//
// Where an older release does a whole thing in another way, a test of its trait leads into `older/`.

#include "runtime/budget.h"
#include "runtime/containers/list.h"
#include "runtime/containers/tuple.h"
#include "runtime/evaluator.h"
#include "runtime/module.h"
#include "runtime/operations.h"
#include "smolagents/function.h"
#include "smolagents/operation_limit.h"
#include "smolagents/quirks/watch.h"

namespace gatewalk::smolagents {

/// The collector must see a walker: keep it in a Root.
class Walker {
public:
    /// A running call, on the C++ stack. It puts the caller's position back however the call ends.
    class Activation {
    public:
        Activation(Walker& walker, const WalkPoint& entry, std::string_view name);
        ~Activation();
        Activation(const Activation&) = delete;
        Activation& operator=(const Activation&) = delete;

        /// Marks the call as having ended without an exception.
        Value finish(Value result) {
            m_finished = true;
            return result;
        }

        const std::string_view name;
        const WalkPoint caller;
        const Activation* const outer;

    private:
        Walker& m_walker;
        bool m_finished = false;
    };

    /// Call it before anything else, once the collector can see the walker.
    void initialize();

    /// Runs the statements of a step, or an expression among the variables of `frame`.
    Value run(const Script& script, Frame* frame);
    /// May return `failure(...)`.
    Value invoke(Function& function, Args args);
    /// The generator's next item, or absent.
    Value resume(Generator& generator);

    Symbols& symbols() { return m_symbols; }
    Frame* topLevel() const { return m_topLevel; }
    /// Where the latest exception was raised.
    const Frame* failedFrame() const { return m_failedFrame; }
    const WalkPoint& position() const { return m_here; }
    const Activation* innermostCall() const { return m_activation; }
    /// The top-level statement that is running, or that failed.
    const WalkPoint& statement() const { return m_statement; }

private:
    struct Jump {
        /// BaseException for a `raise`, which travels this way too, as a C++ throw is slow.
        Type* kind = nullptr;
        Value value;
        const ast::Node* node = nullptr;
        /// The jump as an exception, once code has seen it as one.
        Error* error = nullptr;
    };

    /// How a block ended: normally, by a jump, or by an exception.
    struct Ending {
        Jump jump;
        Error* error = nullptr;
        const ast::Node* origin = nullptr;

        bool isNormal() const { return jump.kind == nullptr && error == nullptr; }
        Error* exception();
    };

    bool has(Trait trait) const { return m_traits.has(trait); }

    // walker.cpp
    /// Half of all nodes are constants and names, which usually need no more than this.
    Value eval(const ast::Node& node) {
        const NodeFacts& known = facts(node);
        if (known.isLeaf && m_budget.fuel > 0) {
            const Value value = known.symbol == nullptr ? known.value : readPlainly(known);
            if (value.isPresent() && !needsGate(value)) {
                --m_budget.fuel;
                return value;
            }
        }
        return evalFully(node);
    }

    /// Absent unless the name is a variable whose reading can be no quirk.
    Value readPlainly(const NodeFacts& name) const {
        const Frame::Found found = m_here.frame->find(name.symbol);
        return m_watch.isDoubtful(name, found) ? kAbsent : found.value;
    }

    bool needsGate(Value value) const {
        if (!value.isObject())
            return false;
        const Type* type = value.asObject()->type;
        return type != &Str::kType && type != &List::kType && type != &Tuple::kType &&
               value.asObject() != m_passedModule;
    }

    Value evalFully(const ast::Node& node);
    Value evalAttentively(const ast::Node& node, bool isObserved);
    [[gnu::always_inline]] inline Value dispatch(const ast::Node& node);
    void checkResult(Value value);
    /// Makes an exception of the jump that left a function or the step.
    Error* escapedJump();
    NodeFacts& facts(const ast::Node& node) const { return (*m_here.unit)[node]; }

    // step.cpp
    Value runStep(const ast::Module& module);
    void resetGivenVariables(const ast::Node& firstStatement);
    void repeatKeptLog(const ast::Module& step);
    void endStep(bool hasFailed);
    void answerIfAnyLineSaysSo(Value last);
    /// Those that the executor keeps among the program's.
    std::span<const std::string_view> executorVariableNames() const;
    Value executorVariable(std::string_view name) const;

    // names.cpp
    Value readName(const ast::Name& node) {
        const NodeFacts& known = facts(node);
        const Frame::Found found = m_here.frame->find(known.symbol);
        if (found.value.isAbsent())
            return readFallback(node);
        m_watch.read(node, known, found);
        return found.value;
    }
    /// What a name means that is no variable.
    Value fallbackOf(const Symbol& symbol) const {
        return has(Trait::FunctionsAreTools) ? fallbackAmongTools(symbol) : symbol.fallback();
    }
    Value readFallback(const ast::Name& node);
    Value findCallee(const ast::Name& node);
    [[noreturn]] void failName(const ast::Name& node, std::string_view message);
    Vector<Value> visibleNames(bool withFunctions);
    void assign(const ast::Node& target, Value value);
    static bool isUnpackable(Value value);
    void unpack(const ast::Tuple& target, Value value);
    Value readTarget(const ast::Node& target);
    Value evalAugAssign(const ast::AugAssign& node);
    Value evalDelete(const ast::Delete& node);
    void deleteItemOrExplain(Value container, Value key);

    // expressions.cpp
    Value evalAttribute(const ast::Attribute& node);
    Value evalUnary(const ast::UnaryOp& node);
    Value evalBinary(const ast::BinOp& node);
    Value evalBoolean(const ast::BoolOp& node);
    Value evalCompare(const ast::Compare& node);
    Value evalSubscript(const ast::Subscript& node);
    Value evalDelicateSubscript(const ast::Subscript& node);
    Value getItemOrExplain(Value container, Value key);
    /// The keys that are spelt like `key`, if that is a string and the container a mapping.
    List* closeKeys(Value container, Value key);
    /// A sentence, or nothing if there are none.
    static std::string suggestKeys(List* keys);
    [[noreturn]] void failSubscript(Value container, Value key, Error* cause);
    Value evalSlice(const ast::Slice& node);
    Value evalField(const ast::FormattedValue& node);
    Value evalJoined(const ast::JoinedStr& node);

    // collections.cpp
    Value evalList(const ast::List& node);
    Value evalDisplay(const ast::Node& node);
    Value buildDisplay(const ast::Node& node);
    /// smolagents builds some things from generators of its own, through which a StopIteration cannot pass.
    template <class Work>
    Value throughGenerator(Work work) {
        try {
            return work();
        } catch (const Raised& raised) {
            if (raised.error->is(StopIteration))
                failOnStopIteration(raised.error);
            throw;
        }
    }
    [[noreturn]] void failOnStopIteration(Error* cause);
    static Value emptyCollectionFor(const ast::Node& comprehension);
    bool meetsConditions(const ast::Comprehension& clause);
    void addElement(const ast::AnyComp& node, Value collection);
    void runClauses(const ast::AnyComp& node, size_t clause, Value collection);
    bool startTurn(const ast::Comprehension& clause, Frame*& turn, Frame* parent, Value item);
    Value evalGenerator(const ast::GeneratorExp& node);
    Value advance(Generator& generator);

    // calls.cpp
    Value evalCall(const ast::Call& node);
    NativeFunction* nativeMethod(Value object, const ast::Attribute& node) const;
    Value evalCallee(const ast::Call& node);
    Value findMethod(Value object, const ast::Attribute& node);
    void addPositional(const ast::Node& argument, ArgumentList& arguments);
    ArgumentList evalArguments(const ast::Call& node);
    bool callsPrint(const ast::Call& node) const;
    Value print(const ast::Call& node, Value callee, Args args);
    Value apply(const ast::Call& node, Value callee, Args args);
    Value callSuper(Args args);

    // invocation.cpp
    void bindArguments(Function& function, Args args, Frame* frame);
    void bindDefaults(Function& function, Frame* frame);
    Value runBody(Function& function);

    // statements.cpp
    bool runBlock(ast::Nodes<> body, Value& last);
    Value jump(Type& kind, const ast::Node& node, Value value = kAbsent);
    Value evalAssign(const ast::Assign& node);
    Value evalAnnAssign(const ast::AnnAssign& node);
    Value evalIf(const ast::If& node);
    Value evalFor(const ast::For& node);
    Value evalWhile(const ast::While& node);
    Value evalReturn(const ast::Return& node);
    Value evalRaise(const ast::Raise& node);
    Value evalAssert(const ast::Assert& node);

    // handlers.cpp
    template <class Work>
    Ending attempt(Work work);
    Value proceed(const Ending& ending);
    bool runTurn(ast::Nodes<> body, Value& last) {
        return m_hasStrayJumps ? runTurnWithStrayJumps(body, last) : runBlock(body, last);
    }
    bool runTurnWithStrayJumps(ast::Nodes<> body, Value& last);
    Value evalTry(const ast::Try& node);
    Ending handle(const ast::Try& node, Ending failure);
    Value evalWith(const ast::With& node);
    void enterContext(const ast::WithItem& item, Vector<Value>& contexts);
    Ending exitContexts(std::span<Value> contexts, Ending failure);

    // definitions.cpp
    Value evalFunctionDef(const ast::FunctionDef& node);
    Value evalLambda(const ast::Lambda& node);
    Value evalClassDef(const ast::ClassDef& node);
    void runClassStatement(const ast::Node& statement, Value members);
    void assignMembersOneByOne(const ast::Assign& statement, Value members);
    void annotateMember(const ast::AnnAssign& statement, Value members);
    Value evalAmongMembers(const ast::Node& node, Value members);

    // imports.cpp
    Module* importGated(const ast::Node& statement, ast::Identifier name);
    /// Whether the object is a module from which the release takes this attribute away.
    bool isHidden(Value object, Str* attribute);
    Value evalImport(const ast::Import& node);
    Value evalImportFrom(const ast::ImportFrom& node);

    // older/operators.cpp
    Value evalBooleanAsBool(const ast::BoolOp& node);
    Vector<Value> evalEveryOperand(const ast::BoolOp& node);
    Value evalCompareEagerly(const ast::Compare& node);

    // older/subscripts.cpp
    Value getItemByInspection(Value container, Value key);
    void checkBounds(Value sequence, Value index);
    Value getMember(Value container, Value key);

    // older/targets.cpp
    Symbol* requireName(const ast::Node& target);
    void assignByIndex(const ast::Node& target, Value value);
    void assignChained(const ast::Assign& node, Value value);
    Value evalSimpleAugAssign(const ast::AugAssign& node);
    Value combineIntoCopy(const ast::AugAssign& node, Value current, Value operand);
    Value evalForByStatement(const ast::For& node);

    // older/comprehensions.cpp
    Value buildDictKeysFirst(const ast::Dict& node);
    Value evalGeneratorAsList(const ast::GeneratorExp& node);
    Value buildSeparately(const ast::AnyComp& node);
    void runSeparateClause(const ast::AnyComp& node, size_t index, Value collection, Frame*& sharedTurn);
    void runLeakingClause(const ast::AnyComp& node, const ast::Comprehension& clause, Value collection);

    // older/calls.cpp
    Value fallbackAmongTools(const Symbol& symbol) const;
    Value evalListItemCallee(const ast::Subscript& callee);
    void addPositionalTwice(const ast::Call& node, ArgumentList& arguments);
    bool isMadeInTwoSteps(Value callee) const;
    Value makeInTwoSteps(Value type, Args args);

    WalkPoint m_here;
    Budget& m_budget = Budget::current();
    Jump m_jump;
    const policy::Traits m_traits{Runtime::current().policy.release};
    OperationLimit m_operationLimit;
    /// A `break` or a `continue` can leave a function, as in a step that would not have compiled in Python.
    bool m_hasStrayJumps = false;
    Symbols m_symbols;
    Frame* m_topLevel = nullptr;
    const Frame* m_failedFrame = nullptr;
    Symbol* m_print = nullptr;
    Symbol* m_super = nullptr;
    Symbol* m_class = nullptr;
    const Activation* m_activation = nullptr;
    WalkPoint m_statement;
    /// `print_outputs`, in the releases that have it, once it is there.
    Str* m_keptLog = nullptr;
    /// The last module that passed the value gate, and the last exception that the observer was told of.
    const Object* m_passedModule = nullptr;
    const Error* m_announced = nullptr;
    QuirkWatch m_watch{m_here};
};

/// What an f-string without a format spec makes of a value, as smolagents' messages use it.
std::string_view formatted(Value value);

} // namespace gatewalk::smolagents
