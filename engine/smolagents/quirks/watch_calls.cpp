// Quirks of defining and calling functions.

#include "base/strings.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/set.h"
#include "runtime/operations.h"
#include "runtime/preview.h"
#include "smolagents/quirks/effects.h"
#include "smolagents/quirks/foreseen.h"
#include "smolagents/quirks/watch.h"

#include <algorithm>

namespace gatewalk::smolagents {

using Decoration = Function::Decoration;

namespace {

constexpr size_t kPreviewLength = 40;

/// Nothing for a decorator whose absence changes the result anyhow. The others are judged in use.
std::optional<Decoration> decorationNamed(std::string_view name) {
    constexpr std::pair<std::string_view, Decoration> kDecorators[] = {
        {"property cached_property", Decoration::Property}, {"staticmethod", Decoration::StaticMethod},
        {"classmethod", Decoration::ClassMethod},           {"cache lru_cache", Decoration::Cached},
        {"abstractmethod", Decoration::Abstract},           {"wraps override final", Decoration::None}};
    for (const auto& [names, decoration] : kDecorators) {
        if (strings::isAmong(name, names))
            return decoration;
    }
    return std::nullopt;
}

bool reads(const Function& function, std::string_view name) {
    const ast::Symbol* symbol = function.scope->find(name);
    return symbol != nullptr &&
           (symbol->isRead || symbol->binding == ast::Binding::Cell || symbol->binding == ast::Binding::Free);
}

std::optional<size_t> positionOf(ast::Nodes<ast::Arg> parameters, std::string_view name) {
    const auto found =
        std::find_if(parameters.begin(), parameters.end(), [&](const ast::Arg* arg) { return arg->arg.text == name; });
    return found == parameters.end() ? std::nullopt : std::optional<size_t>(found - parameters.begin());
}

bool servesProtocol(const Function& function) {
    return strings::isAmong(function.name->view(), "__getitem__ __getattr__");
}

std::string_view nameOf(const Function& function) {
    return function.isLambda() ? "lambda" : function.name->view();
}

} // namespace

void QuirkWatch::defined(Function& function, Symbol* symbol) {
    const ast::Arguments& parameters = *function.parameters;
    const QuirkId lateDefault = symbol != nullptr ? QuirkId::DefaultEvaluatedPerCall : QuirkId::LambdaDefaultIgnored;
    for (const ast::Node* value : parameters.defaults)
        function.defaults.push({peek(*value), postponed(*value, lateDefault)});
    for (const ast::Node* value : parameters.kwDefaults) {
        if (value != nullptr)
            postponed(*value, QuirkId::KeywordOnlyDefaultUnbound);
    }
    if (symbol != nullptr) {
        const auto& node = function.definition.node->as<ast::FunctionDef>();
        checkDecorators(function);
        for (const ast::Arg* parameter : parameters.args)
            checkAnnotation(parameter->annotation);
        checkAnnotation(node.returns);
        if (!function.isMethod())
            symbol->hidesDefinition = m_here.frame->find(symbol).value.orElse(symbol->fixedTool);
        const bool isUnrivalled =
            function.isMethod() && symbol->fixedTool.isPresent() && !imitates(Trait::FunctionsAreTools);
        symbol->isWatched |= symbol->hidesDefinition.isPresent() || (!node.parent->is<ast::Module>() && !isUnrivalled);
    }
    function.hasPlainSignature = parameters.posonlyargs.empty() && parameters.kwonlyargs.empty() &&
                                 parameters.vararg == nullptr && parameters.kwarg == nullptr &&
                                 function.decoration == Decoration::None && !servesProtocol(function);
}

void QuirkWatch::checkDecorators(Function& function) {
    for (const ast::Node* decorator : function.definition.node->as<ast::FunctionDef>().decoratorList) {
        std::optional<Decoration> decoration = decorationNamed(finalName(*decorator));
        // The name alone does not make it the library's.
        const ast::Node& named = decorator->is<ast::Call>() ? *decorator->as<ast::Call>().func : *decorator;
        if (const Value value = peek(named);
            value.exactly<Function>() != nullptr ||
            (named.is<ast::Name>() && value.isAbsent() && !policy::isPythonBuiltin(finalName(named))))
            decoration.reset();
        if (!decoration)
            return report(*decorator,
                          function.isMethod() ? QuirkId::MethodDecoratorIgnored : QuirkId::FunctionDecoratorIgnored,
                          "`@{}` was not applied to `{}`", m_here.unit->textOf(*decorator), function.name->view());
        if (function.decoration == Decoration::None)
            function.decoration = *decoration;
    }
    m_hasAbstractMethods |= function.decoration == Decoration::Abstract;
}

void QuirkWatch::checkAbstract(Value callee) {
    Type* type = callee.as<Type>();
    if (type == nullptr || typeOf(callee) == &Type::kType)
        return;
    for (Type* base : type->mro()) {
        for (const Dict::Entry& member : *base->members()) {
            const Function* function = member.value.exactly<Function>();
            if (function != nullptr && function->decoration == Decoration::Abstract &&
                type->findMember(function->name) != nullptr && type->findMember(function->name)->is(member.value))
                return report(*m_here.node, QuirkId::MethodDecoratorIgnored, "`{}` was made, although `{}` is abstract",
                              type->name, function->name->view());
        }
    }
}

/// The call's text does not show the name of a method that was kept in a variable.
void QuirkWatch::callingKeptMethod(Value callee) {
    if (typeOf(callee) != &BoundMethod::kType && typeOf(callee) != &BoundMethod::kNativeType)
        return;
    const Value function = callee.to<BoundMethod>()->function;
    const bool isNative = typeOf(function) == &NativeFunction::kMethodType;
    if (isNative ? isChangingMethod(function.to<NativeFunction>()->name) : function.exactly<Function>() == nullptr)
        ++m_changes;
}

void QuirkWatch::missedAttribute(Value object) {
    if (const Function* function = Function::behind(object); function && function->decoration == Decoration::Cached)
        report(*m_here.node, QuirkId::FunctionDecoratorIgnored, "`{}` has no cache", function->name->view());
}

/// A built-in that calls a function of the program's does so for its result.
bool QuirkWatch::passesResultOn(Value callee) {
    const BoundMethod* method = callee.as<BoundMethod>();
    const Value function = method != nullptr ? method->function : callee;
    return typeOf(function) != &NativeFunction::kType && typeOf(function) != &NativeFunction::kMethodType &&
           typeOf(function) != &BoundMethod::kNativeType && function.as<Type>() == nullptr;
}

void QuirkWatch::readMethod(Value method) {
    const Function* function = Function::behind(method);
    if (function != nullptr &&
        (function->decoration == Decoration::Property || function->decoration == Decoration::StaticMethod))
        report(*m_here.node, QuirkId::MethodDecoratorIgnored,
               "`{}` is an ordinary method, as its decorator was not applied", nameOf(*function));
}

void QuirkWatch::calledDoubtfully(const Function& function, Args args, const Frame* frame) {
    const ast::Arguments& parameters = *function.parameters;
    const ast::Node& call = *m_here.node;
    if (servesProtocol(function) && !call.is<ast::Subscript>() && !call.is<ast::Attribute>())
        m_protocolFrame = frame;
    if (imitates(Trait::PositionalFunctions) && !function.isLambda() &&
        (!args.keywordNames.empty() || parameters.vararg != nullptr || parameters.kwarg != nullptr ||
         (args.count < parameters.args.size() && !parameters.defaults.empty())))
        return report(call, QuirkId::FunctionTakesPositionalsOnly);
    if (function.decoration == Decoration::ClassMethod && args[0].as<Type>() == nullptr)
        return report(call, QuirkId::MethodDecoratorIgnored,
                      "`{}` did not get its class, as `@classmethod` was not applied", nameOf(function));
    if (function.decoration == Decoration::StaticMethod && args.count > parameters.args.size())
        return;
    if (function.isLambda() && !args.keywordNames.empty())
        return report(call, QuirkId::LambdaSignatureLimited);
    if (function.isLambda() && !function.hasPlainSignature)
        return;
    if (!parameters.posonlyargs.empty())
        return report(call, QuirkId::PositionalOnlyUnbound);

    if (parameters.vararg == nullptr && args.count > parameters.args.size())
        report(call, QuirkId::SurplusArgumentsAccepted, "`{}` takes {} positional arguments, and accepted {}",
               nameOf(function), parameters.args.size(), args.count);
    if (parameters.vararg != nullptr && args.count > 0 && !parameters.args.empty() &&
        reads(function, parameters.vararg->arg.text))
        report(call, QuirkId::VarargsIncludeNamedPositionals, "`*{}` also got the argument for `{}`",
               parameters.vararg->arg.text, parameters.args[0]->arg.text);
    checkKeywords(function, args);
    checkOmitted(function, args);
}

void QuirkWatch::checkKeywords(const Function& function, Args args) {
    const ast::Arguments& parameters = *function.parameters;
    const ast::Node& call = *m_here.node;
    for (const Value keyword : args.keywordNames) {
        const std::string_view name = keyword.to<Str>()->view();
        const auto position = positionOf(parameters.args, name);
        const bool isNamed = position || positionOf(parameters.kwonlyargs, name);
        if ((position && *position < args.count) || (!isNamed && parameters.kwarg == nullptr))
            report(call, QuirkId::SurplusArgumentsAccepted, "`{}` accepted the surplus keyword `{}`", nameOf(function),
                   name);
        else if (isNamed && parameters.kwarg != nullptr && reads(function, parameters.kwarg->arg.text))
            report(call, QuirkId::KwargsIncludeNamedKeywords, "`**{}` also got `{}`", parameters.kwarg->arg.text, name);
        else if (!isNamed && reads(function, name) && !function.scope->find(name)->isAssigned)
            report(call, QuirkId::ExtraKeywordsShadowGlobals, "the keyword `{}` hid the variable of that name", name);
    }
}

void QuirkWatch::checkOmitted(const Function& function, Args args) {
    const ast::Arguments& parameters = *function.parameters;
    const ast::Node& call = *m_here.node;
    const auto outerValue = [&](const ast::Arg& parameter) {
        return function.definition.frame->find((*function.definition.unit)[parameter].symbol).value;
    };
    const size_t required = parameters.args.size() - parameters.defaults.size();
    for (size_t i = args.count; i < parameters.args.size(); ++i) {
        const std::string_view name = parameters.args[i]->arg.text;
        if (args.keyword(name).isPresent())
            continue;
        if (i < required)
            report(call, QuirkId::MissingArgumentReadFromOuter, "`{}` ran without its argument `{}`", nameOf(function),
                   name);
        else if (function.isLambda() && reads(function, name) &&
                 (outerValue(*parameters.args[i]).isAbsent() ||
                  !areAlike(function.defaults[i - required].kept, outerValue(*parameters.args[i]))))
            report(call, QuirkId::LambdaDefaultIgnored, "the default of `{}` was not applied", name);
    }
    for (size_t i = 0; i < parameters.kwonlyargs.size(); ++i) {
        const ast::Arg& parameter = *parameters.kwonlyargs[i];
        if (args.keyword(parameter.arg.text).isPresent())
            continue;
        if (parameters.kwDefaults[i] == nullptr)
            report(call, QuirkId::MissingArgumentReadFromOuter, "`{}` ran without its argument `{}`", nameOf(function),
                   parameter.arg.text);
        else if (const Value outer = outerValue(parameter);
                 outer.isPresent() && reads(function, parameter.arg.text) &&
                 !areAlike(outer, (*function.definition.unit)[*parameters.kwDefaults[i]].value))
            report(call, QuirkId::KeywordOnlyDefaultUnbound, "`{}` was read from outside the function",
                   parameter.arg.text);
    }
}

void QuirkWatch::defaulted(Function& function, size_t index, const Symbol& parameter, Value value, Value outer) {
    const std::string_view name = parameter.name->view();
    if (m_here.node == nullptr || !reads(function, name))
        return;
    Function::Default& known = function.defaults[index];
    if (outer.isPresent()) {
        const bool isContainer = outer.exactly<List>() || outer.exactly<Dict>() || outer.exactly<Set>();
        const bool bothEmpty = isContainer && length(outer) == 0 && lookAlike(outer, value);
        if (!areAlike(outer, known.kept.orElse(value)) && !bothEmpty &&
            isNew(*m_here.node, QuirkId::DefaultLosesToOuterVariable))
            nameQuirkHere(QuirkId::DefaultLosesToOuterVariable,
                          fmt::format("`{}` got the outer variable's {} instead of its default {}", name,
                                      preview(outer, kPreviewLength), preview(value, kPreviewLength)));
        return;
    }
    const WalkPoint expression{function.definition.unit, function.definition.frame,
                               function.parameters->defaults[index]};
    const bool differs = known.kept.isAbsent()              ? known.inputs != inputsOf(expression)
                         : expression.node->is<ast::Name>() ? !areAlike(known.kept, value)
                                                            : !lookAlike(known.kept, value);
    known.kept = known.kept.orElse(value);
    if (differs)
        report(*m_here.node, QuirkId::DefaultEvaluatedPerCall, "the default of `{}` was evaluated again for this call",
               name);
}

void QuirkWatch::returnedInPlace(const ast::Return& node, Value value) {
    m_returnedInPlace = value;
    if (!endsFunction(node))
        report(node, QuirkId::ReturnDoesNotLeave);
}

void QuirkWatch::fellOffTheEnd(const Function& function, Args args, Value result) {
    const std::string_view name = function.name->view();
    const ast::Node& call = *m_here.node;
    if (result.is(m_returnedInPlace) ||
        (name == "__exit__" && (!args[1].isGiven() || result.is(false) || result.is(0))))
        return;
    // `list(map(function, items))` is written for its effects.
    if (call.is<ast::Call>() && call.parent->is<ast::Expr>() && finalName(call) == "list")
        return;
    const bool isBound = name == "__enter__" && call.is<ast::With>() &&
                         std::ranges::any_of(call.as<ast::With>().items, &ast::WithItem::optionalVars);
    if (!isBound && strings::isAmong(name, "__setitem__ __delitem__ __setattr__ __delattr__ __set__ __set_name__ "
                                           "__enter__ __post_init__ __init_subclass__"))
        return;
    if (isNew(call, QuirkId::ImplicitReturnOfLastValue))
        nameQuirkHere(QuirkId::ImplicitReturnOfLastValue,
                      fmt::format("`{}` ended without `return`, and gave {} instead of None", name,
                                  preview(result, kPreviewLength)));
}

} // namespace gatewalk::smolagents
