#include "flow/tracer.h"

#include "policy/quirks.h"
#include "runtime/evaluator.h"
#include "runtime/module.h"
#include "runtime/runtime.h"
#include "syntax/queries.h"
#include "syntax/tree.h"

#include <algorithm>
#include <fmt/core.h>

namespace gatewalk::flow {

using runtime::Place;
using syntax::Node;
using syntax::NodeKind;

namespace {

/// How many values inside a result are searched for changes.
constexpr size_t kEffortOfShowing = 1'000'000;

bool guardsErrors(const Node& node) {
    return node.is<syntax::Try>() && !node.as<syntax::Try>().handlers.empty();
}

/// Such a node ends once for each turn, so remembering its value would take memory without bound.
bool isPartOfComprehension(const Node& node) {
    return node.parent->is<syntax::Comprehension>() || node.parent->is<syntax::AnyComp>();
}

/// Whether a call is about to get the node's value, as an argument or as the object of a method.
bool isHandedToCall(const Node& node) {
    const Node* user = node.parent->is<syntax::Attribute>() ? node.parent->parent : node.parent;
    return user->is<syntax::Call>() || user->is<syntax::Keyword>();
}

} // namespace

Tracer::Tracer() {
    m_stack.push_back(&addCall());
}

void Tracer::startStep(int step, Suspicions suspicions) {
    // A step that was stopped never reported the end of its open nodes and calls, so they are cleared here.
    while (m_stack.size() > 1)
        suspendCall();
    call().open.clear();
    call().uses.clear();
    call().control = {};
    finished().resize(0);
    m_step = step;
    m_suspicions = std::move(suspicions);
    m_flow = {};
    m_toolCalls = m_openTries = m_tryDoubt = m_statementDoubt = 0;
    m_doubtsRead.clear();
    m_doubtsOfNames.clear();
    m_exception = {};
    m_isUnwinding = false;
}

StepFlow Tracer::finishStep() {
    m_flow.hasRaised = m_isUnwinding;
    if (m_isUnwinding)
        m_flow.ending = m_exception;
    noteShown(m_flow.ending.doubt);
    if (!isGrave(m_flow.ending.doubt))
        m_flow.ending.doubt = 0;
    return std::move(m_flow);
}

FactId Tracer::give(std::string_view name) {
    const FactId fact = m_graph.add({.step = m_step, .kind = Fact::Kind::Given}, {});
    m_variables.global(name) = {{fact}};
    return fact;
}

void Tracer::entered(Place place) {
    followEvaluator();
    const Node& node = *place.node;
    if (node.isStatement()) {
        startBlock(node);
        m_isUnwinding = false;
        m_openTries += guardsErrors(node);
        if (node.parent->parent == nullptr && m_stack.size() == 1 && call().open.empty()) {
            m_flow.lastStatement = node.range.begin;
            m_statementDoubt = 0;
        }
    }
    const auto firstUse = static_cast<uint32_t>(call().uses.size());
    call().open.push_back({.place = place,
                           .firstUse = firstUse,
                           .firstFinished = static_cast<uint32_t>(finished().size()),
                           .control = control(),
                           .givenUpTo = firstUse});
    // smolagents looks these names up without evaluating them as nodes.
    const Node* name = node.is<syntax::Call>()        ? node.as<syntax::Call>().func
                       : node.is<syntax::AugAssign>() ? node.as<syntax::AugAssign>().target
                                                      : nullptr;
    if (name && name->is<syntax::Name>())
        readName({place.script, name}, runtime::kAbsent);
}

bool Tracer::closeUpTo(const Node& node) {
    std::vector<Open>& open = call().open;
    if (std::none_of(open.rbegin(), open.rend(), [&](const Open& each) { return each.place.node == &node; }))
        return false;
    while (open.back().place.node != &node)
        close();
    return true;
}

void Tracer::close() {
    const Open open = call().open.back();
    call().open.pop_back();
    finishSteered(open);
    if (guardsErrors(*open.place.node) && m_openTries > 0 && --m_openTries == 0)
        m_tryDoubt = 0;
    if (open.place.node->isStatement())
        dropUses(open);
}

void Tracer::left(Place place, Value value) {
    followEvaluator();
    if (!closeUpTo(*place.node))
        return;
    m_isUnwinding &= place.node->isStatement() && !guardsErrors(*place.node);
    if (place.node->isStatement())
        finishStatement(call().open.back());
    else
        finishExpression(call().open.back(), value);
}

void Tracer::abandoned(Place place) {
    followEvaluator();
    if (!closeUpTo(*place.node))
        return;
    // In smolagents, these jump out of their own statements.
    const Node& node = *place.node;
    if ((node.is<syntax::Return>() || node.is<syntax::Break>() || node.is<syntax::Continue>()) && !m_isUnwinding)
        finishStatement(call().open.back());
    else
        close();
}

void Tracer::finishExpression(Open& open, Value value) {
    const Place place = open.place;
    const Node& node = *place.node;
    switch (node.kind) {
    case NodeKind::Name: readName(place, value); break;
    case NodeKind::Attribute:
    case NodeKind::Subscript: readPart(place); break;
    case NodeKind::Call: finishCall(open, value); break;
    case NodeKind::NamedExpr:
        bindTarget({place.script, node.as<syntax::NamedExpr>().target}, value,
                   derive(place, usesFrom(open.firstUse), {open.control}));
        break;
    case NodeKind::BinOp:
    case NodeKind::UnaryOp:
    case NodeKind::Compare:
    case NodeKind::FormattedValue:
    case NodeKind::Starred:
        syntax::forEachChild(node,
                             [&](const Node& operand) { readContents({place.script, &operand}, effortSince(open)); });
        break;
    default: break;
    }
    // In `os.getenv(...)` the attribute is never reported as a node, so it is noted when the module is.
    if (const auto* attribute = node.parent->tryAs<syntax::Attribute>(); attribute && value.exactly<runtime::Module>())
        readOfModule(value.to<runtime::Module>()->name->view(), attribute->attr.text, *attribute);
    const uint32_t firstUse = open.firstUse;
    const uint32_t firstFinished = open.firstFinished;
    close();

    const Finished part{&node, value, firstUse, static_cast<uint32_t>(call().uses.size()),
                        isHandedToCall(node) ? Fingerprint::of(value) : Fingerprint()};
    finished().push(part);
    decideBy(part);
    if (isPartOfComprehension(node) && firstFinished < finished().size())
        finished().resize(firstFinished);
    if (!call().open.empty())
        call().open.back().work = runtime::Budget::current().progress().work;
}

void Tracer::finishStatement(Open& open) {
    const Place place = open.place;
    const Node& node = *place.node;
    const auto at = [&](const Node* part) { return Place{place.script, part}; };
    const bool isTopLevel = m_stack.size() == 1 && call().open.size() == 1;
    if (const auto* update = node.tryAs<syntax::AugAssign>()) {
        readPart(at(update->target));
        readContents(at(update->target), 0);
        readContents(at(update->value), effortSince(open));
    }
    const Node* shown = node.is<syntax::Expr>()     ? node.as<syntax::Expr>().value
                        : node.is<syntax::Assign>() ? node.as<syntax::Assign>().value
                                                    : nullptr;
    if (const auto* assignment = node.tryAs<syntax::Assign>()) {
        for (const Node* target : assignment->targets)
            assign(open, *target, *assignment->value);
    }
    // The step's value is about to be shown whole. Only the last statement's matters, and a long list is not walked for
    // each of the others.
    if (isTopLevel && shown && &node == node.parent->as<syntax::Module>().body.back())
        readContents(at(shown), kEffortOfShowing);
    const bool isCompound = node.is<syntax::If>() || node.is<syntax::For>() || node.is<syntax::While>() ||
                            node.is<syntax::Try>() || node.is<syntax::With>() || node.is<syntax::Match>();
    ValueOrigin origin = isCompound ? ValueOrigin{call().lastStatement.fact, m_statementDoubt}
                         : node.is<syntax::Assign>() && !isTopLevel
                             ? call().lastStatement
                             : derive(place, usesFrom(open.firstUse), {open.control});
    call().lastStatement = origin;
    if (isTopLevel)
        m_flow.ending = origin;

    if (const auto* update = node.tryAs<syntax::AugAssign>()) {
        // `items += more` changes the list that other names share.
        if (const Value target = valueOf(update->target);
            Fingerprint::of(target).coverage != Fingerprint::Coverage::Immutable)
            change(at(update->target), target, std::nullopt, origin);
        bindTarget(at(update->target), runtime::kAbsent, origin);
    } else if (const auto* annotated = node.tryAs<syntax::AnnAssign>(); annotated && annotated->value) {
        bindTarget(at(annotated->target), valueOf(annotated->value), origin);
    } else if (const auto* deletion = node.tryAs<syntax::Delete>()) {
        for (const Node* target : deletion->targets)
            bindTarget(at(target), runtime::kAbsent, origin);
    } else if (node.is<syntax::FunctionDef>() || node.is<syntax::ClassDef>()) {
        bindName(*place.script->tree, {nameBoundBy(node), &node}, runtime::kAbsent, origin);
    } else if (node.is<syntax::Import>() || node.is<syntax::ImportFrom>()) {
        bindImports(place, origin);
    }
    close();
    // A class needs its methods to be defined, but a value depends on a method only if that is called.
    if (node.parent->is<syntax::ClassDef>())
        call().uses.push_back({origin, node.is<syntax::FunctionDef>()});
}

void Tracer::raised(Place place, runtime::Error* error) {
    followEvaluator();
    const std::vector<Open>& open = call().open;
    if (!open.empty() && open.back().place.node->is<syntax::Name>())
        readName(open.back().place, runtime::kAbsent);
    // A name that is missing may be one that a failed `import *` would have given.
    if (const Node* failed = open.empty() ? nullptr : open.back().place.node; failed && error->missing.isPresent()) {
        const Node* name = failed->is<syntax::Call>() ? failed->as<syntax::Call>().func : failed;
        if (name->is<syntax::Name>())
            use({.doubt = m_variables.unlisted.doubt}, {place.script, name});
    }
    const auto statement =
        std::find_if(open.rbegin(), open.rend(), [](const Open& each) { return each.place.node->isStatement(); });
    const size_t firstUse = statement != open.rend() ? statement->firstUse : 0;
    // Any operand of the node that failed may be to blame, and an answer is shown whole.
    const bool isAnswer = error->type == &runtime::FinalAnswer;
    for (size_t i = open.empty() ? 0 : open.back().firstFinished; i < finished().size(); ++i) {
        const Node* outer = finished()[i].node->parent;
        // The answer `row["a"]` shows nothing else of `row`.
        if (!isAnswer || (!outer->is<syntax::Attribute>() && !outer->is<syntax::Subscript>()))
            readContents({place.script, finished()[i].node}, isAnswer ? kEffortOfShowing : 0);
    }
    if (m_suspicions.aboutError)
        use({.doubt = suspect(m_suspicions.aboutError(*error))});
    m_exception = derive(place, usesFrom(firstUse), {control()});
    m_isUnwinding = true;
}

void Tracer::quirked(Place place, const policy::Quirk& quirk) {
    if (!place.node)
        return;
    use(derive(place, {}, {}, Fact::Kind::Quirk));
    if (!place.node->is<syntax::Name>())
        return;
    // smolagents may read a similar name in place of a missing one. The quirk's message names that variable, so it
    // counts as read.
    for (const runtime::Variable& variable : runtime::Runtime::current().evaluator->variables(0)) {
        if (quirk.message.find(fmt::format("`{}`", variable.name->view())) == std::string::npos)
            continue;
        for (const FactId fact : factsOfVariable(0, variable.name->view(), variable.value))
            use({fact});
    }
}

void Tracer::sensed(Place place, runtime::Sense sense) {
    if (!place.node)
        return;
    // A loop may ask a million times, and one doubt serves them all.
    DoubtId& doubt = m_doubtsRead[{0, place.node}];
    if (doubt == 0)
        doubt = addDoubt(
            {m_step, sense == runtime::Sense::Clock ? "took from the clock" : "took from unseeded randomness", true});
    const Fact::Input input = sense == runtime::Sense::Clock ? Fact::Input::Clock : Fact::Input::Entropy;
    use(derive(place, {}, {{.doubt = doubt}}, Fact::Kind::Input, static_cast<uint32_t>(input)));
}

void Tracer::usedFile(Place place, std::string_view path, runtime::FileUse how) {
    if (!place.node)
        return;
    const auto known = m_files.find(path);
    const ValueOrigin before = known != m_files.end() ? known->second : ValueOrigin();
    if (how < runtime::FileUse::Change) {
        // A file that the code removed is missing on any machine.
        if (m_suspicions.aboutFile && !(before && how == runtime::FileUse::Miss))
            use({.doubt = suspect(m_suspicions.aboutFile(path, how))});
        return use(before ? before : derive(place, {}, {}, Fact::Kind::Input, static_cast<uint32_t>(Fact::Input::File)),
                   place);
    }
    m_files[std::string(path)] =
        derive(place, usesFrom(0), {how == runtime::FileUse::Change ? before : ValueOrigin(), control()});
}

void Tracer::toolCalled(Place place, std::string_view, Value) {
    followEvaluator();
    const DoubtId doubt = m_suspicions.aboutTool ? suspect(m_suspicions.aboutTool(m_toolCalls)) : 0;
    ++m_toolCalls;
    if (place.node)
        use(derive(place, {}, {{.doubt = doubt}}, Fact::Kind::Tool, static_cast<uint32_t>(m_toolCalls - 1)));
}

const Tracer::Finished* Tracer::find(const Node* node) const {
    const std::span<const Finished> all = finished().span();
    const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Finished& part) { return part.node == node; });
    return found != all.rend() ? &*found : nullptr;
}

