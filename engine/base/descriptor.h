#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace gatewalk {

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor() { close(); }

    /// -1 once closed, which `poll` skips.
    int get() const { return m_number; }
    bool isOpen() const { return m_number >= 0; }
    void close();

private:
    int m_number = -1;
};

/// What has arrived on a descriptor that does not block, which is closed at its end. It takes at most 2 MB, so that a
/// fast writer cannot keep the caller from its deadline.
std::string readArrived(Descriptor& source);

/// One `write` that raises no SIGPIPE. Gives 0 if it would block, and nothing if the reader is gone.
std::optional<size_t> writeSome(int descriptor, std::string_view bytes);
/// Waits until all is written. False if the reader is gone.
bool writeAll(int descriptor, std::string_view bytes);

} // namespace gatewalk
