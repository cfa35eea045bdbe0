#pragma once

// Watches steps run, and works out what each statement read, bound and changed. The result is a graph of facts
// (graph.h), which `why` walks backwards, and along which replay's doubts travel forwards.
//
// Both evaluators already report each node with its value, and that is enough: a name that ends is a read, an
// assignment that ends is a store, and a native call changed an object if its fingerprint did. Take
//
//     rows = []          # fact A
//     n = lookup("tea")  # fact B for the tool's result, and fact C, which rests on it
//     rows.append(n)     # fact D
//     print(rows)
//
// While a statement is under way, the origin of all that it reads is pushed on a stack of *uses*, so the uses of any
// expression are one stretch of that stack. Line 3 pushes fact A for `rows` and fact C for `n`. The list's fingerprint
// is different after the call, so fact D is made from those uses, and noted as the list's latest change. Line 4 then
// reads fact A for the variable, and fact D for the contents. If the tool's result is in doubt, that doubt is passed on
// with each of these facts, and the printed text becomes a `Gap`.
//
//  - A fact's causes always have lower numbers, so the graph has no cycles.
//  - Variables are followed by their scope (variables.h), and objects by their identity (objects.h), so a change
//    through an alias is found too.
//  - Code inside a branch or a loop also rests on the decision that let it run: its `control`.
//  - Syntax is consulted for code that did not run (effects.h). If a doubtful test skipped a branch, all that the
//    branch might have set is in doubt.
//
// The work is spread over tracer.cpp (events and uses), tracer_control.cpp (branches), tracer_stores.cpp (variables and
// objects), tracer_calls.cpp, tracer_output.cpp and tracer_questions.cpp.

#include "flow/objects.h"
#include "flow/variables.h"
#include "runtime/observer.h"
#include "syntax/source.h"

#include <deque>

namespace gatewalk::flow {

/// A part of the output that might have been any other text. It may be empty, where a branch might have printed.
struct Gap {
    size_t begin = 0;
    size_t end = 0;
    DoubtId doubt = 0;
};

/// What reached the visible results of one step. Doubts from clocks and randomness count only in `sensed`.
struct StepFlow {
    size_t outputSize = 0;
    std::vector<Gap> gaps;
    /// Of the last value or the final answer, or else of the exception that ended the step.
    ValueOrigin ending;
    bool hasRaised = false;
    /// A fact for each time that the step printed.
    std::vector<FactId> prints;
    /// The first doubt that the step met at all.
    DoubtId firstDoubt = 0;
    /// The first doubt that each top-level statement met, by the statement's offset.
    std::map<uint32_t, DoubtId> doubtOfStatement;
    DoubtId sensed = 0;
    /// Where the last top-level statement that was begun starts.
    uint32_t lastStatement = 0;
};

/// What the caller knows to be uncertain. Each gives a doubt without its step, and without a `why` if there is none.
struct Suspicions {
    /// By the number of the call within the step.
    std::function<Doubt(size_t)> aboutTool;
    std::function<Doubt(runtime::Error&)> aboutError;
    /// A name of a module, however it was imported, or else a dunder that the code did not bind.
    std::function<Doubt(std::string_view module, std::string_view name, const syntax::Node& reader)> aboutName;
    std::function<Doubt(std::string_view path, runtime::FileUse)> aboutFile;
};

/// Make and destroy it inside the runtime that it is to watch, which must not go back to a checkpoint meanwhile.
class Tracer final : public runtime::Observer {
public:
    Tracer();

    void startStep(int step, Suspicions suspicions = {});
    StepFlow finishStep();
    /// Notes a variable that the host has defined.
    FactId give(std::string_view name);

    /// Casts doubt on all that the chosen top-level statements might bind or change. For code that does not parse, that
    /// is every name that is not bound.
    void doubtStatements(const syntax::Source& code, const std::function<bool(const syntax::Node&)>& isChosen,
                         Doubt doubt);
    /// For a step that is too long to watch: a doubt about any variable that its code mentions.
    DoubtId doubtMentionedIn(const syntax::Source& code);

