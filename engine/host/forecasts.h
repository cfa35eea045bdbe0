#pragma once

// A *forecast* answers requests that the worker expects next, where answering them has no effect. When `iterrows` hands
// out a row, for example, the row's cells come with it, so that `row["price"]` needs no message. The note is:
//
//     ["forecast", the number of a handle, a method's name, arguments and their results in turn]
//
// Forecasts are made for the cells of a row or a column, and for a pure function of the integers that a loop is
// counting through. Any request could change the answers, so the engine drops all forecasts when it sends its next
// message, unless that is a "peek", which only reads a column. resources/worker/forecasts.py is the other side.

#include "host/objects.h"

namespace gatewalk::host {

/// `pairs` are decoded.
void setForecast(uint32_t handle, runtime::Str* method, runtime::Values pairs);
void clearForecasts();
/// Absent if the worker has to be asked.
Value findForecast(uint32_t handle, runtime::Str* method, Value argument);

/// An iterator that asks for the items of the worker's `Column` by their positions.
Value iterateByPeeking(Value column);

} // namespace gatewalk::host
