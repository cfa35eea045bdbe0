// `isinstance` and `issubclass`.

#include "runtime/budget.h"
#include "runtime/containers/tuple.h"
#include "runtime/errors.h"
#include "runtime/foreign.h"
#include "runtime/objects/aliases.h"
#include "runtime/operations.h"

#include <algorithm>

namespace gatewalk::runtime {
namespace {

/// Whether `test` holds for one of `classes`, or nothing if that is a single class.
template <class Test>
std::optional<bool> testEach(Value classes, Test test) {
    Tuple* options = classes.as<UnionAlias>() ? classes.to<UnionAlias>()->arguments : classes.as<Tuple>();
    if (!options)
        return std::nullopt;
    const RecursionGuard guard(" in __instancecheck__");
    countWork(options->size());
    return std::ranges::any_of(options->items(), test);
}

} // namespace

bool isInstance(Value value, Value classes) {
    if (classes.is(typeOf(value)))
        return true;
    if (const Type* type = classes.exactly<Type>())
        return typeOf(value)->isSubtypeOf(type) || (isForeign(value) && foreign().isInstance(value, classes));
    if (const auto result = testEach(classes, [value](Value option) { return isInstance(value, option); }))
        return *result;
    // The worker knows which abstract classes its own are registered with.
    if (isForeign(value) && foreign().isInstance(value, classes))
        return true;
    const Value verdict = callSpecial(classes, "__instancecheck__"_s, {value});
    if (verdict.isAbsent())
        raise(TypeError, "isinstance() arg 2 must be a type, a tuple of types, or a union");
    return isTrue(verdict);
}

bool isSubclass(Value type, Value classes) {
    if (const auto result = testEach(classes, [type](Value option) { return isSubclass(type, option); }))
        return *result;
    const Value verdict = callSpecial(classes, "__subclasscheck__"_s, {type});
    if (verdict.isPresent())
        return isTrue(verdict);
    if (!type.as<Type>())
        raise(TypeError, "issubclass() arg 1 must be a class");
    raise(TypeError, "issubclass() arg 2 must be a class, a tuple of classes, or a union");
}

} // namespace gatewalk::runtime