    /// In the middle of a step, or after it: what bound a variable of the frame, and what changed its value since.
    /// Frames count from the innermost.
    std::vector<FactId> factsOfVariable(size_t frame, std::string_view name, Value value);
    /// The same for a part of the current statement that has just given its value. Absent if there is no such part.
    std::pair<Value, std::vector<FactId>> factsOfPart(size_t frame, std::string_view code) const;

    const Graph& graph() const { return m_graph; }
    const Doubt& doubt(DoubtId id) const { return m_doubts[id - 1]; }

private:
    struct Use : ValueOrigin {
        bool isOnlyNeeded = false;
    };

    /// A node that has been entered and has not ended.
    struct Open {
        runtime::Place place;
        uint32_t firstUse = 0;
        uint32_t firstFinished = 0;
        /// The decisions on which the next code to run inside this node depends.
        ValueOrigin control;
        /// A doubt about one of this node's own tests, which means that other branches of it might have run.
        DoubtId steeringDoubt = 0;
        /// The native work that had been done when its last operand ended.
        uint64_t work = 0;
        /// Where the arguments come from when a native function calls back, as `sorted` calls its key: a fact that
        /// rests on all uses before `givenUpTo`.
        ValueOrigin given;
        uint32_t givenUpTo = 0;
        /// It is a call that went straight to a function of the user's.
        bool isDirectCall = false;
        bool hasPrinted = false;
    };

    /// An expression of the current statement, with its value and its stretch of the uses.
    struct Finished {
        const syntax::Node* node;
        Value value;
        uint32_t firstUse;
        uint32_t endOfUses;
        Fingerprint fingerprint;
    };

    /// A call of a function, or the top level.
    struct Call {
        runtime::Place definition;
        const void* identity = nullptr;
        /// Its place in `m_calls` and `m_finished`.
        size_t index = 0;
        Locals locals;
        ValueOrigin control;
        ValueOrigin lastStatement;
        std::vector<Open> open;
        std::vector<Use> uses;
    };

    // tracer.cpp
    void entered(runtime::Place place) override;
    void left(runtime::Place place, Value value) override;
    void abandoned(runtime::Place place) override;
    void raised(runtime::Place place, runtime::Error* error) override;
    void quirked(runtime::Place place, const policy::Quirk& quirk) override;
    void sensed(runtime::Place place, runtime::Sense sense) override;
    void usedFile(runtime::Place place, std::string_view path, runtime::FileUse how) override;
    void toolCalled(runtime::Place place, std::string_view call, Value result) override;

    /// Makes the node the innermost open one. False if it is not open.
    bool closeUpTo(const syntax::Node& node);
    void close();
    void finishExpression(Open& open, Value value);
    void finishStatement(Open& open);

    Call& call() const { return *m_stack.back(); }
    runtime::Vector<Finished>& finished() const { return (*m_finished)[call().index]; }
    /// Null if the node was not evaluated as one, which differs between the evaluators.
    const Finished* find(const syntax::Node* node) const;
    Value valueOf(const syntax::Node* node) const;

    /// `reader` names the variable if the origin brings a doubt from an earlier step.
    void use(ValueOrigin origin, runtime::Place reader = {});
    std::span<Use> usesFrom(size_t first) const { return std::span(call().uses).subspan(first); }
    std::span<Use> usesOf(const Finished& part) const;
    void dropUses(const Open& open);
    /// A new fact at `place`, which rests on `uses` and on `others`.
    ValueOrigin derive(runtime::Place place, std::span<const Use> uses, std::initializer_list<ValueOrigin> others,
                       Fact::Kind kind = Fact::Kind::Code, uint32_t detail = 0);
    DoubtId addDoubt(Doubt doubt);
    /// Takes in what one of the `Suspicions` said.
    DoubtId suspect(Doubt doubt);
    DoubtId graver(DoubtId first, DoubtId second) const;
    DoubtId doubtIn(std::span<const Use> uses) const;
    /// A *grave* doubt is any but one about the clock or randomness.
    bool isGrave(DoubtId id) const { return id != 0 && !doubt(id).isFromSense; }

