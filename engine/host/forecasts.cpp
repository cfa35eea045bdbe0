#include "host/forecasts.h"

#include "host/bridge.h"
#include "host/wire.h"
#include "runtime/containers/dict.h"
#include "runtime/iteration.h"
#include "runtime/module.h"

namespace gatewalk::host {

using namespace runtime;

namespace {

struct Forecast : Object {
    Str* method;
    Dict* results;
};

/// Only exact ints and strings are keys: `True` and `1.0` would be found under 1, and other classes can run code when
/// they are compared.
bool isForecastKey(Value argument) {
    return argument.isInt() || argument.exactly<Str>();
}

Type ColumnIteratorType{cursorType("iterator")};

Value nextInColumn(Value column, size_t& position) {
    Bridge& bridge = Bridge::current();
    const Value arguments[] = {column, position};
    Value item = bridge.foreseen(column, "peek"_s, position);
    if (item.isAbsent())
        item = absentIfRaises([&] { return bridge.ask("peek"_s, Values(arguments)); }, IndexError);
    ++position;
    return item;
}

} // namespace

void setForecast(uint32_t handle, Str* method, Values pairs) {
    Dict* results = Dict::make();
    for (; pairs.size() >= 2; pairs = pairs.subspan(2)) {
        if (!isForecastKey(pairs[0]))
            malformed();
        results->set(pairs[0], pairs[1]);
    }
    Forecast* forecast = allocate(Forecast{{&ObjectType}, method, results});
    if (!moduleState("forecasts"_s).isGiven())
        moduleState("forecasts"_s) = Dict::make();
    moduleState("forecasts"_s).to<Dict>()->set(handle, forecast);
}

void clearForecasts() {
    moduleState("forecasts"_s) = kNone;
}

Value findForecast(uint32_t handle, Str* method, Value argument) {
    const Value all = isForecastKey(argument) ? moduleState("forecasts"_s) : kNone;
    const Value found = all.isGiven() ? all.to<Dict>()->get(handle) : kAbsent;
    const Forecast* forecast = found.isPresent() ? found.to<Forecast>() : nullptr;
    return forecast && forecast->method->equals(method) ? forecast->results->get(argument) : kAbsent;
}

Value iterateByPeeking(Value column) {
    return Cursor::make(ColumnIteratorType, column, nextInColumn);
}

} // namespace gatewalk::host
