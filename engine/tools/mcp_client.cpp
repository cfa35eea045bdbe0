#include "tools/mcp_client.h"

#include "base/clipped_text.h"
#include "base/strings.h"
#include "policy/tool_declarations.h"
#include "rpc/json_rpc.h"
#include "rpc/message_stream.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace gatewalk::tools {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::seconds kStartPatience = 60s;
constexpr std::chrono::seconds kCallPatience = 600s;
constexpr int kMostPages = 100;

/// The server has answered with an error.
struct ServerError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Any number of threads may wait for answers. Whichever reads next files them all.
class Connection {
public:
    explicit Connection(const jail::Command& command)
        : m_process(command), m_stream(m_process.output().get(), m_process.input().get(), rpc::Framing::Lines) {}

    ~Connection() {
        m_process.input().close();
        m_process.wait(1s);
    }

    void send(Json message) { m_stream.send(dumpJson(rpc::withVersion(std::move(message)))); }

    /// A server that speaks only revision 2026-07-28 refuses `initialize`. It is then told who we are with each
    /// request.
    void start() {
        const Json client{{"name", "gatewalk"}, {"version", GATEWALK_VERSION}};
        try {
            ask("initialize",
                {{"protocolVersion", "2025-06-18"}, {"capabilities", Json::object()}, {"clientInfo", client}},
                kStartPatience);
            send({{"method", "notifications/initialized"}});
        } catch (const ServerError&) {
            m_introduction = {{"io.modelcontextprotocol/protocolVersion", "2026-07-28"},
                              {"io.modelcontextprotocol/clientCapabilities", Json::object()},
                              {"io.modelcontextprotocol/clientInfo", client}};
        }
    }

    /// Throws `std::runtime_error` unless a result comes.
    Json ask(const char* method, Json params, std::chrono::seconds patience, const std::atomic<bool>* cancelled = {}) {
        const int64_t id = ++m_lastId;
        if (!m_introduction.is_null())
            params["_meta"] = m_introduction;
        send({{"id", id}, {"method", method}, {"params", std::move(params)}});
        const auto deadline = std::chrono::steady_clock::now() + patience;
        while (std::chrono::steady_clock::now() < deadline && !(cancelled && *cancelled)) {
            const std::optional<Json> answer = awaitBriefly(id);
            if (answer && answer->contains("error"))
                throw ServerError(textOf(memberOf(*answer, "error"), "message"));
            if (answer && textOf(memberOf(*answer, "result"), "resultType") == "input_required")
                throw ServerError("the server asks for further input, and Gatewalk only calls tools");
            if (answer)
                return memberOf(*answer, "result");
        }
        send({{"method", "notifications/cancelled"}, {"params", {{"requestId", id}}}});
        if (cancelled && *cancelled)
            throw std::runtime_error("the call was cancelled");
        throw std::runtime_error(fmt::format("the server gave no answer in {} seconds", patience.count()));
    }

    /// What the server has logged as a warning or worse.
    std::vector<std::string> takeWarnings() { return std::exchange(m_warnings, {}); }

private:
    std::optional<Json> awaitBriefly(int64_t id) {
        const std::lock_guard lock(m_mutex);
        if (!m_answers.contains(id)) {
            m_errors.append(readArrived(m_process.errors()));
            for (const std::string& text : m_stream.receiveWithin(10ms))
                accept(parseJson(text));
        }
        if (auto answer = m_answers.extract(id))
            return std::move(answer.mapped());
        if (m_stream.hasEnded())
            throw std::runtime_error(describeEnd());
        return std::nullopt;
    }

    void accept(const Json& message) {
        const Json& id = memberOf(message, "id");
        const Json& params = memberOf(message, "params");
        const std::string method = textOf(message, "method");
        if (method.empty() && id.is_number_integer())
            m_answers[id] = message;
        else if (method == "ping")
            send({{"id", id}, {"result", Json::object()}});
        else if (!method.empty() && !id.is_null())
            send(rpc::errorResponse(id, {rpc::ErrorCode::MethodNotFound, "Gatewalk only calls tools"}));
        else if (method == "notifications/message" && !strings::isAmong(textOf(params, "level"), "debug info notice"))
            m_warnings.push_back(textOf(params, "data"));
    }

    std::string describeEnd() {
        const std::optional<jail::ExitStatus> status = m_process.wait(1s);
        m_errors.append(readArrived(m_process.errors()));
        const std::string errors(strings::trim(m_errors.text()));
        return fmt::format("the server {}{}{}", status ? status->describe() : "closed its output",
                           errors.empty() ? "" : ": ", strings::lastPart(errors, "\n"));
    }

    jail::Process m_process;
    rpc::MessageStream m_stream;
    Json m_introduction;
    std::atomic<int64_t> m_lastId = 0;
    /// Guards reading, and the members below.
    std::mutex m_mutex;
    std::map<int64_t, Json> m_answers;
    std::vector<std::string> m_warnings;
    ClippedText m_errors{4000};
};

