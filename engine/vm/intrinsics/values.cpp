#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/set.h"
#include "runtime/containers/slice.h"
#include "runtime/containers/tuple.h"
#include "runtime/iteration.h"
#include "runtime/objects/descriptors.h"
#include "runtime/operations.h"
#include "runtime/text/text.h"
#include "vm/intrinsics.h"

namespace gatewalk::vm::intrinsics {
namespace {

bool isMapping(Value value) {
    return value.as<Dict>() || findAttribute(value, "keys"_s).isPresent();
}

/// "__main__.f()", as errors about `*` and `**` name a callee.
std::string describeCallee(Value callee) {
    const Value name = findAttribute(callee, "__qualname__"_s);
    if (name.isAbsent())
        return std::string(toStr(callee)->view());
    const Str* module = findAttribute(callee, "__module__"_s).as<Str>();
    const bool isQualified = module && module->view() != "builtins";
    return fmt::format("{}{}{}()", isQualified ? module->view() : "", isQualified ? "." : "", toStr(name)->view());
}

} // namespace

Value makeSlice(Frame*, Operands operands) {
    return Slice::make(operands[0], operands[1], operands[2]);
}

Value listToTuple(Frame*, Operands operands) {
    return Tuple::from(operands[0]);
}

Value extendList(Frame*, Operands operands) {
    if (!looksIterable(operands[1]))
        return failure(TypeError, "Value after * must be an iterable, not {}", typeName(operands[1]));
    operands[0].to<List>()->extend(operands[1]);
    return operands[0];
}

Value newSet(Frame*, Operands) {
    return Set::make();
}

Value addToSet(Frame*, Operands operands) {
    operands[0].to<Set>()->add(operands[1]);
    return operands[0];
}

Value updateSet(Frame*, Operands operands) {
    operands[0].to<Set>()->update(operands[1]);
    return operands[0];
}

Value updateDict(Frame*, Operands operands) {
    if (!isMapping(operands[1]))
        return failure(TypeError, "'{}' object is not a mapping", typeName(operands[1]));
    operands[0].to<Dict>()->update(operands[1]);
    return operands[0];
}

Value toText(Frame*, Operands operands) {
    return toStr(operands[0]);
}

Value toRepr(Frame*, Operands operands) {
    return repr(operands[0]);
}

Value toAscii(Frame*, Operands operands) {
    return asciiRepr(operands[0]);
}

Value format(Frame*, Operands operands) {
    if (operands.size() > 1)
        return formatValue(operands[0], operands[1].to<Str>());
    return !operands[0].isObject() || operands[0].exactly<Str>() ? toStr(operands[0]) : formatValue(operands[0], ""_s);
}

Value unpackAroundStar(Frame*, Operands operands) {
    if (!looksIterable(operands[0]))
        return failure(TypeError, "cannot unpack non-iterable {} object", typeName(operands[0]));
    Vector<Value> items = collect(operands[0]);
    const size_t before = operands[1].asInt();
    const size_t fixed = before + operands[2].asInt();
    if (items.size() < fixed)
        return failure(ValueError, "not enough values to unpack (expected at least {}, got {})", fixed, items.size());
    const Value starred = List::copyOf(items.span().subspan(before, items.size() - fixed));
    items.replace(before, items.size() - fixed, {&starred, 1});
    return List::make(items);
}

Value deleteItem(Frame*, Operands operands) {
    runtime::deleteItem(operands[0], operands[1]);
    return kNone;
}

Value deleteAttribute(Frame*, Operands operands) {
    runtime::deleteAttribute(operands[0], operands[1].to<Str>());
    return kNone;
}

Value extendArguments(Frame* frame, Operands operands) {
    if (!looksIterable(operands[1]))
        return failure(TypeError, "{} argument after * must be an iterable, not {}", describeCallee(operands[2]),
                       typeName(operands[1]));
    return extendList(frame, operands);
}

Value addKeywords(Frame*, Operands operands) {
    auto* keywords = operands[0].to<Dict>();
    const auto add = [&](Value name, Value value) {
        if (!name.as<Str>())
            raise(TypeError, "keywords must be strings");
        if (keywords->find(name))
            raise(TypeError, "{} got multiple values for keyword argument '{}'", describeCallee(operands[2]),
                  name.to<Str>()->view());
        keywords->set(name, value);
    };
    if (!operands[3].isNone()) {
        add(operands[3], operands[1]);
    } else if (isMapping(operands[1])) {
        const Value given = operands[1].exactly<Dict>() ? operands[1] : call(&Dict::kType, {operands[1]});
        for (const Dict::Entry& entry : *given.to<Dict>())
            add(entry.key, entry.value);
    } else {
        raise(TypeError, "{} argument after ** must be a mapping, not {}", describeCallee(operands[2]),
              typeName(operands[1]));
    }
    return kNone;
}

Value flattenArguments(Frame*, Operands operands) {
    Vector<Value>& values = operands[2].to<List>()->items;
    const std::array leading{kNone, operands[1]};
    values.replace(0, 0, Values(leading).first(1 + operands[1].isPresent()));
    Tuple* names = Tuple::from(operands[3]);
    for (const Dict::Entry& entry : *operands[3].to<Dict>())
        values.push(entry.value);
    operands[3] = names;
    return operands[0];
}

Value isBase(Frame*, Operands operands) {
    return operands[0].as<Type>() || operands[0].as<Super>();
}

} // namespace gatewalk::vm::intrinsics
