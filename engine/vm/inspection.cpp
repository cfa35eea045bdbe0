#include "vm/inspection.h"

#include "policy/gates.h"
#include "runtime/containers/dict.h"
#include "syntax/node.h"
#include "vm/machine.h"

namespace gatewalk::vm {
namespace {

void addBound(Vector<Variable>& variables, Str* name, Value value) {
    if (value.isPresent() && !policy::isDunder(name->view()))
        variables.push({name, value});
}

} // namespace

Vector<Variable> globalVariables(Module* globals) {
    Vector<Variable> variables;
    for (const Dict::Entry& entry : *globals->cells)
        addBound(variables, entry.key.to<Str>(), entry.value.to<Cell>()->value);
    return variables;
}

Vector<Variable> localVariables(Frame* frame) {
    const Code* code = frame->code();
    const auto at = static_cast<uint32_t>(frame->pc - code->instructions);
    Vector<Variable> variables;
    if (const Dict* members =
            code->kind == CodeKind::Class ? frame->registers()[kMembersRegister].as<Dict>() : nullptr) {
        for (const Dict::Entry& entry : *members) {
            if (Str* name = entry.key.as<Str>())
                addBound(variables, name, entry.value);
        }
    }
    for (size_t i = 0; i < code->capturedNames.size(); ++i)
        addBound(variables, code->capturedNames[i], frame->function->captured()[i]->value);
    for (const LocalVariable& local : code->locals) {
        if (at < local.begin || at >= local.end)
            continue;
        const Value value = frame->at(local.reg);
        addBound(variables, local.name, local.isCell && value.exactly<Cell>() ? value.to<Cell>()->value : value);
    }
    return variables;
}

Vector<Variable> visibleVariables(Frame* frame) {
    Vector<Variable> variables = globalVariables(frame->code()->globals);
    variables.append(localVariables(frame).span());
    return variables;
}

void shadow(Module* scope, const Variable& variable) {
    scope->cells->set(variable.name, allocate(Cell{{&Cell::kType}, variable.value}));
}

Module* scopeOf(Frame* frame) {
    Module* globals = frame->code()->globals;
    const Vector<Variable> locals = localVariables(frame);
    if (locals.empty() && frame->code()->kind == CodeKind::Module)
        return globals;
    Module* scope = Module::make(globals->name);
    scope->cells = globals->cells->copy();
    for (const Variable& local : locals)
        shadow(scope, local);
    return scope;
}

} // namespace gatewalk::vm
