#include "modules/native_modules.h"
#include "modules/support.h"

namespace gatewalk::modules {
namespace {

enum class Side { Left, Right };

Value keyOf(Args args, Value item) {
    return args[4].isGiven() ? call(args[4], {item}) : item;
}

int64_t search(Args args, Value target, Side side) {
    int64_t low = toInt64(args[2].orElse(0));
    int64_t high = args[3].isGiven() ? toInt64(args[3]) : -1;
    if (low < 0)
        raise(ValueError, "lo must be non-negative");
    if (high == -1)
        high = static_cast<int64_t>(length(args[0]));
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        const Value item = keyOf(args, getItem(args[0], middle));
        if (side == Side::Left ? less(item, target) : !less(target, item))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

template <Side Which>
Value bisect(Args args) {
    return search(args, args[1], Which);
}

template <Side Which>
Value insort(Args args) {
    callMethod(args[0], "insert"_s, {search(args, keyOf(args, args[1]), Which), args[1]});
    return kNone;
}

constexpr std::string_view kSignature = "a, x, lo=0, hi=None, *, key=None";

constinit NativeFunction functions[] = {
    function("bisect_left", kSignature, bisect<Side::Left>),
    function("bisect_right", kSignature, bisect<Side::Right>),
    function("insort_left", kSignature, insort<Side::Left>),
    function("insort_right", kSignature, insort<Side::Right>),
};

void populate(Module* module) {
    module->set("bisect"_s, &functions[1]);
    module->set("insort"_s, &functions[3]);
}

} // namespace

ModuleDefinition bisectModule() {
    return {"bisect", inModule("_bisect", functions), populate};
}

} // namespace gatewalk::modules
