#include "policy/gates.h"
#include "runtime/budget.h"
#include "runtime/operations.h"
#include "syntax/queries.h"
#include "vm/compiler/compiler.h"
#include "vm/compiler/last_value.h"

#include <algorithm>
#include <utility>

namespace gatewalk::vm {

using syntax::NodeKind;

void Compiler::compileBlock(syntax::Nodes<> statements) {
    for (const Node* statement : statements)
        compileStatement(*statement);
}

void Compiler::compileBranch(syntax::Nodes<> statements) {
    asBranch([&] { compileBlock(statements); });
}

void Compiler::asBranch(const Action& body) {
    std::vector<bool> before = m_isAssigned;
    body();
    before.resize(m_isAssigned.size());
    m_isAssigned = std::move(before);
}

void Compiler::compileStatement(const Node& node) {
    const Temporaries temporaries(m_out);
    const RecursionGuard guard(" during compilation");
    enter(node);
    emitStatement(node);
    if (node.parent->is<syntax::Module>() && tracksOwners())
        invoke(intrinsics::closeDropped, {});
    m_out.leave();
}

void Compiler::emitStatement(const Node& node) {
    switch (node.kind) {
    case NodeKind::Expr: {
        const Node& value = *node.as<syntax::Expr>().value;
        if (givesLastValue(node, m_compilation.script))
            return keepLastValue(m_out, node, m_compilation.script, evaluate(value));
        return value.is<syntax::Constant>() ? enterConstant(value, constantOf(value)) : void(evaluate(value));
    }
    case NodeKind::Assign: return compileAssign(node.as<syntax::Assign>());
    case NodeKind::AugAssign: return compileAugAssign(node.as<syntax::AugAssign>());
    case NodeKind::AnnAssign: return compileAnnAssign(node.as<syntax::AnnAssign>());
    case NodeKind::Delete:
        for (const Node* target : node.as<syntax::Delete>().targets) {
            compileDelete(*target);
            closeReplaced(*target, {});
        }
        return;
    case NodeKind::If: return compileIf(node.as<syntax::If>());
    case NodeKind::While: return compileWhile(node.as<syntax::While>());
    case NodeKind::For:
    case NodeKind::AsyncFor: return compileFor(node.as<syntax::For>());
    case NodeKind::Break: return exitThrough(true, [this](const Exit* loop) { m_out.jump(loop->breakTo); });
    case NodeKind::Continue: return exitThrough(true, [this](const Exit* loop) { m_out.jump(loop->continueTo); });
    case NodeKind::Return: return compileReturn(node.as<syntax::Return>());
    case NodeKind::Raise: return compileRaise(node.as<syntax::Raise>());
    case NodeKind::Assert: return compileAssert(node.as<syntax::Assert>());
    case NodeKind::Try:
    case NodeKind::TryStar: return compileTry(node.as<syntax::Try>());
    case NodeKind::With:
    case NodeKind::AsyncWith: return asBranch([&] { compileWith(node.as<syntax::With>(), 0); });
    case NodeKind::Match: return compileMatch(node.as<syntax::Match>());
    case NodeKind::Import: return compileImport(node.as<syntax::Import>());
    case NodeKind::ImportFrom: return compileImportFrom(node.as<syntax::ImportFrom>());
    case NodeKind::TypeAlias: return compileTypeAlias(node.as<syntax::TypeAlias>());
    case NodeKind::FunctionDef:
    case NodeKind::AsyncFunctionDef: {
        const auto& definition = node.as<syntax::FunctionDef>();
        return emitDecorated(definition.decoratorList, definition.name, [&](Register target) {
            emitFunction(node, *definition.args, definition.name.text, target);
        });
    }
    case NodeKind::ClassDef: {
        const auto& definition = node.as<syntax::ClassDef>();
        return emitDecorated(definition.decoratorList, definition.name,
                             [&](Register target) { emitClass(definition, target); });
    }
    default: return;
    }
}

void Compiler::compileIf(const syntax::If& statement) {
    const Label otherwise = m_out.newLabel();
    jumpIf(*statement.test, false, otherwise);
    if (statement.orelse.empty()) {
        compileBranch(statement.body);
        return m_out.bind(otherwise);
    }
    const Label done = m_out.newLabel();
    std::vector<bool> inBody;
    asBranch([&] {
        compileBlock(statement.body);
        inBody = m_isAssigned;
    });
    m_out.jump(done);
    m_out.bind(otherwise);
    compileBlock(statement.orelse);
    m_out.bind(done);
    inBody.resize(m_isAssigned.size());
    for (size_t i = 0; i < inBody.size(); ++i)
        m_isAssigned[i] = m_isAssigned[i] && inBody[i];
}

void Compiler::compileWhile(const syntax::While& statement) {
    const Label top = m_out.newLabel();
    const Label next = m_out.newLabel();
    const Label otherwise = m_out.newLabel();
    const Label done = m_out.newLabel();
    const uint64_t limit = isLibrary() ? 0 : limitsOf(m_compilation.policy).whileIterations;
    const Register turnsLeft = constant(limit == 0 ? INT64_MAX : std::min<uint64_t>(limit, INT64_MAX));

    m_out.bind(top);
    pollInLibrary();
    if (const Value always = constantOf(*statement.test); isTrue(always))
        enterConstant(*statement.test, always);
    else
        jumpIf(*statement.test, false, otherwise);
    m_exits.push_back({nullptr, m_out.context, done, next});
    compileBranch(statement.body);
    m_exits.pop_back();
    m_out.bind(next);
    m_out.jump(top, Op::Loop, turnsLeft);
    m_out.bind(otherwise);
    compileBranch(statement.orelse);
    m_out.bind(done);
}

void Compiler::compileFor(const syntax::For& statement) {
    const bool isAsync = statement.is<syntax::AsyncFor>();
    const Label done = m_out.newLabel();
    const Register owned = owning(statement, *statement.iter, [&] {
        emitLoop(startIteration(*statement.iter, isAsync), isAsync, *statement.target, [&](Label next) {
            m_exits.push_back({nullptr, m_out.context, done, next});
            compileBlock(statement.body);
            m_exits.pop_back();
        });
    });
    compileBranch(statement.orelse);
    m_out.bind(done);
    closeOwned(owned);
}

Register Compiler::startIteration(const Node& iterable, bool isAsync) {
    const Register iteration = evaluateToTemporary(iterable);
    m_out.reserve();
    if (isAsync) {
        invokeInPlace(intrinsics::asyncIterator, iteration, 1);
        m_out.loadConstant(iteration + 1, kNone);
    } else if (const Register owned = ownerOf(iterable)) {
        const Temporaries temporaries(m_out);
        const Register isNew = invoke(intrinsics::iteratesByGenerator, {iteration});
        m_out.emit(Op::ForPrepare, iteration, iteration);
        adopt(owned, isNew, iteration);
    } else {
        m_out.emit(Op::ForPrepare, iteration, iteration);
    }
    return iteration;
}

void Compiler::emitLoop(Register iteration, bool isAsync, const Node& target, const std::function<void(Label)>& body) {
    const Label top = m_out.newLabel();
    const Label next = m_out.newLabel();
    const Register direct = isAsync ? Register{} : directTarget(target);
    const Register item = direct ? direct : m_out.reserve();
    m_out.jump(next);
    m_out.bind(top);
    pollInLibrary();
    asBranch([&] {
        assign(target, item);
        body(next);
    });
    m_out.bind(next);
    const auto* targets = target.tryAs<syntax::AnySequence>();
    const bool isPair = targets && targets->elts.size() == 2 && std::ranges::none_of(targets->elts, isStarred);
    if (!isAsync)
        return m_out.jump(top, Op::ForNext, item, iteration, isPair ? kUnpacksPair : 0);

    const Action advance = [&] {
        move(item, iteration);
        delegateTo(item, intrinsics::asyncNext);
    };
    emitCatching(
        advance, [&] { m_out.jump(top); },
        [&](Register error, Label done) {
            const Label other = m_out.newLabel();
            m_out.jump(other, Op::JumpIfCaught, error, constant(&StopAsyncIteration), false);
            m_out.jump(done);
            m_out.bind(other);
        });
}

void Compiler::exitThrough(bool stopsAtLoop, const std::function<void(const Exit*)>& leave) {
    // A clean-up is compiled as if it stood where it was declared, outside the blocks that have been left so far.
    const std::vector<Exit> exits = m_exits;
    const Emitter::Context context = m_out.context;
    asBranch([&] {
        while (!m_exits.empty() && (m_exits.back().cleanUp || !stopsAtLoop)) {
            const Exit exit = std::move(m_exits.back());
            m_exits.pop_back();
            if (!exit.cleanUp)
                continue;
            m_out.context = exit.context;
            exit.cleanUp();
        }
        leave(m_exits.empty() ? nullptr : &m_exits.back());
    });
    m_out.context = context;
    m_exits = exits;
}

void Compiler::compileReturn(const syntax::Return& statement) {
    // A `finally` block could rebind the variable that is being returned.
    const bool needsCopy = std::ranges::any_of(m_exits, [](const Exit& exit) { return exit.cleanUp != nullptr; });
    Register value;
    if (!statement.value)
        value = constant(kNone);
    else
        value = needsCopy ? evaluateToTemporary(*statement.value) : evaluate(*statement.value);
    exitThrough(false, [&](const Exit*) { m_out.emit(Op::Return, value); });
}

void Compiler::compileRaise(const syntax::Raise& statement) {
    if (!statement.exc) {
        m_out.emit(Op::Reraise, invoke(intrinsics::handledError, {}));
        return;
    }
    const Register error = evaluate(*statement.exc);
    m_out.emit(Op::Raise, statement.cause ? invoke(intrinsics::withCause, {error, evaluate(*statement.cause)}) : error);
}

void Compiler::compileAssert(const syntax::Assert& statement) {
    const Label holds = m_out.newLabel();
    jumpIf(*statement.test, true, holds);
    const Register error = constant(&AssertionError);
    if (statement.msg) {
        evaluateToTemporary(*statement.msg);
        m_out.emit(Op::Call, error, error, 1);
    }
    m_out.emit(Op::Raise, error);
    m_out.bind(holds);
}

void Compiler::passImportGate(const syntax::Identifier& module) {
    if (!isLibrary() && module.text != "__future__")
        refuseIf(policy::checkImport(m_compilation.policy, module.text), module.range);
}

void Compiler::compileImport(const syntax::Import& statement) {
    for (const syntax::Alias* alias : statement.names) {
        const Temporaries temporaries(m_out);
        passImportGate(alias->name);
        const syntax::Identifier bound = syntax::boundName(*alias);
        bindName(bound.text, bound.range,
                 invoke(intrinsics::importName, {}, {intern(alias->name.text), !alias->asname}));
    }
}

void Compiler::compileImportFrom(const syntax::ImportFrom& statement) {
    if (statement.level > 0) {
        invoke(intrinsics::importRelative, {});
        return;
    }
    passImportGate(statement.module);
    const Register module = invoke(intrinsics::importName, {}, {intern(statement.module.text), false});
    for (const syntax::Alias* alias : statement.names) {
        const Temporaries temporaries(m_out);
        if (alias->name.text == "*") {
            invoke(intrinsics::importAll, {module});
            continue;
        }
        passDunderGate(alias->name, policy::DunderUse::Read);
        const syntax::Identifier bound = syntax::boundName(*alias);
        bindName(bound.text, bound.range, invoke(intrinsics::importMember, {module}, {intern(alias->name.text)}));
    }
}

} // namespace gatewalk::vm
