#pragma once

// The chat formats differ in spelling more than in meaning, so all are first read as these messages.

#include "formats/readers.h"

namespace gatewalk::formats {

using Role = Utterance::Role;

/// The id of a call in a text that no result belongs to.
constexpr std::string_view kUnanswered = "unanswered";

struct Message {
    struct Call {
        /// What the format itself says of the call. Otherwise its tool's name and its arguments have to tell.
        enum class Kind : uint8_t { Unknown, Python, Shell };

        std::string id;
        std::string name;
        /// Just the code or the command, unless the kind is unknown.
        Data arguments;
        /// The call whose code made this one.
        std::string callerId;
        Kind kind = Kind::Unknown;
        /// Null if the format does not say.
        Executor (*executor)() = nullptr;
        /// The marks that the reply's text has around it, if that is where it stands.
        std::string open;
        std::string close;
        /// See `Step::lacks`.
        std::string lacks;
    };

    Role role = Role::User;
    MappedText content;
    std::vector<Call> calls;
    /// Of a tool's message: the call that it answers, and whether that failed.
    std::string callId;
    bool failed = false;
    /// The provider encrypted what the tool returned.
    bool isSealed = false;
    /// The name of the format that this message's spelling gave away, if it did.
    std::string_view dialect;
    /// As the file spells it.
    std::string roleName;
    std::string speaker;
    /// The same in all parts of a reply that the file has in parts.
    std::string replyId;
    ModelUsage usage;
    std::optional<double> time;
    /// It is the rest of a text after a result within it.
    bool isSequel = false;

    std::string_view text() const { return content.text(); }
};

bool isMessage(const Data& node);
/// The messages in a list, or those that make up a single reply. Empty for any other node.
std::vector<Message> readMessages(const Data& node);
/// Adds those that `node` spells, if any.
void addMessages(const Data& node, std::vector<Message>& messages);
/// For a name that may be an agent's own, the role that it suggests.
Role roleOfSpeaker(std::string_view name);

/// A string, or the text parts in a list.
MappedText contentOf(const Data& content);
std::string_view firstUserText(Messages messages);

Data stringData(MappedText text);
Message::Call pythonCall(MappedText code, Executor (*executor)() = nullptr);
Message::Call shellCall(MappedText command);
Message resultMessage(MappedText content, std::string callId = {});

} // namespace gatewalk::formats
