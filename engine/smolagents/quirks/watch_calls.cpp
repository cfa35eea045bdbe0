// Quirks of defining and calling functions.

#include "base/strings.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/set.h"
#include "runtime/operations.h"
#include "runtime/preview.h"
#include "smolagents/quirks/foreseen.h"
#include "smolagents/quirks/watch.h"

#include <algorithm>

namespace gatewalk::smolagents {

using Decoration = Function::Decoration;

namespace {

constexpr size_t kPreviewLength = 40;

Decoration decorationOf(const ast::FunctionDef& node) {
    for (const ast::Node* decorator : node.decoratorList) {
        const std::string_view name = finalName(*decorator);
        if (name.ends_with("property"))
            return Decoration::Property;
        if (name == "staticmethod" || name == "classmethod")
            return name == "staticmethod" ? Decoration::StaticMethod : Decoration::ClassMethod;
    }
    return Decoration::None;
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

std::optional<size_t> sizeIfMutable(Value value) {
    const bool isMutable = value.exactly<List>() || value.as<Dict>() || value.exactly<Set>();
    return isMutable && typeOf(value)->isNative() ? std::optional(length(value)) : std::nullopt;
}

std::string_view nameOf(const Function& function) {
    return function.isLambda() ? "lambda" : function.name->view();
}

} // namespace

void QuirkWatch::defined(Function& function, Symbol* symbol) {
    const ast::Arguments& parameters = *function.parameters;
    for (const ast::Node* value : parameters.defaults)
        function.keptDefaults.push(peek(*value));
    if (symbol != nullptr) {
        const auto& node = function.definition.node->as<ast::FunctionDef>();
        function.decoration = decorationOf(node);
        for (const ast::Arg* parameter : parameters.args)
            checkAnnotation(parameter->annotation);
        checkAnnotation(node.returns);
        if (!function.isMethod())
            symbol->hidesDefinition = m_here.frame->find(symbol).value.orElse(symbol->fixedTool);
        const bool isUnrivalled = function.isMethod() && symbol->fixedTool.isPresent();
        symbol->isWatched |= symbol->hidesDefinition.isPresent() || (!node.parent->is<ast::Module>() && !isUnrivalled);
    }
    function.hasPlainSignature = parameters.posonlyargs.empty() && parameters.kwonlyargs.empty() &&
                                 parameters.vararg == nullptr && parameters.kwarg == nullptr &&
                                 function.decoration == Decoration::None;
}

void QuirkWatch::readMethod(Value method) {
    const Function* function = Function::behind(method);
    if (function != nullptr &&
        (function->decoration == Decoration::Property || function->decoration == Decoration::StaticMethod))
        report(*m_here.node, "method-decorator-ignored", "`{}` is an ordinary method, as its decorator was not applied",
               nameOf(*function));
}

void QuirkWatch::calledDoubtfully(const Function& function, Args args) {
    const ast::Arguments& parameters = *function.parameters;
    const ast::Node& call = *m_here.node;
    if (function.decoration == Decoration::ClassMethod && args[0].as<Type>() == nullptr)
        return report(call, "method-decorator-ignored", "`{}` did not get its class, as `@classmethod` was not applied",
                      nameOf(function));
    if (function.decoration == Decoration::StaticMethod && args.count > parameters.args.size())
        return;
    if (function.isLambda() && !args.keywordNames.empty())
        return report(call, "lambda-signature-limited");
    if (function.isLambda() && !function.hasPlainSignature)
        return;
    if (!parameters.posonlyargs.empty())
        return report(call, "positional-only-unbound");

    if (parameters.vararg == nullptr && args.count > parameters.args.size())
        report(call, "surplus-arguments-accepted", "`{}` takes {} positional arguments, and accepted {}",
               nameOf(function), parameters.args.size(), args.count);
    if (parameters.vararg != nullptr && args.count > 0 && !parameters.args.empty() &&
        reads(function, parameters.vararg->arg.text))
        report(call, "varargs-include-named-positionals", "`*{}` also got the argument for `{}`",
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
            report(call, "surplus-arguments-accepted", "`{}` accepted the surplus keyword `{}`", nameOf(function),
                   name);
        else if (isNamed && parameters.kwarg != nullptr && reads(function, parameters.kwarg->arg.text))
            report(call, "kwargs-include-named-keywords", "`**{}` also got `{}`", parameters.kwarg->arg.text, name);
        else if (!isNamed && reads(function, name) && !function.scope->find(name)->isAssigned)
            report(call, "extra-keywords-shadow-globals", "the keyword `{}` hid the variable of that name", name);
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
            report(call, "missing-argument-read-from-outer", "`{}` ran without its argument `{}`", nameOf(function),
                   name);
        else if (function.isLambda() && reads(function, name) &&
                 !areAlike(function.keptDefaults[i - required], outerValue(*parameters.args[i])))
            report(call, "lambda-default-ignored", "the default of `{}` was not applied", name);
    }
    for (size_t i = 0; i < parameters.kwonlyargs.size(); ++i) {
        const ast::Arg& parameter = *parameters.kwonlyargs[i];
        if (args.keyword(parameter.arg.text).isPresent())
            continue;
        if (parameters.kwDefaults[i] == nullptr)
            report(call, "missing-argument-read-from-outer", "`{}` ran without its argument `{}`", nameOf(function),
                   parameter.arg.text);
        else if (const Value outer = outerValue(parameter);
                 outer.isPresent() && reads(function, parameter.arg.text) &&
                 !areAlike(outer, (*function.definition.unit)[*parameters.kwDefaults[i]].value))
            report(call, "keyword-only-default-unbound", "`{}` was read from outside the function", parameter.arg.text);
    }
}

void QuirkWatch::defaulted(Function& function, size_t index, const Symbol& parameter, Value value, Value outer) {
    const std::string_view name = parameter.name->view();
    if (!reads(function, name))
        return;
    Value& kept = function.keptDefaults[index];
    if (outer.isPresent()) {
        const auto size = sizeIfMutable(outer);
        const bool bothEmpty = size == 0 && sizeIfMutable(value) == 0 && typeOf(outer) == typeOf(value);
        if (!areAlike(outer, kept.orElse(value)) && !bothEmpty &&
            isNew(*m_here.node, "default-loses-to-outer-variable"))
            send(*m_here.node, "default-loses-to-outer-variable",
                 fmt::format("`{}` got the outer variable's {} instead of its default {}", name,
                             preview(outer, kPreviewLength), preview(value, kPreviewLength)));
        return;
    }
    kept = kept.orElse(value);
    const bool isName = function.parameters->defaults[index]->is<ast::Name>();
    const bool isPlainData = isName || !value.isObject() || value.exactly<Str>() != nullptr;
    if (isPlainData ? !areAlike(kept, value) : sizeIfMutable(kept) != sizeIfMutable(value))
        report(*m_here.node, "default-evaluated-per-call", "the default of `{}` was evaluated again for this call",
               name);
}

void QuirkWatch::fellOffTheEnd(const Function& function, Args args, Value result) {
    const std::string_view name = function.name->view();
    const ast::Node& call = *m_here.node;
    if (name == "__exit__") {
        if (!args[1].isGiven() || result.is(false) || result.is(0))
            return;
    } else if ((call.is<ast::Call>() && call.parent->is<ast::Expr>()) ||
               (name.starts_with("__") &&
                strings::isAmong(name, "__setitem__ __delitem__ __setattr__ __delattr__ __set__ __set_name__ __enter__ "
                                       "__post_init__ __init_subclass__"))) {
        return;
    }
    if (isNew(call, "implicit-return-of-last-value"))
        send(call, "implicit-return-of-last-value",
             fmt::format("`{}` ended without `return`, and gave {} instead of None", name,
                         preview(result, kPreviewLength)));
}

} // namespace gatewalk::smolagents
