#pragma once

// How a model gives its code, and how it is told what came of it: Gatewalk's own way, or that of a log.

#include "agent/reply_code.h"
#include "interpreter/step_result.h"

namespace gatewalk::agent {

using transcript::ReplyFormat;

/// One step that a reply asks for.
struct Action {
    std::string code;
    /// Of the call that held the code, if one did.
    std::string callId;
};

struct Intent {
    /// The reply as the conversation keeps it.
    Utterance reply;
    std::vector<Action> actions;
    /// Without actions: whether the words are the answer, and otherwise what was wrong.
    bool isAnswer = false;
    NoCode reason = NoCode::NoneFound;
};

class Dialect {
public:
    Dialect() = default;
    /// Gatewalk's own, if the log does not show one in which the model gives Python itself.
    explicit Dialect(const transcript::Run& run);

    bool isOwn() const { return m_format.kind == ReplyFormat::Kind::Unknown; }
    const ReplyFormat& format() const { return m_format; }
    /// What to offer through the model's interface for tools.
    const std::vector<transcript::ToolDefinition>& tools() const { return m_tools; }

    Intent read(const ModelReply& reply) const;
    /// Makes `reply` give `code`, in place of `old` if it gave any.
    void replaceCode(Utterance& reply, std::string_view old, const std::string& code) const;

    std::string tell(const interpreter::StepResult& result) const;
    std::string askForCode(NoCode reason) const;
    /// How to reply, for a log that lacks its system prompt.
    std::string instructions() const;

private:
    std::string codeOf(const Utterance::Call& call) const;

    ReplyFormat m_format;
    std::vector<transcript::ToolDefinition> m_tools;
    bool m_isSmolagents = false;
    bool m_echoes = false;
};

} // namespace gatewalk::agent
