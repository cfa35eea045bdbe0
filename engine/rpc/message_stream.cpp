#include "rpc/message_stream.h"

#include "base/strings.h"

#include <algorithm>
#include <charconv>

#include <poll.h>
#include <unistd.h>

namespace gatewalk::rpc {
namespace {

constexpr std::string_view kHeaderEnd = "\r\n\r\n";
constexpr size_t kMaxMessageBytes = size_t{512} << 20U;

/// The header may start with the rest of a frame whose length was wrong.
std::optional<size_t> contentLength(std::string header) {
    std::transform(header.begin(), header.end(), header.begin(), [](unsigned char c) { return std::tolower(c); });
    const std::string_view digits = strings::trimStart(strings::afterLast(header, "content-length:").value_or(""));
    size_t length = 0;
    const bool isNumber = std::from_chars(digits.begin(), digits.end(), length).ec == std::errc{};
    return isNumber && length <= kMaxMessageBytes ? std::optional(length) : std::nullopt;
}

} // namespace

std::deque<std::string> MessageStream::receive(bool wait) {
    std::deque<std::string> messages;
    while (fill(wait && messages.empty())) {
        while (takeFrame(messages)) {
        }
    }
    return messages;
}

bool MessageStream::fill(bool wait) {
    pollfd request{m_input, POLLIN, 0};
    int ready = 0;
    do {
        ready = poll(&request, 1, wait ? -1 : 0);
    } while (ready < 0 && errno == EINTR);
    char chunk[65536];
    const ssize_t count = ready > 0 ? read(m_input, chunk, sizeof chunk) : 0;
    m_buffer.append(chunk, std::max<ssize_t>(count, 0));
    return count > 0;
}

bool MessageStream::takeFrame(std::deque<std::string>& messages) {
    const size_t headerSize = m_buffer.find(kHeaderEnd);
    if (headerSize == std::string::npos)
        return false;
    const size_t begin = headerSize + kHeaderEnd.size();
    const size_t length = contentLength(m_buffer.substr(0, headerSize)).value_or(0);
    if (m_buffer.size() < begin + length)
        return false;
    messages.push_back(m_buffer.substr(begin, length));
    m_buffer.erase(0, begin + length);
    return true;
}

void MessageStream::send(std::string_view message) {
    const std::string frame = "Content-Length: " + std::to_string(message.size()).append(kHeaderEnd).append(message);
    const std::lock_guard lock(m_sending);
    for (std::string_view rest = frame; !rest.empty();) {
        const ssize_t count = write(m_output, rest.data(), rest.size());
        if (count < 0 && errno != EINTR)
            return;
        rest.remove_prefix(std::max<ssize_t>(count, 0));
    }
}

} // namespace gatewalk::rpc
