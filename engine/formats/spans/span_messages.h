#pragma once

// The messages of a model's span, by the conventions of OpenInference, of OpenTelemetry's GenAI or of OpenLLMetry, or
// else from its plain input and output.

#include "formats/spans/spans.h"
#include "formats/spellings/message.h"

namespace gatewalk::formats {

std::vector<Message> promptOf(const Span& span);
std::vector<Message> replyOf(const Span& span);
/// The first two messages that it was sent: the system prompt and the task.
std::string openingOfPrompt(const Span& span);

} // namespace gatewalk::formats
