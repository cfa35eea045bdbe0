#include "host/callbacks.h"

#include "host/wire.h"
#include "policy/gates.h"
#include "runtime/gates.h"
#include "runtime/objects/descriptors.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"

#include <algorithm>

namespace gatewalk::host {

using namespace runtime;

namespace {

/// Libraries probe for attributes such as `__array_interface__` all the time, so one that the gate would refuse is just
/// not there.
Value readAttribute(Value object, Str* name) {
    if (policy::checkDunder(Runtime::current().policy, name->view(), policy::DunderUse::Read))
        raise(attributeError(object, name));
    return getGatedAttribute(object, name);
}

Value callSpecialMethod(Value object, Str* name, Args args) {
    const auto specials = forwardedSpecials();
    const Value* member = typeOf(object)->findMember(name);
    if (!member || std::ranges::none_of(specials, [name](const Str* known) { return known->equals(name); }))
        raise(attributeError(object, name));
    return call(bind(*member, object, typeOf(object)), args);
}

} // namespace

Value serveCallback(std::string_view operation, Args args) {
    if (operation == "call" && args.count >= 1)
        return call(args[0], args.after(1));
    if (operation == "special" && args.count >= 2)
        return callSpecialMethod(args[0], expectText(args[1]), args.after(2));
    if (operation == "getattr" && args.count == 2)
        return readAttribute(args[0], expectText(args[1]));
    if (operation != "setattr" || args.count != 3)
        malformed();
    passDunderGate(expectText(args[1]), policy::DunderUse::Write);
    setAttribute(args[0], args[1].to<Str>(), args[2]);
    return kNone;
}

} // namespace gatewalk::host
