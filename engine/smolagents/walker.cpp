#include "smolagents/walker.h"

#include "policy/gates.h"
#include "runtime/gates.h"
#include "runtime/module.h"
#include "runtime/observer.h"
#include "runtime/outside.h"
#include "runtime/runtime.h"
#include "runtime/text/text.h"
#include "smolagents/refusals.h"
#include "syntax/tree.h"

#include <utility>

namespace gatewalk::smolagents {

using ast::NodeKind;

std::string_view formatted(Value value) {
    return formatValue(value, ""_s)->view();
}

Walker::Activation::Activation(Walker& walker, const WalkPoint& entry, std::string_view name)
    : name(name), caller(walker.m_here), outer(walker.m_activation), m_walker(walker) {
    walker.m_here = entry;
    walker.m_activation = this;
}

Walker::Activation::~Activation() {
    // Adding the traceback's entry here spares each call a `catch` and a second throw. If memory has run out, the error
    // gets no traceback.
    if (Error* error = m_finished ? nullptr : Runtime::current().roots->raised) {
        if (error->traceback == nullptr)
            m_walker.m_failedFrame = m_walker.m_here.frame;
        try {
            error->traceback = Traceback::make(m_walker.m_here.place(), name, error->traceback);
        } catch (const Stopped&) {
            error->traceback = nullptr;
        }
    }
    m_walker.m_here = caller;
    m_walker.m_activation = outer;
}

void Walker::initialize() {
    m_failedFrame = m_here.frame = m_topLevel = Frame::make(nullptr, 0);
    m_print = m_symbols.intern("print");
    m_super = m_symbols.intern("super");
    m_class = m_symbols.intern("__class__");
    if (!has(Trait::NoMainName))
        m_topLevel->set(m_symbols.intern("__name__"), "__main__"_s);
    m_hasStrayJumps = has(Trait::WhileIgnoresJumps);
}

Value Walker::run(const Script& script, Frame* frame) {
    const auto& scopes = Runtime::current().keep(ast::analyzeScopes(*script.tree, {.allowTopLevelAwait = false}));
    m_hasStrayJumps |= scopes.error.has_value();
    const ast::Node& root = script.tree->root();
    Activation activation(*this, {Unit::make(script, scopes, m_symbols), frame, &root}, "<module>");
    if (const auto* expression = root.tryAs<ast::Expression>())
        return activation.finish(eval(*expression->body));
    return activation.finish(runStep(root.as<ast::Module>()));
}

Error* Walker::escapedJump() {
    m_here.node = m_jump.node;
    return Ending{m_jump}.exception();
}

void Walker::checkResult(Value value) {
    passResultGate(value);
    m_watch.yielded(value);
    if (value.exactly<Module>() != nullptr)
        m_passedModule = value.asObject();
}

Value Walker::evalFully(const ast::Node& node) {
    const ast::Node* const outer = m_here.node;
    m_here.node = &node;
    const bool isObserved = m_budget.countOperation();
    Value value;
    if (isObserved || facts(node).needsAttention) [[unlikely]] {
        value = evalAttentively(node, isObserved);
    } else {
        value = dispatch(node);
        if (needsGate(value))
            checkResult(value);
    }
    if (Observer* observer = m_budget.observer()) [[unlikely]] {
        if (value.isPresent())
            observer->left(m_here.place(), node.isStatement() && value.isNone() ? kAbsent : value);
        else
            observer->abandoned(m_here.place());
    }
    m_here.node = outer;
    return value;
}

Value Walker::evalAttentively(const ast::Node& node, bool isObserved) {
    const Place place = m_here.place();
    if (Observer* trapper = facts(node).isTrap && !isObserved ? Runtime::current().outside.observer() : nullptr) {
        trapper->trapped();
        isObserved = m_budget.observer() != nullptr;
    }
    if (isObserved)
        m_budget.observer()->entered(place);
    try {
        if (facts(node).isDenied)
            refuse(*policy::checkSyntax(Runtime::current().policy, node));
        if (facts(node).isUnsupported)
            refuseUnsupported(node);
        m_watch.reached(node);
        const Value value = dispatch(node);
        if (needsGate(value))
            checkResult(value);
        return value;
    } catch (const Raised& raised) {
        if (Observer* observer = m_budget.observer()) {
            if (std::exchange(m_announced, raised.error) != raised.error)
                observer->raised(m_here.place(), raised.error);
            observer->abandoned(place);
        }
        throw;
    }
}

Value Walker::dispatch(const ast::Node& node) {
    switch (node.kind) {
    case NodeKind::Constant: return facts(node).value;
    case NodeKind::Name: return readName(node.as<ast::Name>());
    case NodeKind::Attribute: return evalAttribute(node.as<ast::Attribute>());
    case NodeKind::Subscript: return evalSubscript(node.as<ast::Subscript>());
    case NodeKind::Slice: return evalSlice(node.as<ast::Slice>());
    case NodeKind::Call: return evalCall(node.as<ast::Call>());
    case NodeKind::UnaryOp: return evalUnary(node.as<ast::UnaryOp>());
    case NodeKind::BinOp: return evalBinary(node.as<ast::BinOp>());
    case NodeKind::BoolOp: return evalBoolean(node.as<ast::BoolOp>());
    case NodeKind::Compare: return evalCompare(node.as<ast::Compare>());
    case NodeKind::IfExp: {
        const auto& choice = node.as<ast::IfExp>();
        return eval(isTrue(eval(*choice.test)) ? *choice.body : *choice.orelse);
    }
    case NodeKind::JoinedStr: return evalJoined(node.as<ast::JoinedStr>());
    case NodeKind::FormattedValue: return evalField(node.as<ast::FormattedValue>());
    case NodeKind::Starred: return eval(*node.as<ast::Starred>().value);
    case NodeKind::List: return evalList(node.as<ast::List>());
    case NodeKind::Tuple:
    case NodeKind::Set:
    case NodeKind::Dict:
    case NodeKind::ListComp:
    case NodeKind::SetComp:
    case NodeKind::DictComp: return evalDisplay(node);
    case NodeKind::GeneratorExp: return evalGenerator(node.as<ast::GeneratorExp>());
    case NodeKind::Lambda: return evalLambda(node.as<ast::Lambda>());

    case NodeKind::Expr: return eval(*node.as<ast::Expr>().value);
    case NodeKind::Assign: return evalAssign(node.as<ast::Assign>());
    case NodeKind::AugAssign: return evalAugAssign(node.as<ast::AugAssign>());
    case NodeKind::AnnAssign: return evalAnnAssign(node.as<ast::AnnAssign>());
    case NodeKind::Delete: return evalDelete(node.as<ast::Delete>());
    case NodeKind::If: return evalIf(node.as<ast::If>());
    case NodeKind::For: return evalFor(node.as<ast::For>());
    case NodeKind::While: return evalWhile(node.as<ast::While>());
    case NodeKind::Pass: return kNone;
    case NodeKind::Break: return jump(BreakException, node);
    case NodeKind::Continue: return jump(ContinueException, node);
    case NodeKind::Return: return evalReturn(node.as<ast::Return>());
    case NodeKind::Raise: return evalRaise(node.as<ast::Raise>());
    case NodeKind::Assert: return evalAssert(node.as<ast::Assert>());
    case NodeKind::Try: return evalTry(node.as<ast::Try>());
    case NodeKind::With: return evalWith(node.as<ast::With>());
    case NodeKind::FunctionDef: return evalFunctionDef(node.as<ast::FunctionDef>());
    case NodeKind::ClassDef: return evalClassDef(node.as<ast::ClassDef>());
    case NodeKind::Import: return evalImport(node.as<ast::Import>());
    case NodeKind::ImportFrom: return evalImportFrom(node.as<ast::ImportFrom>());
    default: refuseUnsupported(node);
    }
}

} // namespace gatewalk::smolagents