    // tracer_control.cpp
    ValueOrigin control() const { return call().open.empty() ? call().control : call().open.back().control; }
    void startBlock(const syntax::Node& statement);
    void decideBy(const Finished& part);
    void steer(Open& open, std::span<const Use> uses);
    void finishSteered(const Open& open);
    const Effects& effects(const syntax::Node& node);
    void doubtEffects(const syntax::Tree& tree, const Effects& effects, DoubtId doubt);

    // tracer_stores.cpp
    Locals* localsFor(const Variables::Slot& slot) const;
    void readName(runtime::Place name, Value value);
    void readOfModule(std::string_view module, std::string_view name, const syntax::Node& reader);
    void bindName(const syntax::Tree& tree, NameAt name, Value value, ValueOrigin origin);
    void bindTarget(runtime::Place target, Value value, ValueOrigin origin);
    void assign(const Open& open, const syntax::Node& target, const syntax::Node& source);
    void noteItems(const Open& open, const Finished& display);
    void bindImports(runtime::Place statement, ValueOrigin origin);
    /// The object and the key of an attribute or a subscript whose operands have been evaluated.
    std::pair<const syntax::Node*, std::optional<Key>> partNamedBy(const syntax::Node& node) const;
    void readPart(runtime::Place place);
    void readContents(runtime::Place operand, size_t effort);
    /// How many values a native operation can have looked at since the node's last operand ended.
    static size_t effortSince(const Open& open);
    void change(runtime::Place operand, Value object, std::optional<Key> key, ValueOrigin origin);

    // tracer_calls.cpp
    void called(runtime::Place definition) override;
    void returned(runtime::Place definition, Value value) override;
    /// Follows the evaluator to another call, which a coroutine's `await` does without a report.
    void followEvaluator();
    Call& addCall();
    void suspendCall();
    bool bindDirectly(Open& site, runtime::Place definition, std::vector<std::pair<Value, ValueOrigin>>& arguments);
    void finishCall(Open& open, Value result);

    // tracer_output.cpp
    void printed(runtime::Place place, std::string_view text) override;
    void listPieces(runtime::Place part, std::vector<std::optional<std::string>>& pieces);
    void addGap(size_t begin, size_t end, DoubtId doubt);
    void noteShown(DoubtId doubt);

    Graph m_graph;
    std::vector<Doubt> m_doubts;
    Variables m_variables;
    ObjectHistories m_objects;
    /// The last change to each file, by its path.
    std::map<std::string, ValueOrigin, std::less<>> m_files;
    std::unordered_map<const syntax::Node*, Effects> m_effects;
    /// The trees that the tracer parsed itself. They are kept because `m_variables` and `m_effects` point into them.
    std::vector<std::shared_ptr<const syntax::Tree>> m_trees;

    std::deque<Call> m_calls;
    runtime::Root<runtime::Vector<runtime::Vector<Finished>>> m_finished;
    std::vector<Call*> m_unusedCalls;
    /// The top level first.
    std::vector<Call*> m_stack;
    std::unordered_map<const void*, Call*> m_suspended;

    int m_step = 0;
    Suspicions m_suspicions;
    StepFlow m_flow;
    size_t m_toolCalls = 0;
    /// The copy that was made of an earlier step's doubt when this step read it, by that doubt and the reading node.
    std::map<std::pair<DoubtId, const syntax::Node*>, DoubtId> m_doubtsRead;
    /// What `Suspicions::aboutName` said in this step, by the node that read the name.
    std::unordered_map<const syntax::Node*, DoubtId> m_doubtsOfNames;
    /// The latest exception, and whether it is still on its way up.
    ValueOrigin m_exception;
    bool m_isUnwinding = false;
    /// Inside a `try`, any doubtful operation might have raised, so all that follows it there is doubtful too.
    size_t m_openTries = 0;
    DoubtId m_tryDoubt = 0;
    /// The gravest doubt that the current top-level statement has met.
    DoubtId m_statementDoubt = 0;
    std::vector<Cause> m_causes;
};

} // namespace gatewalk::flow
