#pragma once

#include "runtime/type.h"

namespace gatewalk::runtime {

struct Tuple : Object {
    static Type kType;

    /// The caller fills every item before Python code can see the tuple.
    static Tuple* makeUnfilled(size_t size, Type* type = &kType) {
        auto* tuple = runtime::make<Tuple>(type, sizeProduct(size, sizeof(Value)));
        tuple->m_size = size;
        return tuple;
    }
    static Tuple* make(Values items, Type* type = &kType);
    static Tuple* of(std::initializer_list<Value> items) { return make({items.begin(), items.size()}); }
    /// `tuple(iterable)`.
    static Tuple* from(Value iterable);

    size_t size() const { return m_size; }
    std::span<Value> items() { return {reinterpret_cast<Value*>(this + 1), m_size}; }
    Value& at(size_t index) { return items()[index]; }

private:
    size_t m_size = 0;
};

} // namespace gatewalk::runtime
