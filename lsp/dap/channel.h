#pragma once

#include "rpc/endpoint.h"
#include "syntax/source.h"

namespace gatewalk::dap {

/// The order of keys means nothing in this protocol.
using Json = SortedJson;

/// Numbers and sends the adapter's messages. Any thread may use it.
class Channel {
public:
    explicit Channel(rpc::MessageStream& stream) : m_stream(stream) {}

    void respond(const Json& request, const Json& body);
    void refuse(const Json& request, const std::string& cause);
    void emit(const char* event, const Json& body);
    void print(const char* category, std::string_view text);

private:
    void send(Json message);

    rpc::MessageStream& m_stream;
    std::mutex m_numbering;
    int64_t m_lastSeq = 0;
};

/// How the client spells places. Its columns count UTF-16 units.
struct ClientCoordinates {
    int firstLine = 1;
    int firstColumn = 1;
    bool usesUris = false;

    /// A member of `place`, counted from 1, or else `absent`.
    uint32_t line(const Json& place, const char* key, uint32_t absent) const;
    uint32_t column(const Json& place, const char* key, uint32_t absent) const;
    /// `line` and `column`.
    Json start(syntax::Position position) const;
    /// `line`, `column`, `endLine` and `endColumn`.
    Json span(const syntax::Source& source, syntax::Range range) const;
};

} // namespace gatewalk::dap
