#pragma once

#include "runtime/type.h"

namespace gatewalk::runtime {

/// Puts a type in its place in the hierarchy, and keeps what depends on that place up to date.
class TypeLinker {
public:
    /// Notes a native type during static initialisation, when its base may not exist yet.
    static void addNative(Type& type);
    /// Lets native types inherit, once for the process. Returns the highest version that they use.
    static uint32_t linkNativeTypes();

    /// Completes a class that has its `name`, `bases` and `base`.
    static void linkClass(Type* type, Dict* members);

    /// Sets a class's member, or removes it if `value` is absent.
    static void setMember(Type* type, Str* name, Value value);

private:
    static void linkNative(Type& type);
    static void refresh(Type* type, bool slotsToo);
};

} // namespace gatewalk::runtime
