// Both sides of a call: finding the callee and its arguments, and running a function of the user's.

#include "policy/gates.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/tuple.h"
#include "runtime/iteration.h"
#include "runtime/objects/descriptors.h"
#include "runtime/observer.h"
#include "runtime/runtime.h"
#include "smolagents/refusals.h"
#include "smolagents/walker.h"

namespace gatewalk::smolagents {

using ast::NodeKind;

namespace {

/// The address is made up from the node's number, so that every run gives the same message.
std::string notAFunction(const ast::Node& callee) {
    return fmt::format("This is not a correct function: <ast.{} object at {:#x}>).", ast::kindName(callee.kind),
                       0x7f0000000000 + 16 * uint64_t{callee.id});
}

/// A callee's `__name__`, where it could be a dunder.
std::string_view nameOf(Value callee, const ast::Call& call) {
    if (const Function* function = Function::behind(callee))
        return function->name->view();
    if (const auto* attribute = call.func->tryAs<ast::Attribute>(); attribute && callee.as<Type>() == nullptr)
        return attribute->attr.text;
    return {};
}

void passCallGate(std::string_view name) {
    if (policy::isDunder(name)) {
        if (auto block = policy::checkDunder(Runtime::current().policy, name, policy::DunderUse::Call))
            refuseDunderCall(std::move(*block), name);
    }
}

/// A built-in that came out of the `builtins` module must be allowed all the same.
void passBuiltinGate(const NativeFunction& callee) {
    if (auto block = policy::checkBuiltin(Runtime::current().policy, callee.name)) {
        refuseWith(
            std::move(*block),
            fmt::format("Invoking a builtin function that has not been explicitly added as a tool is not allowed ({}).",
                        callee.name));
    }
}

void print(Args args, QuirkWatch& watch) {
    StrBuilder line;
    for (size_t i = 0; i < args.count; ++i)
        line << (i > 0 ? " " : "") << toStr(args[i]);
    line << '\n';
    Runtime::current().print(line.view());
    watch.printed(args, line.view());
}

/// Counts a call against the limit on depth, and tells the observer of its start and end.
class ObservedCall {
public:
    ObservedCall(Budget& budget, Place definition) : m_budget(budget), m_definition(definition) { budget.enterCall(); }
    ~ObservedCall() { m_budget.leaveCall(); }
    ObservedCall(const ObservedCall&) = delete;
    ObservedCall& operator=(const ObservedCall&) = delete;

    template <class Body>
    Value run(Body body) {
        if (m_budget.observer() == nullptr)
            return end(body());
        m_budget.observer()->called(m_definition);
        try {
            return end(body());
        } catch (const Raised&) {
            end(kAbsent);
            throw;
        }
    }

private:
    Value end(Value result) {
        if (Observer* observer = m_budget.observer())
            observer->returned(m_definition, result);
        return result;
    }

