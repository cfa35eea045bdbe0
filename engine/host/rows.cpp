#include "host/rows.h"

#include "host/bridge.h"
#include "host/wire.h"
#include "runtime/foreign.h"

namespace gatewalk::host {

using namespace runtime;

Value makeRow(Value whole, Tuple* indices) {
    auto* row = make<Row>(typeOf(whole));
    row->plain = row->handle = kAbsent;
    row->whole = whole;
    row->indices = indices;
    attributesOf(row).serial = kForeignSerial;
    return row;
}

Row* asRow(Value value) {
    const Unnumbered* found = asUnnumbered(value);
    return found && found->plain.isAbsent() ? static_cast<Row*>(value.asObject()) : nullptr;
}

Value handleOf(Row& row, ObjectTable& objects) {
    if (row.handle.isAbsent()) {
        const Value arguments[] = {row.whole, row.indices};
        const Value made = Bridge::current().ask("getitem"_s, Values(arguments));
        if (!isForeign(made) || asUnnumbered(made))
            malformed();
        objects.substitute(made, &row);
        row.handle = made;
    }
    return row.handle;
}

} // namespace gatewalk::host
