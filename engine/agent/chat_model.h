#pragma once

// A model behind OpenAI's chat completions, which most servers speak.

#include "transcript/model.h"

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace gatewalk::agent {

struct ModelEndpoint {
    /// With or without its `/chat/completions`.
    std::string url;
    /// Each of these is left out of the request if it is empty or 0.
    std::string model;
    std::string apiKey;
    int maxTokens = 0;
    std::optional<double> temperature;
    /// Further attempts after a 429, a 5xx or a broken connection.
    int retries = 5;
    /// Another thread, or a signal handler, may set it to end the run. May be null.
    const std::atomic<bool>* cancelled = nullptr;

    bool hasAnswered = false;

    bool isCancelled() const { return cancelled && *cancelled; }
};

using transcript::Utterance;

struct ModelReply {
    enum class End : uint8_t {
        Finished,
        OutOfTokens,
        /// By a content filter, an error or whatever else.
        Stopped,
    };

    std::string text;
    End end = End::Finished;
    std::vector<Utterance::Call> calls;
    transcript::ModelUsage usage;
};

/// The message names the endpoint and the cause, and never the key.
class ModelError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The conversation is longer than the model can take.
class ContextOverflow : public ModelError {
public:
    using ModelError::ModelError;
};

/// `ModelEndpoint::cancelled` was set.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("the run was cancelled") {}
};

/// `onRetry` gets a sentence before each wait. Throws `ModelError` or `Cancelled`.
ModelReply askModel(const ModelEndpoint& endpoint, const std::vector<Utterance>& conversation,
                    const std::vector<transcript::ToolDefinition>& tools,
                    const std::function<void(const std::string&)>& onRetry);

} // namespace gatewalk::agent