    Budget& m_budget;
    Place m_definition;
};

} // namespace

Value Walker::evalCall(const ast::Call& node) {
    if (!facts(node).isPlainCall) {
        const Value callee = evalCallee(node);
        return apply(node, callee, evalArguments(node).arguments());
    }
    // The first place is for the object of a method, which then needs no bound method to be made.
    std::array<Value, NodeFacts::kFewArguments + 1> values;
    const auto* attribute = node.func->tryAs<ast::Attribute>();
    values[0] = attribute != nullptr ? eval(*attribute->value) : kAbsent;
    const NativeFunction* method = attribute != nullptr ? nativeMethod(values[0], *attribute) : nullptr;
    const Value callee = method != nullptr      ? kAbsent
                         : attribute != nullptr ? findMethod(values[0], *attribute)
                                                : evalCallee(node);
    for (size_t i = 0; i < node.args.size(); ++i)
        values[i + 1] = eval(*node.args[i]);
    m_watch.changed(facts(node));
    const Arguments withObject(values.data(), node.args.size() + 1);
    if (method != nullptr)
        return orRaise(method->invoke(withObject));
    if (const Function* function = Function::behind(callee))
        passCallGate(function->name->view());
    return orRaise(callOrFail(callee, withObject.after(1)));
}

/// Null unless the object is of a native type on which nothing could hide or intercept the method.
const NativeFunction* Walker::nativeMethod(Value object, const ast::Attribute& node) const {
    Type* type = typeOf(object);
    if (!type->isNative() || type->hasAttributes || type->slots.getAttribute != ObjectType.slots.getAttribute)
        return nullptr;
    const Value* member = type->findMember(facts(node).value.to<Str>());
    return member != nullptr && typeOf(*member) == &NativeFunction::kMethodType ? member->to<NativeFunction>()
                                                                                : nullptr;
}

Value Walker::evalCallee(const ast::Call& node) {
    const ast::Node& callee = *node.func;
    switch (callee.kind) {
    case NodeKind::Name: return findCallee(callee.as<ast::Name>());
    case NodeKind::Attribute: return findMethod(eval(*callee.as<ast::Attribute>().value), callee.as<ast::Attribute>());
    case NodeKind::Call:
    case NodeKind::Lambda: return eval(callee);
    case NodeKind::Subscript: {
        const Value value = eval(callee);
        if (!isCallable(value))
            raise(m_watch.replaced(Error::make(InterpreterError, notAFunction(callee)), TypeError));
        return value;
    }
    default: refuseSyntax(node, "computed-callee-refused", notAFunction(callee));
    }
}

Value Walker::findMethod(Value object, const ast::Attribute& node) {
    Str* name = facts(node).value.to<Str>();
    const uint64_t effects = m_watch.effects();
    const uint64_t operations = m_budget.operations();
    const Value method = findAttribute(object, name);
    if (method.isAbsent()) {
        Error* error = Error::make(InterpreterError,
                                   fmt::format("Object {} has no attribute {}", formatted(object), name->view()));
        error->missing = name;
        error->searched = object;
        raise(m_watch.replaced(error, AttributeError));
    }
    if (facts(node).needsAttention)
        m_watch.reached(node);
    if (const auto* native = method.exactly<NativeFunction>(); native != nullptr && native->module == "builtins")
        passBuiltinGate(*native);
    m_watch.readAttribute(method);
    // smolagents looks the method up twice, which shows only if the lookup ran code of the user's.
    if (m_budget.operations() == operations)
        return method;
    if (m_watch.effects() != effects)
        m_watch.report(node, "method-looked-up-twice");
    return getAttribute(object, name);
}

ArgumentList Walker::evalArguments(const ast::Call& node) {
    ArgumentList arguments;
    for (const ast::Node* argument : node.args) {
        if (const auto* starred = argument->tryAs<ast::Starred>()) {
            for (const Value item : Each(eval(*starred->value)))
                arguments.add(item);
        } else {
            arguments.add(eval(*argument));
        }
    }
    Dict* keywords = Dict::make();
    for (const ast::Keyword* keyword : node.keywords) {
        const Value value = eval(*keyword->value);
        const Dict* unpacked = keyword->arg ? nullptr : value.as<Dict>();
        const size_t expected = keywords->size() + (unpacked != nullptr ? unpacked->size() : 1);
        if (keyword->arg) {
            keywords->set(facts(*keyword).value, value);
        } else if (unpacked != nullptr) {
            keywords->update(value);
        } else {
            const std::string message =
                fmt::format("Cannot unpack non-dict value in **kwargs: {}", typeOf(value)->name);
            raise(m_watch.notADict(value, Error::make(InterpreterError, message)));
        }
        if (keywords->size() != expected)
            m_watch.report(*keyword, "repeated-keyword-last-wins");
    }
    arguments.addKeywords(keywords);
    return arguments;
}

Value Walker::apply(const ast::Call& node, Value callee, Args args) {
    const Symbol* symbol = facts(*node.func).symbol;
    const auto* attribute = node.func->tryAs<ast::Attribute>();
    if (symbol == m_print || (attribute != nullptr && attribute->attr.text == "print")) {
        m_watch.calledPrint(node, *m_print, callee);
        print(args, m_watch);
        return kNone;
    }
    if (symbol == m_super || (attribute != nullptr && attribute->attr.text == "super"))
        return callSuper(args);
    passCallGate(nameOf(callee, node));
    m_watch.changed(facts(node));
    return call(callee, args);
}

Value Walker::callSuper(Args args) {
    if (args.count == 0) {
        const Value type = m_here.frame->find(m_class).value;
        const Value self = m_here.frame->find(m_symbols.intern("self")).value;
        if (type.isAbsent() || self.isAbsent())
            raise(InterpreterError, "super() needs at least one argument");
        return Super::make(type, self);
    }
    if (args[0].as<Type>() == nullptr)
        raise(InterpreterError, "super() argument 1 must be type");
    if (args.count > 2)
        raise(InterpreterError, "super() takes at most 2 arguments");
    return call(&Super::kType, args.positional());
}

Value Walker::invoke(Function& function, Args args) {
    const RecursionGuard guard;
    ObservedCall observed(m_budget, function.definition.place());
    const Position entry{function.definition.unit, bindArguments(function, args), function.definition.node};
    Value result;
    {
        Activation activation(*this, entry, function.isLambda() ? "<lambda>" : function.name->view());
        result = observed.run([&] { return runBody(function); });
        if (result.isAbsent())
            return result;
        activation.finish(result);
    }
    if (!function.isLambda() && !result.isNone() && m_jump.kind == nullptr)
        m_watch.fellOffTheEnd(function, args, result);
    return result;
}

/// Leaves `m_jump` without a kind if no `return` ended the function.
Value Walker::runBody(Function& function) {
    if (function.isLambda())
        return eval(*function.definition.node->as<ast::Lambda>().body);
    Value last = kNone;
    for (const ast::Node* statement : function.definition.node->as<ast::FunctionDef>().body) {
        last = eval(*statement);
        if (last.isPresent())
            continue;
        if (m_jump.kind != &ReturnException)
            return failure(escapedJump());
        if (function.isInitializer && !m_jump.value.isNone())
            m_watch.report(*m_jump.node, "init-return-value-dropped");
        return function.isInitializer ? kNone : m_jump.value;
    }
    m_jump.kind = nullptr;
    return function.isInitializer ? kNone : last;
}

Frame* Walker::bindArguments(Function& function, Args args) {
    const Unit& unit = *function.definition.unit;
    const ast::Arguments& parameters = *function.parameters;
    Frame* frame = Frame::make(function.definition.frame, function.localCount);
    for (size_t i = 0; i < std::min(args.count, parameters.args.size()); ++i)
        frame->set(unit[*parameters.args[i]].symbol, args[i]);
    m_watch.called(function, args);
    if (function.isLambda()) {
        if (!args.keywordNames.empty())
            raise(TypeError, "evaluate_lambda.<locals>.lambda_func() got an unexpected keyword argument '{}'",
                  args.keywordNames[0].to<Str>()->view());
        return frame;
    }
    for (size_t i = 0; i < args.keywordNames.size(); ++i)
        frame->set(m_symbols.intern(args.keywordNames[i].to<Str>()->view()), args.keywordValues()[i]);
    if (parameters.vararg != nullptr)
        frame->set(unit[*parameters.vararg].symbol, Tuple::make(args.positional()));
    if (parameters.kwarg != nullptr)
        frame->set(unit[*parameters.kwarg].symbol, keywordsOf(args));
    if (!parameters.defaults.empty())
        bindDefaults(function, frame);
    if (function.takesSelf && args.count > 0) {
        frame->set(unit[*parameters.args[0]].symbol, args[0]);
        frame->set(m_class, typeOf(args[0]));
    }
    return frame;
}

/// Every default is evaluated for every call, and then yields to any variable of the parameter's name.
void Walker::bindDefaults(Function& function, Frame* frame) {
    const ast::Arguments& parameters = *function.parameters;
    const auto defaulted = parameters.args.last(std::min(parameters.args.size(), parameters.defaults.size()));
    for (size_t i = 0; i < parameters.defaults.size(); ++i) {
        Value value;
        {
            Activation activation(*this, function.definition, function.name->view());
            value = activation.finish(eval(*parameters.defaults[i]));
        }
        Symbol* symbol = i < defaulted.size() ? (*function.definition.unit)[*defaulted[i]].symbol : nullptr;
        if (symbol == nullptr || frame->binds(symbol))
            continue;
        const Value outer = frame->find(symbol).value;
        m_watch.defaulted(function, i, *symbol, value, outer);
        frame->set(symbol, outer.orElse(value));
    }
}

} // namespace gatewalk::smolagents
