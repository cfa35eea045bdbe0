#include "host/transfer.h"

#include "base/strings.h"
#include "host/bridge.h"
#include "host/containers.h"
#include "runtime/containers/set.h"
#include "runtime/containers/tuple.h"
#include "runtime/literals.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"

namespace gatewalk::host {

using namespace runtime;

Value parseValue(std::string_view text) {
    if (!strings::consume(text, kPicklePrefix))
        return parseLiteral(text);
    const Value pickle = Str::make(text);
    return Bridge::current().ask("unpickle"_s, Arguments(&pickle, 1));
}

Value withoutHandles(Value value) {
    if (!Bridge::current().hasHandles() || Runtime::current().isAside)
        return value;
    if (isForeign(value))
        return Bridge::current().ask("export"_s, Arguments(&value, 1));
    Tuple* tuple = value.exactly<Tuple>();
    const ReprGuard cycle(value);
    if (cycle.isCycle() || !(tuple || value.exactly<List>() || value.exactly<Dict>() || value.exactly<Set>()))
        return value;
    const RecursionGuard guard;
    const Vector<Value> items = contentsOf(value);
    countWork(items.size());
    for (size_t i = 0; i < items.size(); ++i) {
        const Value plain = withoutHandles(items[i]);
        const bool isKey = value.exactly<Set>() || (value.exactly<Dict>() && i % 2 == 0);
        items[i] = isKey && plain.exactly<Dict>() ? toStr(items[i]) : plain;
    }
    if (tuple)
        return Tuple::make(items.span());
    const Value copy = makeContainer(containerTag(value)->view(), kNone);
    fill(copy, items.span());
    return copy;
}

} // namespace gatewalk::host
