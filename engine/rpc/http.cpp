#include "rpc/http.h"

#include "base/environment.h"
#include "base/strings.h"
#include "platform/platform.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include <arpa/inet.h>

#define CURL_CALL(name) reinterpret_cast<decltype(&::curl_##name)>(symbol("curl_" #name))

namespace gatewalk::rpc {
namespace {

using Cause = HttpError::Cause;

void* loadedSymbol(const char* name) {
    void* found = platform::findFunction(platform::Library::Curl, name);
    if (!found)
        throw HttpError(Cause::NoLibrary, "HTTP needs libcurl, which could not be loaded");
    return found;
}

void* symbol(const char* name) {
    [[maybe_unused]] static const CURLcode kStarted =
        reinterpret_cast<decltype(&curl_global_init)>(loadedSymbol("curl_global_init"))(CURL_GLOBAL_DEFAULT);
    return loadedSymbol(name);
}

class TextList {
public:
    curl_slist* add(const std::string& text) {
        m_list.reset(CURL_CALL(slist_append)(m_list.release(), text.c_str()));
        return m_list.get();
    }

private:
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> m_list{nullptr, CURL_CALL(slist_free_all)};
};

bool isLoopback(const std::string& host) {
    in_addr address{};
    return host == "localhost" || host == "[::1]" ||
           (host.starts_with("127.") && inet_pton(AF_INET, host.c_str(), &address) == 1);
}

Cause causeOf(CURLcode code) {
    switch (code) {
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_URL_MALFORMAT: return Cause::BadRequest;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT: return Cause::Unreachable;
    case CURLE_OPERATION_TIMEDOUT: return Cause::TimedOut;
    default: return Cause::Broken;
    }
}

class Transfer {
public:
    explicit Transfer(const HttpRequest& request) : m_request(request) {
        setDestination();
        setMessage();
        // The curl program reads this variable, but its library does not.
        const std::string authorities = environment::variable("SSL_CERT_FILE", platform::certificateAuthorities());
        if (!authorities.empty())
            set(CURLOPT_CAINFO, authorities.c_str());
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_TIMEOUT_MS, std::lround(std::ceil(std::clamp(request.seconds, 0.0, 2e6) * 1000)));
        set(CURLOPT_ERRORBUFFER, m_error);
        set(CURLOPT_HEADERFUNCTION, &relay<&Transfer::takeHeader>);
        set(CURLOPT_HEADERDATA, this);
        set(CURLOPT_WRITEFUNCTION, &relay<&Transfer::takeBody>);
        set(CURLOPT_WRITEDATA, this);
        CURL_CALL(multi_add_handle)(m_multi.get(), m_easy.get());
    }
    ~Transfer() { m_removeHandle(m_multi.get(), m_easy.get()); }

    HttpResponse perform() {
        for (int running = 1; running != 0;) {
            if (m_request.cancelled && *m_request.cancelled)
                throw HttpError(Cause::Cancelled, "the request was cancelled");
            CURL_CALL(multi_perform)(m_multi.get(), &running);
            if (running != 0)
                CURL_CALL(multi_poll)(m_multi.get(), nullptr, 0, 50, nullptr);
        }
        if (m_thrown)
            std::rethrow_exception(m_thrown);
        int waiting = 0;
        const CURLMsg* done = CURL_CALL(multi_info_read)(m_multi.get(), &waiting);
        const CURLcode code = done ? done->data.result : CURLE_FAILED_INIT;
        if (code != CURLE_OK && !m_response.isCut) {
            const char* message = *m_error ? m_error : CURL_CALL(easy_strerror)(code);
            throw HttpError(causeOf(code), strings::replaceAll(message, kPinnedHost, m_host));
        }
        return std::move(m_response);
    }

private:
    static constexpr std::string_view kPinnedHost = "pinned.invalid";
    static constexpr size_t kMaxHeaders = 1000;

    template <class Value>
    void set(CURLoption option, Value value) {
        if (const CURLcode code = CURL_CALL(easy_setopt)(m_easy.get(), option, value); code != CURLE_OK)
            throw HttpError(Cause::BadRequest, CURL_CALL(easy_strerror)(code));
    }

    std::string urlPart(CURLUPart part) const {
        char* text = nullptr;
        CURL_CALL(url_get)(m_url.get(), part, &text, CURLU_DEFAULT_PORT);
        const std::unique_ptr<char, void (*)(void*)> owner(text, CURL_CALL(free));
        return text ? text : "";
    }

