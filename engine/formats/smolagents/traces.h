#pragma once

#include "formats/readers.h"
#include "formats/spans/spans.h"

namespace gatewalk::formats {

bool isStep(const Span& span);
Runs readSmolagentsTrace(std::vector<Span> spans);

} // namespace gatewalk::formats
