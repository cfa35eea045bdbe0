#include "modules/support.h"

namespace gatewalk::modules {

void addTypes(Module* module, std::initializer_list<Type*> types) {
    for (Type* type : types)
        module->set(Str::make(type->name), type);
}

void appendReprs(StrBuilder& out, Values values) {
    for (const Value& value : values)
        out << (&value == values.data() ? "" : ", ") << repr(value);
}

void appendKeywordReprs(StrBuilder& out, const Dict* keywords) {
    for (const Dict::Entry entry : *keywords)
        out << ", " << toStr(entry.key) << '=' << repr(entry.value);
}

void raiseFrom(Str* module, Str* name, std::initializer_list<Value> arguments) {
    const Value type = importFrom(module, name);
    auto* error = call(type, arguments).as<Error>();
    if (!error)
        raise(TypeError, "exceptions must derive from BaseException");
    raise(error);
}

} // namespace gatewalk::modules
