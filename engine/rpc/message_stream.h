#pragma once

#include <deque>
#include <mutex>
#include <string>

namespace gatewalk::rpc {

/// Messages framed by a `Content-Length` header, as LSP and DAP send them, on a pair of file descriptors.
class MessageStream {
public:
    MessageStream(int input, int output) : m_input(input), m_output(output) {}

    /// The messages that have arrived. With `wait`, it returns none only at the end of the input. A frame whose
    /// header is malformed gives an empty message, and reading goes on at the next header.
    std::deque<std::string> receive(bool wait);
    /// Any thread may send.
    void send(std::string_view message);

private:
    bool fill(bool wait);
    bool takeFrame(std::deque<std::string>& messages);

    int m_input;
    int m_output;
    std::string m_buffer;
    std::mutex m_sending;
};

} // namespace gatewalk::rpc