/// Code gets an image, a sound or any other bytes as a data URL.
std::string textOfPart(const Json& part, Reader reader) {
    const Json& holder = part.contains("resource") ? part["resource"] : part;
    if (holder.contains("text"))
        return textOf(holder, "text");
    if (const char* bytes = holder.contains("blob") ? "blob" : "data"; reader == Reader::Code && holder.contains(bytes))
        return fmt::format("data:{};base64,{}", textOf(holder, "mimeType"), textOf(holder, bytes));
    return fmt::format("[{} {}]", textOf(part, "type"), textOf(holder, holder.contains("uri") ? "uri" : "mimeType"));
}

/// Servers' libraries wrap a result that is no object, since `structuredContent` had to be one. Unlike a class
/// of the server's own, the wrapper has no title, or one that is made from the function's name.
bool wrapsResult(const Json& schema) {
    const Json& properties = memberOf(schema, "properties");
    return properties.size() == 1 && properties.contains("result") &&
           (!schema.contains("title") || textOf(schema, "title").ends_with("Output"));
}

/// The schema of what code gets; null if that is text.
Json schemaForCode(Json schema) {
    if (!wrapsResult(schema))
        return schema.is_object() ? std::move(schema) : Json();
    Json inner = schema["properties"]["result"];
    if (!inner.is_object())
        inner = Json::object();
    if (schema.contains("$defs"))
        inner["$defs"] = std::move(schema["$defs"]);
    return textOf(inner, "type") == "string" ? Json() : std::move(inner);
}

Result resultOf(const Json& answer, Reader reader) {
    std::string text;
    std::string_view separator;
    for (const Json& part : memberOf(answer, "content"))
        text.append(std::exchange(separator, "\n")).append(textOfPart(part, reader));
    if (const Json& structured = memberOf(answer, "structuredContent"); separator.empty() && !structured.is_null())
        text = dumpJson(structured);
    // Server libraries call any string that a function returns a success, so `isError: false` proves nothing.
    const bool isBare = memberOf(memberOf(answer, "_meta"), "gatewalk/flagged") != true;
    const bool isError = memberOf(answer, "isError") == true || (isBare && text.starts_with("Error:"));
    return {std::move(text), isError};
}

LiveTool toolOf(const McpServer& server, const std::shared_ptr<Connection>& connection, const Json& listed) {
    LiveTool tool{policy::parseToolDeclarations(dumpJson(listed)).at(0)};
    tool.source = server.name;
    const Json schema = schemaForCode(memberOf(listed, "outputSchema"));
    tool.execute = [connection, name = tool.definition.name, givesData = !schema.is_null(),
                    isWrapped = wrapsResult(memberOf(listed, "outputSchema"))](const Call& call) {
        const Json answer = connection->ask("tools/call", {{"name", name}, {"arguments", call.arguments}},
                                            kCallPatience, call.cancelled);
        if (!givesData || call.reader != Reader::Code || memberOf(answer, "isError") == true ||
            !answer.contains("structuredContent"))
            return resultOf(answer, call.reader);
        const Json& data = answer["structuredContent"];
        return Result{.text = dumpJson(isWrapped ? memberOf(data, "result") : data), .isData = true};
    };
    tool.definition.name.insert(0, server.prefix);
    std::ranges::replace_if(tool.definition.name, std::not_fn(strings::isWordByte), '_');
    tool.definition.returns = schema.is_null() ? "string" : textOf(schema, "type");
    if (!schema.is_null())
        tool.definition.resultSchema = dumpJson(schema);
    tool.definition.origin = server.origin;
    const Json& own = memberOf(listed, "_meta");
    tool.flags.isReadOnly = memberOf(memberOf(listed, "annotations"), "readOnlyHint") == true;
    tool.flags.isExclusive = memberOf(own, "gatewalk/exclusive") == true;
    if (const Json& isSafe = memberOf(own, "gatewalk/concurrency_safe"); isSafe.is_boolean())
        tool.flags.concurrencySafe = isSafe == true;
    return tool;
}

void listTools(const McpServer& server, McpTools& found) {
    const auto connection = std::make_shared<Connection>(server.command);
    connection->start();
    Json params = Json::object();
    for (int page = 0; page < kMostPages; ++page) {
        const Json answer = connection->ask("tools/list", params, kStartPatience);
        for (const Json& listed : memberOf(answer, "tools")) {
            if (textOf(listed, "name").empty())
                found.warnings.push_back(
                    fmt::format("a tool from {} is left out, because it has no name", server.name));
            else
                found.tools.push_back(toolOf(server, connection, listed));
        }
        if (textOf(answer, "nextCursor").empty())
            break;
        params["cursor"] = answer["nextCursor"];
    }
    for (const std::string& warning : connection->takeWarnings())
        found.warnings.push_back(fmt::format("{}: {}", server.name, warning));
}

} // namespace

McpTools connectTo(const McpServer& server) {
    McpTools found;
    try {
        listTools(server, found);
    } catch (const std::exception& error) {
        found = {.warnings = {fmt::format("{}: the plugin '{}' is left out: {}", server.origin.describe(), server.name,
                                          error.what())}};
    }
    return found;
}

} // namespace gatewalk::tools
