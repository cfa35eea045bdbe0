#include "modules/collections/collections.h"

// Every dict keeps its order, so this type adds only the methods that act on that order, and those that, unlike
// a dict's, go through a subclass's `__setitem__`.

namespace gatewalk::modules::collections {
namespace {

Str* reprOrdered(Value self) {
    const ReprGuard guard(self);
    if (guard.isCycle())
        return "..."_s;
    StrBuilder out;
    out << typeOf(self)->name << '(' << (self.to<Dict>()->size() == 0 ? ""_s : repr(self.to<Dict>()->copy()));
    return (out << ')').build();
}

Value compareOrdered(CompareOp op, Value self, Value other) {
    const Value unordered = Dict::kType.slots.compare(op, self, other);
    if (!unordered.is(op == CompareOp::Equal) || !hasType(other, OrderedDictType))
        return unordered;
    return compare(op, List::make(collect(self)), List::make(collect(other)));
}

Value update(Args args) {
    if (args.count > 2)
        raise(TypeError, "expected at most 1 argument, got {}", args.count - 1);
    Dict* entries = Dict::make();
    if (args[1].isPresent())
        entries->update(args[1]);
    entries->update(keywordsOf(args));
    for (const Dict::Entry& entry : *entries)
        setItem(args[0], entry.key, entry.value);
    return kNone;
}

Value operate(BinaryOp op, Value left, Value right) {
    if (op != BinaryOp::Or || !left.as<Dict>() || !right.as<Dict>())
        return kNotImplemented;
    const Value merged = call(typeOf(hasType(left, OrderedDictType) ? left : right), {left});
    callMethod(merged, "update"_s, {right});
    return merged;
}

Value operateInPlace(BinaryOp op, Value self, Value other) {
    if (op != BinaryOp::Or)
        return kNotImplemented;
    update(Values(std::array{self, other}));
    return self;
}

Value setDefault(Args args) {
    if (contains(args[0], args[1]))
        return getItem(args[0], args[1]);
    setItem(args[0], args[1], args[2].orElse(kNone));
    return args[2].orElse(kNone);
}

Value moveToEnd(Args args) {
    Dict* dict = args.self<Dict>();
    const bool last = isSet(args[2], true);
    const Dict::Entry moved = dict->removeEntry(args[1]);
    if (moved.key.isAbsent())
        return failure(keyError(args[1], dict));
    if (last) {
        dict->set(moved.key, moved.value);
        return kNone;
    }
    // A dict grows only at its end.
    Dict* rest = dict->copy();
    dict->clear();
    dict->set(moved.key, moved.value);
    dict->update(rest);
    return kNone;
}

Value popItem(Args args) {
    Dict* dict = args.self<Dict>();
    const bool last = isSet(args[1], true);
    if (dict->size() == 0)
        raise(KeyError, "dictionary is empty");
    const Dict::Entry entry = last ? dict->removeLast() : dict->removeFirst();
    return Tuple::of({entry.key, entry.value});
}

constinit NativeFunction members[] = {
    initializer("*args, **kwargs", update),
    method("update", "*args, **kwargs", update),
    method("copy", "", [](Args args) { return call(typeOf(args[0]), {args[0]}); }),
    method("move_to_end", "key, last=True", moveToEnd),
    method("popitem", "last=True", popItem),
    method("setdefault", "key, default=None", setDefault),
};

} // namespace

Type OrderedDictType{{
    .name = "collections.OrderedDict",
    .base = &Dict::kType,
    .slots = {.repr = reprOrdered,
              .hash = unhashable,
              .compare = compareOrdered,
              .binary = operate,
              .inPlace = operateInPlace},
    .operators = operatorSet({BinaryOp::Or}),
    .inPlaceOperators = operatorSet({BinaryOp::Or}),
    .members = members,
    .hasAttributes = true,
    .isGeneric = true,
    .isWordedAsOrdered = true,
}};

} // namespace gatewalk::modules::collections
