#pragma once

#include "base/json.h"
#include "guards/batches.h"
#include "policy/policy.h"

#include <atomic>
#include <functional>

namespace gatewalk::tools {

struct Result {
    std::string text;
    bool isError = false;
    /// The class of the exception by which code meets the error.
    std::string errorType = "RuntimeError";
    /// The error is this refusal by a guard.
    std::optional<policy::Block> refusal;
    /// The text is JSON, and code gets what it stands for.
    bool isData = false;

    static Result error(std::string text, std::string type = "RuntimeError") {
        return {std::move(text), true, std::move(type)};
    }
    static Result refused(const policy::Block& block) { return {block.message, true, "PermissionError", block}; }
};

/// Whom a result is for. Code gets all of it or an error; only a model is shown cuts and placeholders.
enum class Reader : uint8_t { Code, Model };

/// A built-in tool fails beyond this.
constexpr size_t kMostResultMebibytes = 100;
constexpr size_t kMostResultBytes = kMostResultMebibytes << 20U;

struct Call {
    const std::string& tool;
    /// Cast and valid.
    const Json& arguments;
    /// Another thread may set it. May be null.
    const std::atomic<bool>* cancelled = nullptr;
    Reader reader = Reader::Code;

    bool isCancelled() const { return cancelled && *cancelled; }
    /// How much to give: what the argument `name` asks for, or else all to code and `shown` to a model.
    size_t extent(const char* name, size_t shown) const;
};

struct LiveTool {
    policy::ToolDeclaration definition;
    guards::ToolConcurrency flags;
    /// Applies the tool's own guards and does its work. What it throws becomes an error result.
    std::function<Result(const Call&)> execute;
    /// "built-in", or the plugin's name.
    std::string source;
    /// A result that is long for a model is not moved to a file.
    bool limitsItself = false;
};

/// Watches the calls of every tool. Any part may be missing. No two run at once.
struct Hook {
    /// Returns a reason to deny the call, or nothing to approve it.
    std::function<std::optional<std::string>(const Call&)> before;
    /// Sees every result, errors and denials included, before its size is limited.
    std::function<void(const Call&, const Result&)> after;
    /// Throws if something that `after` saw could not be kept.
    std::function<void()> flush;
};

using Warn = std::function<void(const std::string& message)>;

} // namespace gatewalk::tools
