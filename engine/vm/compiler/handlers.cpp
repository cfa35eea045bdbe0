// `try` and `with`. Entering one costs no instruction: each instruction's region says where its exceptions go.

#include "vm/compiler/compiler.h"

namespace gatewalk::vm {

void Compiler::withCleanUp(const Action& cleanUp, const Action& body) {
    m_exits.push_back({cleanUp, m_out.context});
    body();
    m_exits.pop_back();
}

void Compiler::emitCatching(const Action& body, const Action& otherwise, const Handler& handler) {
    const Temporaries temporaries(m_out);
    const Register error = m_out.reserve(2);
    const Label caught = m_out.newLabel();
    const Label handled = m_out.newLabel();
    const Label done = m_out.newLabel();
    asBranch([&] {
        m_out.beginProtection(caught, error);
        body();
        m_out.endRegion();
        otherwise();
    });
    m_out.jump(done);

    m_out.bind(caught);
    const Action leaveHandler = [&] { m_out.emit(Op::LeaveHandler, error); };
    withCleanUp(leaveHandler, [&] {
        m_out.beginHandling(error);
        // Tells the tracer which node the handler belongs to before any other is entered.
        m_out.emit(Op::Nop);
        asBranch([&] { handler(error, handled); });
        m_out.emit(Op::Reraise, error);
        m_out.endRegion();
    });
    m_out.bind(handled);
    leaveHandler();
    m_out.bind(done);
}

void Compiler::emitGuarded(const Action& body, const Action& cleanUp, const Handler& handler) {
    m_exits.push_back({cleanUp, m_out.context});
    const Action afterBody = [&] {
        m_exits.pop_back();
        cleanUp();
    };
    emitCatching(body, afterBody, handler);
}

void Compiler::emitFinally(const Action& body, const Action& final) {
    emitGuarded(body, final, [&](Register, Label) { final(); });
}

void Compiler::compileTry(const syntax::Try& statement) {
    const Action guarded = [&] {
        if (statement.handlers.empty())
            return compileBlock(statement.body);
        emitCatching([&] { compileBlock(statement.body); }, [&] { compileBlock(statement.orelse); },
                     [&](Register error, Label done) {
                         statement.is<syntax::TryStar>() ? emitStarHandlers(statement, error, done)
                                                         : emitHandlers(statement, error, done);
                     });
    };
    if (statement.finalbody.empty())
        return guarded();
    emitFinally(guarded, [&] { compileBlock(statement.finalbody); });
}

void Compiler::emitHandlerBody(const syntax::ExceptHandler& handler, Register error) {
    if (!handler.name)
        return compileBranch(handler.body);
    bindName(handler.name.text, handler.name.range, error);
    emitFinally([&] { compileBlock(handler.body); }, [&] { deleteName(handler.name.text, false); });
}

void Compiler::emitHandlers(const syntax::Try& statement, Register error, Label done) {
    for (const syntax::ExceptHandler* handler : statement.handlers) {
        const Temporaries temporaries(m_out);
        const Label next = m_out.newLabel();
        passSyntaxGate(*handler);
        m_out.jump(next, Op::JumpIfCaught, error, handler->type ? evaluate(*handler->type) : constant(kAbsent), false);
        emitHandlerBody(*handler, error);
        m_out.jump(done);
        m_out.bind(next);
    }
}

void Compiler::emitStarHandlers(const syntax::Try& statement, Register error, Label done) {
    const Register rest = m_out.reserve();
    const Register raised = m_out.reserve();
    move(rest, error);
    m_out.emit(Op::BuildList, raised, raised, 0);
    for (const syntax::ExceptHandler* handler : statement.handlers) {
        const Temporaries temporaries(m_out);
        const Label next = m_out.newLabel();
        passSyntaxGate(*handler);
        const Register matching = invoke(intrinsics::splitHandled, {rest, evaluate(*handler->type)});
        move(rest, matching + 1);
        m_out.jump(next, Op::JumpIfIs, matching, constant(kNone));
        emitCatching([&] { emitHandlerBody(*handler, matching); }, [] {},
                     [&](Register inner, Label collected) {
                         const Label uncatchable = m_out.newLabel();
                         m_out.jump(uncatchable, Op::JumpIfCaught, inner, constant(kAbsent), false);
                         m_out.emit(Op::Append, inner, raised);
                         m_out.jump(collected);
                         m_out.bind(uncatchable);
                     });
        m_out.bind(next);
    }
    move(error, invoke(intrinsics::recombine, {error, raised, rest}));
    m_out.jump(done, Op::JumpIfIs, error, constant(kNone));
}

void Compiler::compileWith(const syntax::With& statement, size_t index) {
    if (index == statement.items.size())
        return compileBlock(statement.body);
    const syntax::WithItem& item = *statement.items[index];
    const bool isAsync = statement.is<syntax::AsyncWith>();
    passSyntaxGate(item);
    const Register entered = invoke(intrinsics::contextMethods, {evaluate(*item.contextExpr)}, {isAsync});
    const Register exit = entered + 1;
    const auto finishCall = [&](Register callee, size_t count) {
        m_out.emit(Op::Call, callee, callee, count);
        if (isAsync)
            delegateTo(callee, intrinsics::awaitable);
        return callee;
    };
    const auto callExit = [&](Register error) {
        return finishCall(invoke(intrinsics::exitArguments, {exit, error}, {kNone, kNone}), 3);
    };
    const Action exitNormally = [&] {
        const Temporaries temporaries(m_out);
        callExit(constant(kNone));
    };

    finishCall(entered, 0);
    const Action body = [&] {
        if (item.optionalVars)
            assign(*item.optionalVars, entered);
        compileWith(statement, index + 1);
    };
    emitGuarded(body, exitNormally, [&](Register error, Label done) {
        const Label goesOn = m_out.newLabel();
        m_out.jump(goesOn, Op::JumpIfTrue, callExit(error), 0, false);
        // Not even `__exit__` can swallow a final answer.
        m_out.jump(done, Op::JumpIfCaught, error, constant(kAbsent));
        m_out.bind(goesOn);
    });
}

} // namespace gatewalk::vm
