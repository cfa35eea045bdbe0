#pragma once

// The spans of a trace, taken out of whichever container holds them.

#include "formats/vocabulary.h"

#include <memory>

namespace gatewalk::formats {

struct Span {
    std::string id;
    std::string parentId;
    std::string traceId;
    std::string name;
    /// In seconds, from an origin that is the same throughout the trace.
    double start = 0;
    double end = 0;
    std::optional<std::string> error;
    bool isOfLangSmith = false;
    /// By their dotted names. The values belong to the container.
    std::vector<std::pair<std::string, const Data*>> attributes;

    const Data& operator[](std::string_view attribute) const;
    bool isModelCall() const;
    bool isTool() const;
    /// Of a call of a model.
    ModelUsage usage() const;
    const std::string& kind() const { return (*this)["openinference.span.kind"].text(); }
};

bool isSpan(const Data& node);

/// In order of their start. Empty unless `node` is a list of spans, an OTLP export, or a trace of TRAIL, Langfuse or
/// LangSmith. `storage` keeps what had to be decoded.
std::vector<Span> readSpans(const Data& node, std::vector<std::unique_ptr<Data>>& storage);

} // namespace gatewalk::formats
