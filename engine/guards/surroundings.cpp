#include "guards/surroundings.h"

#include "base/environment.h"

#include <array>
#include <climits>
#include <cstring>

#include <netdb.h>
#include <unistd.h>

namespace gatewalk::guards {
namespace {

std::optional<std::string> readLink(const std::string& path) {
    std::array<char, PATH_MAX> target{};
    const ssize_t size = readlink(path.c_str(), target.data(), target.size());
    return size < 0 ? std::nullopt : std::optional(std::string(target.data(), size));
}

std::vector<ip::Address> lookUp(const std::string& host) {
    const addrinfo hints{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_STREAM};
    addrinfo* answers = nullptr;
    std::vector<ip::Address> addresses;
    if (getaddrinfo(host.c_str(), nullptr, &hints, &answers) != 0)
        return addresses;
    for (const addrinfo* answer = answers; answer; answer = answer->ai_next) {
        if (answer->ai_family == AF_INET) {
            const in_addr& address = reinterpret_cast<const sockaddr_in*>(answer->ai_addr)->sin_addr;
            addresses.push_back(ip::Address::fromV4(reinterpret_cast<const uint8_t*>(&address)));
        } else if (answer->ai_family == AF_INET6) {
            const in6_addr& address = reinterpret_cast<const sockaddr_in6*>(answer->ai_addr)->sin6_addr;
            std::memcpy(addresses.emplace_back().bytes.data(), &address, sizeof address);
        }
    }
    freeaddrinfo(answers);
    return addresses;
}

} // namespace

Surroundings onPaper() {
    const std::string home = environment::home();
    return {home.empty() ? "/" : home};
}

Surroundings thisMachine() {
    return {onPaper().home, readLink, lookUp};
}

} // namespace gatewalk::guards
