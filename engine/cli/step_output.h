#pragma once

// A step's result as JSON and for people, as `run` and `replay` both give it.

#include "cli/json_output.h"
#include "cli/terminal.h"
#include "interpreter/interpreter.h"

namespace gatewalk::cli {

Json toJson(const interpreter::StepError& error);
Json toJson(const std::vector<interpreter::LocatedBlock>& blocks);
Json toJson(const std::vector<interpreter::LocatedQuirk>& quirks);
Json toJson(const interpreter::StepResult& result);
Json toJson(const std::vector<interpreter::VariablePreview>& variables);

/// What it printed, its value and `variables`, on standard output.
void printResult(const Terminal& terminal, const interpreter::StepResult& result,
                 const std::vector<interpreter::VariablePreview>& variables);
/// Its quirks, its blocks and its error, each with the source line.
void reportProblems(const Terminal& terminal, const interpreter::StepResult& result);

} // namespace gatewalk::cli
