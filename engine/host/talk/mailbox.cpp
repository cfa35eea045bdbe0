#include "host/talk/mailbox.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <thread>

#include <sys/socket.h>
#include <unistd.h>

namespace gatewalk::host {
namespace {

using namespace std::chrono_literals;

constexpr size_t kOurPost = 0;
constexpr size_t kWorkersPost = Mailbox::kCapacity + 64;
constexpr size_t kWeSleep = 2 * kWorkersPost;
constexpr size_t kWorkersSpins = kWeSleep + 4;
constexpr size_t kWorkerSleeps = kWeSleep + 64;
constexpr size_t kMailboxSize = kWeSleep + 128;
constexpr uint32_t kMore = 1U << 27U;
constexpr uint32_t kTurn = 1U << 28U;

constexpr auto kWatchTime = 100us;
/// How often the worker spins before it sleeps, which takes about as long as `kWatchTime`.
constexpr uint32_t kSpins = 2000;
/// Watching in vain costs as much as this many successes save. It is in vain whenever the two share a core.
constexpr int kPriceOfMiss = 10;
constexpr int kFirstCredit = 3 * kPriceOfMiss;
constexpr int kMostCredit = 20 * kPriceOfMiss;
constexpr int kShortestPause = 128;
constexpr int kLongestPause = 4096;

} // namespace

Mailbox::Mailbox() : m_memory(kMailboxSize) {}

std::atomic_ref<uint32_t> Mailbox::word(size_t offset) const {
    return std::atomic_ref(*reinterpret_cast<uint32_t*>(m_memory.data() + offset));
}

bool Mailbox::handOver(int socket, const Descriptor& another) {
    const int ends[] = {m_bell.theirs.get(), m_memory.descriptor.get(), another.get()};
    const bool isSent = jail::sendDescriptors(socket, {ends, another.isOpen() ? 3U : 2U});
    m_bell.theirs.close();
    m_memory.descriptor.close();
    return isSent;
}

void Mailbox::post(std::string_view bytes, bool hasMore) {
    if (!bytes.empty())
        std::memcpy(m_memory.data() + kOurPost + sizeof(uint32_t), bytes.data(), bytes.size());
    word(kOurPost) = (m_turn ^= kTurn) | (hasMore ? kMore : 0) | bytes.size();
    if (word(kWorkerSleeps) != 0)
        send(m_bell.ours.get(), "!", 1, MSG_NOSIGNAL);
}

bool Mailbox::hasPost() const {
    return word(kWorkersPost) != m_lastPost;
}

bool Mailbox::watch() {
    constexpr int kLooksPerReading = 64;
    if (m_credit <= 0) {
        if (++m_credit > 0) {
            m_credit = kFirstCredit;
            word(kWorkersSpins) = kSpins;
        }
        return hasPost();
    }
    for (const auto end = Patience::Clock::now() + kWatchTime; Patience::Clock::now() < end;) {
        for (int look = 0; look < kLooksPerReading; ++look) {
            if (hasPost()) {
                m_credit = std::min(m_credit + 1, kMostCredit);
                m_pause = m_credit == kMostCredit ? 0 : m_pause;
                return true;
            }
        }
    }
    if ((m_credit -= kPriceOfMiss) <= 0) {
        m_pause = std::clamp(2 * m_pause, kShortestPause, kLongestPause);
        m_credit = -m_pause;
        word(kWorkersSpins) = 0;
    }
    return false;
}

Mailbox::Event Mailbox::wait(const Patience& patience, std::array<int, 2> others) {
    if (watch())
        return Event::Posted;
    word(kWeSleep) = 1;
    const Event event = sleep(patience, others);
    word(kWeSleep) = 0;
    return event;
}

Mailbox::Event Mailbox::sleep(const Patience& patience, std::array<int, 2> others) {
    while (!hasPost()) {
        const int milliseconds = patience.milliseconds();
        if (milliseconds == 0)
            return Event::OutOfPatience;
        pollfd awaited[] = {{m_bell.ours.get(), POLLIN, 0}, {others[0], POLLIN, 0}, {others[1], POLLIN, 0}};
        poll(awaited, std::size(awaited), milliseconds);
        if (awaited[1].revents != 0 || awaited[2].revents != 0)
            return Event::OtherInput;
        std::array<char, 64> rings{};
        const ssize_t count = awaited[0].revents != 0 ? read(m_bell.ours.get(), rings.data(), rings.size()) : 1;
        if ((count == 0 || (count < 0 && errno == ECONNRESET)) && !hasPost())
            return Event::Closed;
    }
    return Event::Posted;
}

bool Mailbox::take(std::string& bytes) {
    // The worker can write here at any time, so nothing is looked at before it is copied.
    m_lastPost = word(kWorkersPost);
    bytes.append(m_memory.data() + kWorkersPost + sizeof(uint32_t), std::min<size_t>(m_lastPost % kMore, kCapacity));
    return (m_lastPost & kMore) != 0;
}

} // namespace gatewalk::host