    void setDestination() {
        const bool isUrl = m_request.url.find('\0') == std::string::npos &&
                           CURL_CALL(url_set)(m_url.get(), CURLUPART_URL, m_request.url.c_str(), 0) == CURLUE_OK;
        if (!isUrl || !strings::isAmong(urlPart(CURLUPART_SCHEME), "http https"))
            throw HttpError(Cause::BadRequest, fmt::format("'{}' is not an http or https URL", m_request.url));
        set(CURLOPT_CURLU, m_url.get());
        m_host = urlPart(CURLUPART_HOST);
        if (!m_request.socket.empty() || !m_request.addresses.empty() || isLoopback(m_host))
            set(CURLOPT_PROXY, "");
        if (!m_request.socket.empty())
            set(CURLOPT_UNIX_SOCKET_PATH, m_request.socket.c_str());
        if (m_request.addresses.empty())
            return;
        // Every host is redirected to a made-up name that resolves to the checked addresses. So even if libcurl finds
        // another host in the URL than the caller did, it connects nowhere else.
        std::string entry = fmt::format("{}:{}:", kPinnedHost, urlPart(CURLUPART_PORT));
        for (const std::string& address : m_request.addresses) {
            const bool needsBrackets = strings::contains(address, ":") && !address.starts_with('[');
            entry += (entry.ends_with(':') ? "" : ",") + (needsBrackets ? '[' + address + ']' : address);
        }
        set(CURLOPT_CONNECT_TO, m_detours.add(fmt::format("::{}:", kPinnedHost)));
        set(CURLOPT_RESOLVE, m_names.add(entry));
    }

    void setMessage() {
        set(CURLOPT_CUSTOMREQUEST, m_request.method.c_str());
        set(CURLOPT_NOBODY, m_request.method == "HEAD" ? 1L : 0L);
        if (!m_request.body.empty() || strings::isAmong(m_request.method, "POST PUT PATCH")) {
            set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(m_request.body.size()));
            set(CURLOPT_POSTFIELDS, m_request.body.c_str());
        }
        set(CURLOPT_ACCEPT_ENCODING, "");
        set(CURLOPT_USERAGENT, "gatewalk");
        set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
        set(CURLOPT_HTTPHEADER, m_headers.add("Expect:"));
        for (const auto& [name, value] : m_request.headers) {
            const std::string line = name + ": " + value;
            if (line.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos)
                throw HttpError(Cause::BadRequest, fmt::format("the header {} holds a line break", name));
            m_headers.add(line);
        }
    }

    /// No exception may pass through libcurl.
    template <bool (Transfer::*take)(std::string_view)>
    static size_t relay(char* bytes, size_t, size_t count, void* context) {
        auto& transfer = *static_cast<Transfer*>(context);
        try {
            return (transfer.*take)({bytes, count}) ? count : 0;
        } catch (...) {
            transfer.m_thrown = std::current_exception();
            return 0;
        }
    }

    bool takeHeader(std::string_view line) {
        if (line.starts_with("HTTP/")) {
            m_response = {.status = std::atoi(std::string(strings::after(line, " ").value_or("")).c_str())};
        } else if (const std::optional<std::string_view> value = strings::after(line, ":")) {
            m_response.headers.emplace_back(strings::lowerAscii(strings::before(line, ":")), strings::trim(*value));
        }
        return m_response.headers.size() <= kMaxHeaders;
    }

    bool takeBody(std::string_view bytes) {
        if (m_request.onBody && m_response.isSuccess()) {
            m_response.isCut = !m_request.onBody(bytes);
        } else {
            const size_t room = m_request.maxBytes - m_response.body.size();
            m_response.body += bytes.substr(0, room);
            m_response.isCut = bytes.size() > room;
        }
        return !m_response.isCut;
    }

    const HttpRequest& m_request;
    HttpResponse m_response;
    std::string m_host;
    std::exception_ptr m_thrown;
    char m_error[CURL_ERROR_SIZE] = {};
    TextList m_headers;
    TextList m_detours;
    TextList m_names;
    std::unique_ptr<CURLU, void (*)(CURLU*)> m_url{CURL_CALL(url)(), CURL_CALL(url_cleanup)};
    std::unique_ptr<CURL, void (*)(CURL*)> m_easy{CURL_CALL(easy_init)(), CURL_CALL(easy_cleanup)};
    std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> m_multi{CURL_CALL(multi_init)(), CURL_CALL(multi_cleanup)};
    CURLMcode (*m_removeHandle)(CURLM*, CURL*) = CURL_CALL(multi_remove_handle);
};

} // namespace

std::optional<std::string> HttpResponse::header(std::string_view lowerCaseName) const {
    const auto found = std::ranges::find(headers, lowerCaseName, &HttpHeaders::value_type::first);
    return found == headers.end() ? std::nullopt : std::optional(found->second);
}

HttpResponse fetch(const HttpRequest& request) {
    return Transfer(request).perform();
}

} // namespace gatewalk::rpc
