#pragma once

#include "analysis/diagnostics.h"
#include "cli/json_output.h"

#include <memory>

namespace gatewalk::cli {

/// One of the formats in which `check` reports.
class CheckOutput {
public:
    virtual ~CheckOutput() = default;
    virtual void add(const syntax::Source& source, const std::vector<analysis::Diagnostic>& diagnostics) = 0;
    virtual void finish() {}
};

Json toJson(const analysis::Diagnostic& diagnostic, const syntax::Source& source);

/// `format` is "text", "json", "sarif" or "github".
std::unique_ptr<CheckOutput> makeCheckOutput(std::string_view format);

} // namespace gatewalk::cli
