#include "policy/gates.h"
#include "runtime/containers/tuple.h"
#include "vm/compiler/compiler.h"

#include <algorithm>

namespace gatewalk::vm {
namespace {

bool spreads(const syntax::Call& call) {
    return std::ranges::any_of(call.args, isStarred) ||
           std::ranges::any_of(call.keywords, [](const syntax::Keyword* keyword) { return !keyword->arg; });
}

} // namespace

void Compiler::emitCall(const syntax::Call& node, Register target) {
    if (isBareSuper(node))
        return emitBareSuper(node, target);
    const Register base = scratchFor(target);
    if (spreads(node)) {
        loadCallee(node, base);
        gatherArguments(base, node.args, node.keywords);
        invokeInPlace(intrinsics::flattenArguments, base, 4);
        return emitOwnedCall(node, base, target, [&] { m_out.emit(Op::CallSpread, target, base); });
    }

    const bool hasSelfRegister = node.func->is<syntax::Attribute>() || !node.keywords.empty();
    if (hasSelfRegister)
        loadCallee(node, base);
    else
        evaluateInto(*node.func, base);
    for (const Node* argument : node.args)
        evaluateToTemporary(*argument);
    if (node.keywords.empty()) {
        return emitOwnedCall(node, base, target, [&] {
            m_out.emit(hasSelfRegister ? Op::CallMethod : Op::Call, target, base, node.args.size() + hasSelfRegister);
        });
    }
    Tuple* names = Tuple::makeUnfilled(node.keywords.size());
    for (size_t i = 0; i < names->size(); ++i) {
        passSyntaxGate(*node.keywords[i]);
        names->at(i) = intern(node.keywords[i]->arg.text);
        evaluateToTemporary(*node.keywords[i]->value);
    }
    emitOwnedCall(node, base, target, [&] {
        m_out.emitWithSite(Op::CallKeywords, target, base, {.index = node.args.size(), .member = names});
    });
}

/// Fills `base` and reserves the next register, for `self` or else nothing.
void Compiler::loadCallee(const syntax::Call& node, Register base) {
    const auto* attribute = node.func->tryAs<syntax::Attribute>();
    if (!attribute) {
        evaluateInto(*node.func, base);
        constant(kAbsent);
        return;
    }
    m_out.reserve();
    const Temporaries temporaries(m_out);
    enter(*attribute);
    const Register object = evaluate(*attribute->value);
    passMethodGate(*attribute, object);
    m_out.emitWithSite(Op::LoadMethod, base, object, {mangled(attribute->attr.text)});
    m_out.leave(Result::Method, base);
}

void Compiler::passMethodGate(const syntax::Attribute& method, Register object) {
    const auto isRefused = [&](policy::DunderUse use) {
        return policy::checkDunder(m_compilation.policy, method.attr.text, use).has_value();
    };
    if (isLibrary() || !isRefused(policy::DunderUse::Call))
        return;
    const Label allowed = m_out.newLabel();
    if (!isRefused(policy::DunderUse::CallOnBase)) {
        if (isBareSuper(*method.value))
            return;
        // Only running tells whether it is called on a base class.
        m_out.jump(allowed, Op::JumpIfTrue, invoke(intrinsics::isBase, {object}));
    }
    passDunderGate(method.attr, policy::DunderUse::Call);
    m_out.bind(allowed);
}

bool Compiler::isBareSuper(const Node& node) {
    const auto* call = node.tryAs<syntax::Call>();
    const auto* callee = call ? call->func->tryAs<syntax::Name>() : nullptr;
    return callee && callee->name == "super" && call->args.empty() && call->keywords.empty() &&
           m_code->positionalCount > 0 && !m_ownScope.node->is<syntax::GeneratorExp>() && m_scope->find("__class__") &&
           resolve("super").kind == Access::Kind::Global;
}

void Compiler::emitBareSuper(const syntax::Call& node, Register target) {
    const Register base = evaluateToTemporary(*node.func);
    loadName("__class__", m_out.reserve());
    load(resolveKey({&m_ownScope, m_ownScope.symbols[0].name}), m_out.reserve());
    m_out.emit(Op::Call, target, base, 2);
}

void Compiler::gatherArguments(Register callee, syntax::Nodes<> positional, syntax::Nodes<syntax::Keyword> keywords) {
    const Register list = m_out.reserve();
    m_out.emit(Op::BuildList, list, list, 0);
    for (const Node* argument : positional) {
        const Temporaries temporaries(m_out);
        if (positional.size() == 1 && isStarred(argument))
            invoke(intrinsics::extendArguments, {list, evaluate(*argument), callee});
        else
            appendElement(list, *argument);
    }
    const Register dict = m_out.reserve();
    m_out.emit(Op::BuildDict, dict, dict, 0);
    for (const syntax::Keyword* keyword : keywords) {
        const Temporaries temporaries(m_out);
        passSyntaxGate(*keyword);
        const Register value = evaluate(*keyword->value);
        invoke(intrinsics::addKeywords, {dict, value, callee}, {keyword->arg ? intern(keyword->arg.text) : kNone});
    }
}

} // namespace gatewalk::vm
