#include "lsp/dap/channel.h"

#include <nlohmann/json.hpp>

namespace gatewalk::dap {
namespace {

Json responseTo(const Json& request, bool success) {
    return {
        {"type", "response"}, {"request_seq", request["seq"]}, {"command", request["command"]}, {"success", success}};
}

uint32_t fromOne(const Json& place, const char* key, int first, uint32_t absent) {
    const auto found = place.find(key);
    if (found == place.end() || found->is_null())
        return absent;
    return static_cast<uint32_t>(std::clamp<int64_t>(*found, first, INT32_MAX) - first + 1);
}

} // namespace

void Channel::respond(const Json& request, const Json& body) {
    Json response = responseTo(request, true);
    if (!body.is_null())
        response["body"] = body;
    send(std::move(response));
}

void Channel::refuse(const Json& request, const std::string& cause) {
    Json response = responseTo(request, false);
    response["message"] = cause;
    // The cause is passed as a variable, so that braces in it are not read as placeholders. The underscore in the name
    // keeps clients from hiding it as personal data.
    response["body"]["error"] = {{"id", 1}, {"format", "{_cause}"}, {"variables", {{"_cause", cause}}}};
    send(std::move(response));
}

void Channel::emit(const char* event, const Json& body) {
    send({{"type", "event"}, {"event", event}, {"body", body.is_null() ? Json::object() : body}});
}

void Channel::print(const char* category, std::string_view text) {
    if (!text.empty())
        emit("output", {{"category", category}, {"output", text}});
}

void Channel::send(Json message) {
    const std::lock_guard lock(m_numbering);
    message["seq"] = ++m_lastSeq;
    m_stream.send(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

uint32_t ClientCoordinates::line(const Json& place, const char* key, uint32_t absent) const {
    return fromOne(place, key, firstLine, absent);
}

uint32_t ClientCoordinates::column(const Json& place, const char* key, uint32_t absent) const {
    return fromOne(place, key, firstColumn, absent);
}

Json ClientCoordinates::start(syntax::Position position) const {
    return {{"line", position.line - 1 + firstLine}, {"column", position.column - 1 + firstColumn}};
}

Json ClientCoordinates::span(const syntax::Source& source, syntax::Range range) const {
    Json place = start(source.position(range.begin, syntax::ColumnUnit::Utf16));
    const Json end = start(source.position(range.end, syntax::ColumnUnit::Utf16));
    place["endLine"] = end["line"];
    place["endColumn"] = end["column"];
    return place;
}

} // namespace gatewalk::dap
