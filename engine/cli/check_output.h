#pragma once

#include "analysis/diagnostics.h"
#include "syntax/source.h"

#include <memory>

namespace gatewalk::cli {

/// One of the formats in which `check` reports.
class CheckOutput {
public:
    virtual ~CheckOutput() = default;
    virtual void add(const syntax::Source& source, const std::vector<analysis::Diagnostic>& diagnostics) = 0;
    virtual void finish() {}
};

/// `format` is "text", "json", "sarif" or "github".
std::unique_ptr<CheckOutput> makeCheckOutput(std::string_view format);

} // namespace gatewalk::cli
