#pragma once

#include "runtime/evaluator.h"

#include <memory>

namespace gatewalk::smolagents {

/// The `smolagents` profile: runs code as that library's LocalPythonExecutor 1.26 does, faults included.
std::unique_ptr<runtime::Evaluator> makeEvaluator();

} // namespace gatewalk::smolagents
