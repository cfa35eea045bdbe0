#pragma once

// The engine and the worker take turns to post bytes in shared memory. Each watches for the other's post for a moment,
// which takes no system call, and then sleeps until a socket rings. resources/worker/mailbox.py is the other side.
//
//     the engine's post, and its bytes | the worker's post, and its bytes | whether each sleeps, and how long to watch
//
// A post is a word: the size, whether more parts follow, and a bit that changes each time.

#include "host/talk/loss.h"
#include "jail/sharing.h"

#include <poll.h>

namespace gatewalk::host {

class Mailbox {
public:
    static constexpr size_t kCapacity = size_t{1} << 18U;

    /// Throws `jail::StartError`.
    Mailbox();

    /// Sends the worker's ends through `socket`, and `another` descriptor if that is open.
    bool handOver(int socket, const Descriptor& another);
    /// A worker that waits for a post then exits.
    void close() { m_bell.ours.close(); }

    /// At most `kCapacity` bytes.
    void post(std::string_view bytes, bool hasMore);

    enum class Event : uint8_t { Posted, OtherInput, OutOfPatience, Closed };
    /// Also wakes for one of two `others`, which may be -1.
    Event wait(const Patience& patience, std::array<int, 2> others = {-1, -1});
    /// Appends what was posted. True if more parts follow.
    bool take(std::string& bytes);

private:
    std::atomic_ref<uint32_t> word(size_t offset) const;
    bool hasPost() const;
    bool watch();
    Event sleep(const Patience& patience, std::array<int, 2> others);

    jail::SharedMemory m_memory;
    jail::SocketPair m_bell;
    uint32_t m_turn = 0;
    uint32_t m_lastPost = 0;
    /// Above 0 while spinning usually catches the worker's post. Otherwise it counts up the waits until spinning is
    /// tried again.
    int m_credit = 0;
    int m_pause = 0;
};

} // namespace gatewalk::host
