// Calls. One of the user's functions is followed inside, so its result rests only on the arguments that it read. Any
// other callee is taken to read all that it is given, and the fingerprints tell what it changed.

#include "flow/tracer.h"

#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/evaluator.h"
#include "runtime/module.h"
#include "runtime/objects/descriptors.h"
#include "runtime/runtime.h"
#include "syntax/queries.h"

#include <algorithm>
#include <utility>

namespace gatewalk::flow {

using runtime::Place;
using syntax::Node;

namespace {

/// Null for a class body or a generator expression, which count as a part of the code that runs them.
const syntax::Arguments* parametersOf(const Node& definition) {
    return definition.is<syntax::FunctionDef>() ? definition.as<syntax::FunctionDef>().args
           : definition.is<syntax::Lambda>()    ? definition.as<syntax::Lambda>().args
                                                : nullptr;
}

std::vector<const syntax::Arg*> listParameters(const Node& definition) {
    std::vector<const syntax::Arg*> parameters;
    forEachParameter(*parametersOf(definition), [&](const syntax::Arg& each) { parameters.push_back(&each); });
    return parameters;
}

std::string_view calleeName(const syntax::Call& call) {
    return call.func->is<syntax::Name>()        ? call.func->as<syntax::Name>().name
           : call.func->is<syntax::Attribute>() ? call.func->as<syntax::Attribute>().attr.text
                                                : "";
}

const Node* receiverOf(const syntax::Call& call) {
    return call.func->is<syntax::Attribute>() ? call.func->as<syntax::Attribute>().value : nullptr;
}

/// The object of a bound method, if that can change; otherwise absent.
Value mutableSelfOf(Value callee) {
    using runtime::BoundMethod;
    const runtime::Type* type = runtime::typeOf(callee);
    const Value self = type == &BoundMethod::kType || type == &BoundMethod::kNativeType ? callee.to<BoundMethod>()->self
                                                                                        : runtime::kAbsent;
    return Fingerprint::of(self).coverage != Fingerprint::Coverage::Immutable ? self : runtime::kAbsent;
}

/// The name under which code would call it.
std::string_view nameOf(const Node& definition) {
    if (const auto* assignment = definition.parent->tryAs<syntax::Assign>())
        return nameBoundBy(*assignment->targets[0]);
    const std::string_view name = nameBoundBy(definition);
    return name == "__init__" && definition.parent->is<syntax::ClassDef>() ? nameBoundBy(*definition.parent) : name;
}

} // namespace

Tracer::Call& Tracer::addCall() {
    if (m_unusedCalls.empty()) {
        m_unusedCalls.push_back(&m_calls.emplace_back(Call{.index = m_calls.size()}));
        m_finished->push({});
    }
    Call& fresh = *m_unusedCalls.back();
    m_unusedCalls.pop_back();
    fresh.open.clear();
    fresh.uses.clear();
    fresh.lastStatement = {};
    (*m_finished)[fresh.index].resize(0);
    return fresh;
}

void Tracer::suspendCall() {
    Call* suspended = m_stack.back();
    m_stack.pop_back();
    if (Call* dropped = std::exchange(m_suspended[suspended->identity], suspended))
        m_unusedCalls.push_back(dropped);
}

void Tracer::followEvaluator() {
    const void* identity = runtime::Runtime::current().evaluator->callIdentity();
    if (identity == call().identity)
        return;
    if (std::ranges::count(m_stack, identity, &Call::identity) > 0) {
        while (call().identity != identity)
            suspendCall();
    } else if (const auto resumed = m_suspended.extract(identity)) {
        m_stack.push_back(resumed.mapped());
    }
}

void Tracer::called(Place definition) {
    if (!parametersOf(*definition.node))
        return;
    const void* identity = runtime::Runtime::current().evaluator->callIdentity();
    const syntax::Tree& tree = *definition.script->tree;
    const syntax::Scope& scope = m_variables.scopesOf(tree).openedBy(*definition.node);
    if (const auto kept = identity ? m_suspended.extract(identity) : decltype(m_suspended)::node_type()) {
        if (scope.isGenerator && kept.mapped()->definition.node == definition.node)
            return m_stack.push_back(kept.mapped());
        m_unusedCalls.push_back(kept.mapped());
    }

    const std::vector<const syntax::Arg*> parameters = listParameters(*definition.node);
    std::vector<std::pair<Value, ValueOrigin>> arguments(parameters.size());
    ValueOrigin control = this->control();
    if (Open* site = call().open.empty() ? nullptr : &call().open.back()) {
        const bool runsAtOnce = !scope.isGenerator && !scope.isCoroutine;
        if (!runsAtOnce || !bindDirectly(*site, definition, arguments)) {
            site->givenUpTo = std::min<uint32_t>(site->givenUpTo, call().uses.size());
            site->given = derive(site->place, usesFrom(site->givenUpTo), {site->given, site->control});
            site->givenUpTo = call().uses.size();
            std::ranges::fill(arguments, std::pair(runtime::kAbsent, site->given));
        }
        control = site->given;
    }
    Call& fresh = addCall();
    fresh.definition = definition;
    fresh.identity = identity;
    fresh.control = control;
    fresh.locals.scope = &scope;
    fresh.locals.origins.assign(scope.symbols.size(), {});
    m_stack.push_back(&fresh);
    for (size_t i = 0; i < parameters.size(); ++i) {
        const auto [value, origin] = arguments[i];
        bindName(tree, {parameters[i]->arg.text, parameters[i]}, value, origin ? origin : control);
    }
}

/// Gives each parameter its own argument, if `site` is plainly a call of this very function. What is left, such as
/// `self` or a default, comes from the callee's expression, which becomes `site.given`.
bool Tracer::bindDirectly(Open& site, Place definition, std::vector<std::pair<Value, ValueOrigin>>& arguments) {
    const auto* node = site.place.node->tryAs<syntax::Call>();
    const syntax::Arguments& signature = *parametersOf(*definition.node);
    if (!node || site.isDirectCall || calleeName(*node) != nameOf(*definition.node) || signature.vararg ||
        signature.kwarg)
        return false;
    const std::vector<const syntax::Arg*> parameters = listParameters(*definition.node);
    const bool takesSelf = definition.node->parent->is<syntax::ClassDef>() && !parameters.empty() &&
                           (parameters[0]->arg.text == "self" || parameters[0]->arg.text == "cls");
    // `Base.method(self, x)` passes `self` like any other argument.
    const bool isUnbound =
        takesSelf && parameters[0]->arg.text == "self" && valueOf(receiverOf(*node)).as<runtime::Type>();
    std::vector<std::pair<size_t, const Finished*>> passed;
    for (const Node* argument : node->args)
        passed.emplace_back(passed.size() + (takesSelf && !isUnbound),
                            argument->is<syntax::Starred>() ? nullptr : find(argument));
    for (const syntax::Keyword* keyword : node->keywords) {
        const auto named = std::ranges::find(parameters, keyword->arg.text, [](auto* each) { return each->arg.text; });
        passed.emplace_back(named - parameters.begin(), find(keyword->value));
    }
    if (std::ranges::any_of(passed, [&](const auto& each) { return each.first >= parameters.size() || !each.second; }))
        return false;
    for (const auto& [index, part] : passed) {
        arguments[index] = {part->value, derive({site.place.script, part->node}, usesOf(*part), {site.control})};
        for (Use& each : usesOf(*part))
            each.isOnlyNeeded = true;
    }
    site.isDirectCall = true;
    site.given = derive(site.place, usesFrom(site.firstUse), {site.control});
    return true;
}

void Tracer::returned(Place definition, Value value) {
    followEvaluator();
    if (m_stack.size() == 1 || call().definition.node != definition.node)
        return;
    const bool hasYielded = !m_isUnwinding && !call().open.empty() && call().identity;
    // A function that runs off its end gives None whatever its last statement did, so that statement is no cause.
    const ValueOrigin last = call().lastStatement;
    const bool isFromStatement =
        last.fact != 0 && (!value.isNone() || m_graph[last.fact].place.node->is<syntax::Return>());
    const ValueOrigin result =
        hasYielded ? derive(call().open.back().place, usesFrom(0), {control()})
                   : derive(definition, usesFrom(0), {isFromStatement ? last : ValueOrigin(), call().control});
    if (hasYielded) {
        suspendCall();
    } else {
        while (!call().open.empty())
            close();
        m_unusedCalls.push_back(m_stack.back());
        m_stack.pop_back();
    }
    use(result);
}

void Tracer::finishCall(Open& open, Value result) {
    using Coverage = Fingerprint::Coverage;
    const auto& node = open.place.node->as<syntax::Call>();
    if (open.isDirectCall)
        return;
    if (open.hasPrinted && result.isNone() && calleeName(node) == "print") {
        for (Use& each : usesFrom(open.firstUse))
            each.isOnlyNeeded = true;
        return;
    }
    std::vector<const Node*> operands(node.args.begin(), node.args.end());
    for (const syntax::Keyword* keyword : node.keywords)
        operands.push_back(keyword->value);
    operands.push_back(receiverOf(node));

    runtime::Module* module = valueOf(receiverOf(node)).exactly<runtime::Module>();
    const Value callee =
        module && !find(node.func) ? module->get(runtime::Str::make(calleeName(node))) : valueOf(node.func);
    // `random.shuffle` is a method of a generator that the code never names.
    const Value self = mutableSelfOf(callee);
    const Value hiddenSelf = self.is(valueOf(receiverOf(node))) ? runtime::kAbsent : self;
    if (const ObjectHistories::History* history = m_objects.find(hiddenSelf))
        use(history->latest, {open.place.script, node.func});

    const bool isBare = node.parent->is<syntax::Expr>() && result.isNone() && !open.hasPrinted;
    // A view or an iterator hides what it was made from, so that is read now.
    constexpr size_t kEffortOfHiding = 1024;
    const bool hidesOperands = result.isObject() && (runtime::typeOf(result)->slots.next ||
                                                     (runtime::typeOf(result)->slots.iter &&
                                                      Fingerprint::of(result).coverage == Coverage::Whole &&
                                                      !result.as<runtime::List>() && !result.as<runtime::Dict>()));
    const size_t effort = std::max(effortSince(open), hidesOperands ? kEffortOfHiding : 0);
    const runtime::List* appendedTo =
        calleeName(node) == "append" ? valueOf(receiverOf(node)).exactly<runtime::List>() : nullptr;
    std::vector<const Finished*> changed;
    for (const Node* operand : operands) {
        const Finished* part = find(operand);
        if (!part)
            continue;
        const bool isReceiver = operand == receiverOf(node);
        const bool isSubject = isReceiver || (operand == operands[0] && (module || !receiverOf(node)));
        const Fingerprint before = part->fingerprint;
        const bool hasChanged =
            before.coverage == Coverage::Foreign
                ? isSubject && !open.hasPrinted && (result.isNone() || (isReceiver && result.is(part->value)))
                : before.coverage == Coverage::Hidden ||
                      (before.coverage != Coverage::Immutable &&
                       Fingerprint::of(part->value).digest != before.digest) ||
                      (before.coverage == Coverage::Partial && isSubject && isBare);
        if (hasChanged)
            changed.push_back(part);
        if (!isReceiver || !appendedTo)
            readContents({open.place.script, operand}, effort);
    }
    if (changed.empty() && hiddenSelf.isAbsent())
        return;
    const ValueOrigin origin = derive(open.place, usesFrom(open.firstUse), {open.control});
    for (const Finished* part : changed)
        change({open.place.script, part->node}, part->value,
               appendedTo ? std::optional<Key>(appendedTo->items.size() - 1) : std::nullopt, origin);
    change({open.place.script, node.func}, hiddenSelf, std::nullopt, origin);
}

} // namespace gatewalk::flow