Value Tracer::valueOf(const Node* node) const {
    const Finished* part = find(node);
    return part ? part->value : runtime::kAbsent;
}

void Tracer::use(ValueOrigin origin, Place reader) {
    if (!origin)
        return;
    if (origin.doubt != 0 && reader.node &&
        std::max(doubt(origin.doubt).step, doubt(origin.doubt).readInStep) != m_step) {
        DoubtId& read = m_doubtsRead[{origin.doubt, reader.node}];
        if (read == 0) {
            Doubt arrived = doubt(origin.doubt);
            arrived.variable = reader.script->tree->source().slice(reader.node->range);
            arrived.setInStep = std::max(arrived.step, arrived.readInStep);
            arrived.readInStep = m_step;
            read = addDoubt(std::move(arrived));
        }
        origin.doubt = read;
    }
    m_statementDoubt = graver(m_statementDoubt, origin.doubt);
    if (isGrave(origin.doubt)) {
        m_flow.firstDoubt = graver(m_flow.firstDoubt, origin.doubt);
        m_flow.doubtOfStatement.try_emplace(m_flow.lastStatement, origin.doubt);
        m_tryDoubt = m_openTries > 0 ? graver(m_tryDoubt, origin.doubt) : 0;
    }
    call().uses.push_back({origin});
}

