#include "runtime/errors.h"

#include "runtime/containers/tuple.h"
#include "runtime/module.h"
#include "runtime/runtime.h"

namespace gatewalk::runtime {
namespace {

void setContext(Error* error, Error* handling) {
    if (!handling || handling == error)
        return;
    // Code can tie contexts into a loop, which the slower cursor detects.
    Error* slow = handling;
    bool moveSlow = false;
    for (Error* link = handling; link->context; moveSlow = !moveSlow) {
        if (link->context == error) {
            link->context = nullptr;
            break;
        }
        link = link->context;
        if (link == slow)
            break;
        slow = moveSlow ? slow->context : slow;
    }
    error->context = handling;
}

} // namespace

Error* Error::make(Type& type, Values arguments) {
    auto* error = runtime::make<Error>(&type);
    error->arguments = Tuple::make(arguments);
    return error;
}

Error* Error::make(Type& type, std::string_view message) {
    const Value text = Str::make(message);
    return make(type, Values(&text, 1));
}

Value failure(Error* error) {
    Runtime::Roots& roots = *Runtime::current().roots;
    setContext(error, roots.handling);
    roots.raised = error;
    return kAbsent;
}

void raiseFailure() {
    throw Raised{Runtime::current().roots->raised};
}

void raise(Error* error) {
    std::ignore = failure(error);
    throw Raised{error};
}

Error* formatError(Type& type, fmt::string_view format, fmt::format_args arguments) {
    return Error::make(type, fmt::vformat(format, arguments));
}

Error* keyError(Value key, Value mapping) {
    Error* error = Error::make(KeyError, Values(&key, 1));
    error->missing = key;
    error->searched = mapping;
    return error;
}

Error* attributeError(Value object, Str* name) {
    std::string owner;
    if (const Type* type = object.as<Type>())
        owner = fmt::format("type object '{}'", type->messageName());
    else if (const Module* module = object.as<Module>())
        owner = fmt::format("module '{}'", module->name->view());
    else
        owner = fmt::format("'{}' object", typeName(object));
    Error* error = Error::make(AttributeError, fmt::format("{} has no attribute '{}'", owner, name->view()));
    error->missing = name;
    error->searched = object;
    return error;
}

void lacks(std::string_view what) {
    Runtime::current().stop(Stop::Reason::Unsupported, std::string(what));
}

} // namespace gatewalk::runtime
