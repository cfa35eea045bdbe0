#pragma once

#include "agent/chat_model.h"

namespace gatewalk::agent {

/// Why nothing of a reply is run.
enum class NoCode : uint8_t { NoneFound, ReplyCut, SeveralBlocks };

struct ReplyCode {
    /// The reply without the model's private thinking, and without any observation that it made up after its code.
    std::string reply;
    std::optional<std::string> code;
    /// Holds if there is no code.
    NoCode reason = NoCode::NoneFound;
};

/// The code that the model meant to run, by the rules in docs/agent.md. In doubt there is none.
ReplyCode findCode(const ModelReply& reply);

} // namespace gatewalk::agent
