#pragma once

#include "host/talk/mailbox.h"
#include "host/talk/tape.h"
#include "host/talk/templates.h"

#include <deque>

namespace gatewalk::host {

/// What a rebuilt worker must repeat of a message: all but the addresses in it.
size_t digestOf(std::string_view message);

/// A CPython in the jail. Everything here throws `Loss`.
class Worker {
public:
    Worker(const policy::Policy& policy, const std::string& imports, bool isReplay, const Patience& patience);
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Sends a message. The worker must be listening, and is not again until `read` has given its next message.
    void post(std::string_view message, const Patience& patience);
    /// The next line that it says, up to its own message. Nothing if patience runs out, which does no harm.
    std::optional<Line> read(const Patience& patience, size_t mostBytes);
    /// While it is listening: sends a line that is no message, and gives the answer if that kind has one.
    std::string tell(LineKind kind, std::string_view body, const Patience& patience, size_t mostBytes = 0);
    /// Asks it to break off the call that it is in.
    void interrupt();

    /// Whether all that this worker has been told is a prefix of `history`, so that it needs only the rest. A history
    /// holds the engine's lines, and the `digestOf` each of a worker's messages.
    bool canCatchUp(const Tape& history) const {
        return history.passes(issued) && (issued == history.end() || history.isWhole());
    }
    void catchUp(const Tape& history, const Patience& patience, size_t mostBytes);

    /// The end of the part of the history that this worker has been told.
    Tape::Mark issued;

private:
    Mailbox::Event await(const Patience& patience, size_t mostBytes, bool takesOutput);
    void awaitOrLose(const Patience& patience, size_t mostBytes);
    void takeOutput();

    std::unique_ptr<Template> m_template;
    Mailbox m_mailbox;
    /// What it has posted, as far as that has arrived.
    std::string m_posted;
    std::deque<Line> m_unread;
    /// It has posted something that needs no answer, and waits to hear that it may go on.
    bool m_isHeld = false;
    bool m_isListening = false;
};

} // namespace gatewalk::host
