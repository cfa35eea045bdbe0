#pragma once

#include "formats/vocabulary.h"

namespace gatewalk::formats {

/// Gives `run` the tools and the imports that a prompt lists, unless it has them already.
void readSystemPrompt(std::string_view prompt, Run& run);
/// Takes the imports from a refusal's message, for a run whose prompt is missing or does not list them.
void readImportsFromErrors(Run& run);
/// Function definitions as they are sent to a model.
void readFunctionDefinitions(const Data& tools, Run& run);

} // namespace gatewalk::formats
