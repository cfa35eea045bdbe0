#include "modules/native_modules.h"
#include "modules/support.h"

namespace gatewalk::modules {
namespace {

enum class Side { Left, Right };

constexpr std::string_view kSignature = "a, x, lo=0, hi=None, *, key=None";
enum Parameter : size_t { kItems, kTarget, kLow, kHigh, kKey };

Value keyOf(Args args, Value item) {
    return args[kKey].isGiven() ? call(args[kKey], {item}) : item;
}

int64_t search(Args args, Value target, Side side) {
    int64_t low = toInt64(args[kLow].orElse(0));
    int64_t high = args[kHigh].isGiven() ? toInt64(args[kHigh]) : -1;
    if (low < 0)
        raise(ValueError, "lo must be non-negative");
    if (high == -1)
        high = static_cast<int64_t>(length(args[kItems]));
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        const Value item = keyOf(args, getItem(args[kItems], middle));
        if (side == Side::Left ? less(item, target) : !less(target, item))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

template <Side Which>
Value bisect(Args args) {
    return search(args, args[kTarget], Which);
}

template <Side Which>
Value insort(Args args) {
    callMethod(args[kItems], "insert"_s, {search(args, keyOf(args, args[kTarget]), Which), args[kTarget]});
    return kNone;
}

constinit NativeFunction functions[] = {
    function("bisect_left", kSignature, bisect<Side::Left>),
    function("bisect_right", kSignature, bisect<Side::Right>),
    function("insort_left", kSignature, insort<Side::Left>),
    function("insort_right", kSignature, insort<Side::Right>),
};

void populate(Module* module) {
    module->set("bisect"_s, findIn(functions, "bisect_right"));
    module->set("insort"_s, findIn(functions, "insort_right"));
}

} // namespace

ModuleDefinition bisectModule() {
    return {"bisect", inModule("_bisect", functions), populate};
}

} // namespace gatewalk::modules
