#include "smolagents/quirks/watch.h"

#include "base/strings.h"
#include "runtime/builtins/builtins.h"
#include "runtime/module.h"
#include "runtime/numbers/numbers.h"
#include "runtime/runtime.h"
#include "smolagents/base_tools.h"
#include "smolagents/quirks/effects.h"
#include "smolagents/quirks/foreseen.h"
#include "smolagents/wording.h"

#include <algorithm>

namespace gatewalk::smolagents {

namespace {

bool isNumber(Value value) {
    return value.isInt() || value.isFloat() || typeOf(value) == &IntType || typeOf(value) == &ComplexType;
}

bool readsLikeItsRepr(Value value) {
    return !value.isObject() || isNumber(value) || typeOf(value)->slots.str == ObjectType.slots.str;
}

bool isText(Value value, std::string_view text) {
    return !value.isGiven() || (value.as<Str>() != nullptr && value.to<Str>()->view() == text);
}

} // namespace

bool QuirkWatch::isNew(const ast::Node& node, QuirkId quirk) {
    NodeFacts& facts = (*m_here.unit)[node];
    if (Runtime::current().isAside || (facts.reportedQuirk == quirk && facts.reportedInStep == m_step))
        return false;
    facts.reportedQuirk = quirk;
    facts.reportedInStep = m_step;
    return true;
}

Value QuirkWatch::peek(const ast::Node& node, const WalkPoint& among) {
    const NodeFacts& facts = (*among.unit)[node];
    if (node.is<ast::Name>())
        return among.frame->find(facts.symbol).value.orElse(facts.symbol->fallback());
    return node.is<ast::Constant>() ? facts.value : kAbsent;
}

void QuirkWatch::stepStarted() {
    ++m_step;
    m_stepUnit = m_here.unit;
    m_postponed = {};
    if (const auto& error = m_here.unit->scopes->error)
        nameQuirk(QuirkId::CompileTimeErrorsMissed, error->range,
                  fmt::format("the step ran, although Python rejects it: {}", error->message));
}

void QuirkWatch::reached(const ast::Node& node) {
    const std::optional<QuirkId> quirk = (*m_here.unit)[node].certainQuirk;
    if (!quirk)
        return;
    const auto* type = node.tryAs<ast::ClassDef>();
    if (quirk == QuirkId::ClassDecoratorIgnored)
        report(*type->decoratorList[0], *quirk, "`@{}` was not applied to `{}`",
               m_here.unit->textOf(*type->decoratorList[0]), type->name.text);
    else
        report(type != nullptr ? *type->keywords[0] : node, *quirk);
}

void QuirkWatch::skippedElse(ast::Nodes<> block, QuirkId quirk) {
    if (!block.empty() && (block.size() > 1 || !block[0]->is<ast::Pass>()))
        report(*block[0], quirk, "the loop ended without `break`, but its `else` block on line {} did not run",
               m_here.unit->lineOf(*block[0]));
}

void QuirkWatch::skippedUnaryPlus(Value operand) {
    if (!isNumber(operand) && typeOf(operand)->name != "Fraction")
        reportHere(QuirkId::UnaryPlusIsNoop);
}

void QuirkWatch::skippedAnnotation(const ast::AnnAssign& node) {
    if (node.value == nullptr && containsCall(*node.target))
        report(*node.target, QuirkId::AnnotationsNotEvaluated, "the annotated target was not evaluated");
    // Python does not evaluate a local variable's annotation either.
    if (m_here.frame->isTopLevel())
        checkAnnotation(node.annotation);
}

void QuirkWatch::checkAnnotation(const ast::Node* annotation) {
    if (annotation == nullptr || m_here.unit->scopes->scopeOf(*annotation).kind == ast::ScopeKind::TypeParameters)
        return;
    if (annotation->is<ast::Call>() && Function::behind(peek(*annotation->as<ast::Call>().func)) != nullptr)
        report(*annotation, QuirkId::AnnotationsNotEvaluated);
    forEachName(*annotation, [this](const ast::Name& name) {
        if (peek(name).isAbsent() && findBuiltin(name.name).isAbsent() && !whyUnbound(name))
            report(name, QuirkId::AnnotationsNotEvaluated, "the annotation names `{}`, which is not defined",
                   name.name);
    });
}

void QuirkWatch::formattedField(const ast::FormattedValue& node, Value value) {
    madeTextOf(value);
    if (node.conversion != 0) {
        const bool changesText = node.conversion != 's' && !readsLikeItsRepr(value);
        const bool changesFormat = node.formatSpec != nullptr && value.as<Str>() == nullptr;
        if (changesText || changesFormat)
            report(node, QuirkId::FstringConversionIgnored);
    } else if (node.formatSpec == nullptr && !typeOf(value)->isNative()) {
        const Value* format = typeOf(value)->findMember("__format__"_s);
        if (format != nullptr && format->exactly<Function>() != nullptr)
            report(node, QuirkId::FstringSkipsFormatMethod);
    }
}

void QuirkWatch::calledPrint(const ast::Call& node, const Symbol& print, Value callee) {
    if (!callee.is(print.fixedTool) || print.hidesDefinition.isPresent())
        report(node, QuirkId::AnyCalleeNamedPrintHijacked);
}

void QuirkWatch::printed(Args args, std::string_view line) {
    ++m_prints;
    for (size_t i = 0; i < args.keywordNames.size(); ++i) {
        const std::string_view name = args.keywordNames[i].to<Str>()->view();
        const Value value = args.keywordValues()[i];
        const bool changesNothing = name == "sep"   ? args.count < 2 || isText(value, " ")
                                    : name == "end" ? isText(value, "\n")
                                                    : name == "flush" || (name == "file" && value.isNone());
        if (!changesNothing)
            report(*m_here.node, QuirkId::PrintKeywordsIgnored, "`print` ignored `{}`", name);
    }
    if (strings::contains(line, "<") && strings::contains(line, executorModule()))
        reportHere(QuirkId::UserObjectsShowExecutorNames);
    if (m_truncatedInStep != m_step && isLogCut()) {
        m_truncatedInStep = m_step;
        reportHere(QuirkId::LongOutputTruncated);
    }
}

void QuirkWatch::comparedIdentity(Value left, Value right) {
    if (left.is(right))
        return;
    if (const Value tool = wrappedTool(left); tool.isPresent() && tool.is(wrappedTool(right)))
        reportHere(QuirkId::BuiltinFunctionIdentityLost);
    if (left.exactly<Module>() && right.exactly<Module>() && left.to<Module>()->name->equals(right.to<Module>()->name))
        reportHere(QuirkId::ModuleIsACopy);
}

void QuirkWatch::changedAttribute(const NodeFacts& facts, Value object) {
    changed(facts);
    const Value* member = typeOf(object)->isNative() ? nullptr : typeOf(object)->findMember(facts.value.to<Str>());
    if (const Function* function = member != nullptr ? member->exactly<Function>() : nullptr;
        function != nullptr && function->decoration == Function::Decoration::Property)
        report(*m_here.node, QuirkId::MethodDecoratorIgnored, "`{}` was replaced, as it is no property",
               function->name->view());
    const Module* module = object.exactly<Module>();
    if (module != nullptr && (m_changedModules.empty() || m_changedModules.back() != module->name))
        m_changedModules.push(module->name);
}

void QuirkWatch::imported(const ast::Alias& alias, Str* module) {
    if (std::any_of(m_changedModules.begin(), m_changedModules.end(), [&](Str* name) { return name->equals(module); }))
        report(alias, QuirkId::ModuleIsACopy, "this import of `{}` lacks the changes made to the earlier one",
               module->view());
}

} // namespace gatewalk::smolagents
