#pragma once

// Which parts of a step's result moved when it was run with other inputs.

#include "replay/comparison.h"

namespace gatewalk::replay {

/// The parts of `base` that are different in `trial`.
Leeway movementBetween(const interpreter::StepResult& base, const interpreter::StepResult& trial);
/// From the first part that moved to the last.
Leeway spanned(Leeway moved);
/// From the start of the first line that moved to the end of the last: for when there were too few trials to trust a
/// part that stayed the same.
Leeway widened(const Leeway& moved, const interpreter::StepResult& base);

bool hasSameWords(std::string_view left, std::string_view right);
/// Whether each name that has the same number after it in `base` and in all `trials` has that in `recorded` too. A
/// set's order can move its items, but cannot give one item another's number.
bool keepsNumbersWithNames(std::string_view recorded, std::string_view base, const std::vector<std::string>& trials);

} // namespace gatewalk::replay
