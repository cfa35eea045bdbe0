// Functions, classes and imports.

#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/tuple.h"
#include "runtime/iteration.h"
#include "runtime/module.h"
#include "smolagents/refusals.h"
#include "smolagents/walker.h"

namespace gatewalk::smolagents {

namespace {

/// The type of the first base that is not a plain class, even if that base is no class at all.
Type* metaclassFor(std::span<Value> bases, QuirkWatch& watch) {
    for (const Value base : bases) {
        Type* type = typeOf(base);
        if (base.as<Type>() == nullptr)
            watch.reportHere("subscripted-base-refused");
        if (type != &Type::kType)
            return type;
    }
    return &Type::kType;
}

Value makeClass(Type* metaclass, Str* name, std::span<Value> bases, Value members) {
    // `NamedTuple` and `TypedDict` are functions, so smolagents tries to make a function.
    if (metaclass->name == "function")
        raise(TypeError, "function() argument 'code' must be code, not str");
    if (!contains(members, "__module__"_s))
        setItem(members, "__module__"_s, Str::make(kExecutorModule));
    return call(metaclass, {name, Tuple::make(bases), members});
}

Module* copyOf(Module* module) {
    Module* copy = Module::make(module->name);
    copy->isPlaceholder = module->isPlaceholder;
    copy->delegate = module->delegate;
    copy->fullNames = module->fullNames;
    copy->borrowsMissingNames = module->borrowsMissingNames;
    copy->deferred = module->deferred ? module->deferred->copy() : nullptr;
    for (const Dict::Entry& entry : *module->cells)
        copy->set(entry.key.to<Str>(), entry.value.to<Cell>()->value);
    return copy;
}

std::string_view stateKey(const ast::Alias& alias) {
    return alias.asname ? alias.asname.text : alias.name.text;
}

Vector<Value> publicNames(Module* module) {
    if (const Value listed = findAttribute(module, "__all__"_s); listed.isPresent())
        return collect(listed);
    Vector<Value> names;
    for (const Value name :
         Each(module->delegate.isPresent() ? callSpecial(module, "__dir__"_s) : module->variables())) {
        if (!toStr(name)->view().starts_with('_'))
            names.push(name);
    }
    return names;
}

} // namespace

/// Wherever it stands, a `def` goes into one table that variables and fixed tools take precedence over.
Value Walker::evalFunctionDef(const ast::FunctionDef& node) {
    Symbol& symbol = *facts(node).symbol;
    Function* function = Function::make(*this, m_here, *node.args, symbol.name);
    m_watch.defined(*function, &symbol);
    return symbol.function = function;
}

Value Walker::evalLambda(const ast::Lambda& node) {
    Function* function = Function::make(*this, m_here, *node.args, "lambda_func"_s);
    m_watch.defined(*function, nullptr);
    return function;
}

Value Walker::evalClassDef(const ast::ClassDef& node) {
    Symbol* symbol = facts(node).symbol;
    Vector<Value> bases;
    for (const ast::Node* base : node.bases)
        bases.push(eval(*base));
    Type* metaclass = metaclassFor(bases.span(), m_watch);
    const Value prepare = metaclass->isNative() ? kAbsent : findAttribute(metaclass, "__prepare__"_s);
    const Value members =
        prepare.isPresent() ? call(prepare, {symbol->name, List::copyOf(bases.span())}) : Dict::make();

    const ast::Constant* docstring = ast::docstring(node.body);
    if (docstring != nullptr)
        setItem(members, "__doc__"_s, facts(*docstring).value);
    for (const ast::Node* statement : node.body.subspan(docstring != nullptr ? 1 : 0))
        runClassStatement(*statement, members);

    const Value made = makeClass(metaclass, symbol->name, bases.span(), members);
    m_here.frame->set(symbol, made);
    return made;
}

/// A class body has no scope of its own: its values are evaluated among the variables around it.
void Walker::runClassStatement(const ast::Node& statement, Value members) {
    if (statement.kind == ast::NodeKind::FunctionDef) {
        setItem(members, facts(statement).symbol->name, eval(statement));
    } else if (const auto* annotated = statement.tryAs<ast::AnnAssign>()) {
        annotateMember(*annotated, members);
    } else if (const auto* assignment = statement.tryAs<ast::Assign>()) {
        const Value value = eval(*assignment->value);
        for (const ast::Node* target : assignment->targets) {
            if (target->is<ast::Name>())
                setItem(members, facts(*target).symbol->name, value);
            else if (const auto* attribute = target->tryAs<ast::Attribute>())
                setAttribute(evalAmongMembers(*attribute->value, members), facts(*target).value.to<Str>(), value);
            else
                m_watch.report(*target, "class-body-unpacking-dropped");
        }
    } else if (!statement.is<ast::Pass>()) {
        refuseSyntax(statement, statement.is<ast::FunctionDef>() ? "async-unsupported" : "class-body-statement-refused",
                     fmt::format("Unsupported statement in class body: {}", ast::kindName(statement.kind)));
    }
}

void Walker::annotateMember(const ast::AnnAssign& statement, Value members) {
    const Value value = statement.value != nullptr ? eval(*statement.value) : kAbsent;
    const ast::Node& target = *statement.target;
    if (target.is<ast::Name>()) {
        const Value annotation = eval(*statement.annotation);
        Str* name = facts(target).symbol->name;
        setItem(callMethod(members, "setdefault"_s, {"__annotations__"_s, Dict::make()}), name, annotation);
        if (value.isPresent())
            setItem(members, name, value);
    } else if (const auto* attribute = target.tryAs<ast::Attribute>()) {
        const Value object = evalAmongMembers(*attribute->value, members);
        if (value.isPresent())
            setAttribute(object, facts(target).value.to<Str>(), value);
    } else {
        const Value container = evalAmongMembers(*target.as<ast::Subscript>().value, members);
        const Value key = eval(*target.as<ast::Subscript>().slice);
        if (value.isPresent())
            setItem(container, key, value);
    }
}

Value Walker::evalAmongMembers(const ast::Node& node, Value members) {
    Frame* frame = Frame::make(nullptr, 0);
    for (const Value name : Each(members))
        frame->set(m_symbols.intern(toStr(name)->view()), getItem(members, name));
    Activation activation(*this, {m_here.unit, frame, m_here.node}, "<class>");
    return activation.finish(eval(node));
}

/// `import a.b` binds the name "a.b", which no expression can spell.
Value Walker::evalImport(const ast::Import& node) {
    for (const ast::Alias* alias : node.names) {
        passImportGate(alias->name.text, "of", alias->name.range);
        Module* module = importModule(Str::make(alias->name.text));
        m_watch.imported(*alias, module->name);
        m_here.frame->set(m_symbols.intern(stateKey(*alias)), copyOf(module));
    }
    return kNone;
}

Value Walker::evalImportFrom(const ast::ImportFrom& node) {
    if (!node.module)
        raise(attributeError(kNone, "split"_s));
    passImportGate(node.module.text, "from", node.module.range);
    Module* module = importModule(Str::make(node.module.text));
    if (node.names[0]->name.text == "*") {
        for (const Value name : publicNames(module))
            m_here.frame->set(m_symbols.intern(toStr(name)->view()), getAttribute(module, toStr(name)));
        return kNone;
    }
    for (const ast::Alias* alias : node.names) {
        Str* name = Str::make(alias->name.text);
        const Value value = findAttribute(module, name);
        if (value.isAbsent()) {
            Error* error = Error::make(InterpreterError,
                                       fmt::format("Module {} has no attribute {}", node.module.text, name->view()));
            error->missing = name;
            error->searched = module;
            raise(m_watch.replaced(error, ImportError));
        }
        m_here.frame->set(m_symbols.intern(stateKey(*alias)), value);
    }
    return kNone;
}

} // namespace gatewalk::smolagents
