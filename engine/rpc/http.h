#pragma once

// HTTP and HTTPS through libcurl, which is loaded on first use. Redirects are never followed.

#include <atomic>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace gatewalk::rpc {

using HttpHeaders = std::vector<std::pair<std::string, std::string>>;

struct HttpResponse {
    int status = 0;
    /// With their names in lower case.
    HttpHeaders headers;
    /// Decompressed.
    std::string body;
    /// The body went on after `maxBytes`, or `onBody` ended it.
    bool isCut = false;

    bool isSuccess() const { return status >= 200 && status < 300; }
    std::optional<std::string> header(std::string_view lowerCaseName) const;
};

struct HttpRequest {
    std::string method = "GET";
    std::string url;
    HttpHeaders headers;
    std::string body;
    /// Connect to this Unix socket, whatever the URL's host.
    std::string socket;
    /// Connect to one of these IP addresses, with no lookup. TLS still checks the URL's host.
    /// The environment's proxy is used only without a socket or addresses, and never for loopback.
    std::vector<std::string> addresses;
    /// For the whole exchange; 0 lifts the limit.
    double seconds = 60;
    size_t maxBytes = size_t{16} << 20U;
    /// Takes the body of a successful response as it arrives, with no limit. False ends the transfer.
    std::function<bool(std::string_view)> onBody;
    /// Any thread, or a signal handler, may set it.
    const std::atomic<bool>* cancelled = nullptr;
};

/// No whole response came. The message holds no header's value.
class HttpError : public std::runtime_error {
public:
    enum class Cause : uint8_t { NoLibrary, BadRequest, Unreachable, TimedOut, Cancelled, Broken };

    HttpError(Cause cause, const std::string& message) : std::runtime_error(message), cause(cause) {}
    Cause cause;
};

/// Any status is a response; throws `HttpError` if there is none. Any thread may call it.
HttpResponse fetch(const HttpRequest& request);

} // namespace gatewalk::rpc