std::span<Tracer::Use> Tracer::usesOf(const Finished& part) const {
    return usesFrom(part.firstUse).first(part.endOfUses - part.firstUse);
}

void Tracer::dropUses(const Open& open) {
    call().uses.resize(std::min<size_t>(open.firstUse, call().uses.size()));
    finished().resize(std::min<size_t>(open.firstFinished, finished().size()));
}

ValueOrigin Tracer::derive(Place place, std::span<const Use> uses, std::initializer_list<ValueOrigin> others,
                           Fact::Kind kind, uint32_t detail) {
    m_causes.clear();
    DoubtId doubt = doubtIn(uses);
    for (const Use& each : uses)
        m_causes.push_back({each.fact, each.isOnlyNeeded});
    for (const ValueOrigin other : others) {
        m_causes.push_back({other.fact, false});
        doubt = graver(doubt, other.doubt);
    }
    std::erase_if(m_causes, [](Cause cause) { return cause.fact == 0; });
    std::ranges::sort(m_causes, {}, [](Cause cause) { return uint64_t{cause.fact} * 2 + cause.isOnlyNeeded; });
    const auto repeats = std::ranges::unique(m_causes, {}, [](Cause cause) { return FactId{cause.fact}; });
    m_causes.erase(repeats.begin(), repeats.end());
    return {m_graph.add({place, m_step, kind, detail, runtime::Budget::current().operations()}, m_causes),
            graver(doubt, m_tryDoubt)};
}

DoubtId Tracer::addDoubt(Doubt doubt) {
    m_doubts.push_back(std::move(doubt));
    return static_cast<DoubtId>(m_doubts.size());
}

DoubtId Tracer::suspect(Doubt doubt) {
    if (doubt.why.empty())
        return 0;
    doubt.step = m_step;
    const DoubtId id = addDoubt(std::move(doubt));
    if (this->doubt(id).mayPrint)
        addGap(m_flow.outputSize, m_flow.outputSize, id);
    return id;
}

DoubtId Tracer::graver(DoubtId first, DoubtId second) const {
    return first == 0 || (isGrave(second) && !isGrave(first)) ? second : first;
}

DoubtId Tracer::doubtIn(std::span<const Use> uses) const {
    DoubtId gravest = 0;
    for (const Use& each : uses)
        gravest = each.isOnlyNeeded ? gravest : graver(gravest, each.doubt);
    return gravest;
}

} // namespace gatewalk::flow
