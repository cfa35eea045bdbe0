#pragma once

#include "modules/support.h"

namespace gatewalk::modules::itertools {

/// The type of a struct with a `next()`.
template <class T>
TypeSpec iteratorType(std::string_view name, NativeTable members) {
    return {.name = name, .slots = {.next = nextOf<T>}, .members = members};
}

/// In a constructor: an instance of the requested type, with these fields.
template <class T, class... Fields>
T* construct(Args args, Fields... fields) {
    T* iterator = make<T>(args.self<Type>());
    *iterator = T{{iterator->type}, fields...};
    return iterator;
}

void addCombinatoricTypes(Module* module);
void addGroupingTypes(Module* module);
Value tee(Args args);

} // namespace gatewalk::modules::itertools
