#pragma once

#include "lsp/lens_runner.h"
#include "lsp/workspace.h"
#include "rpc/endpoint.h"

namespace gatewalk::lsp {

/// The order of keys means nothing in this protocol.
using Json = SortedJson;

/// What the client said that it can do.
struct ClientAbilities {
    syntax::ColumnUnit columnUnit = syntax::ColumnUnit::Utf16;
    bool pullsDiagnostics = false;
    bool refreshesHints = false;
    bool answersConfiguration = false;
    bool watchesFiles = false;
    bool createsFiles = false;
    bool showsMarkdown = false;
};

/// With the protocol's numbers.
enum class MessageType : uint8_t { Error = 1, Warning, Info };

/// A position in a request, as an offset in the program that holds it.
struct Cursor {
    const Unit* unit = nullptr;
    uint32_t offset = 0;
};

/// The `Location` of a line in a file.
Json locationOf(const policy::Origin& origin);

/// What request handlers work with, and the one place where offsets become LSP positions.
class EditorSession {
public:
    explicit EditorSession(rpc::MessageStream& stream) : endpoint(stream) {}

    /// The document that `params.textDocument` names. Throws `rpc::Error` if it is not open.
    Document& documentOf(const Json& params);
    const Analysis& analysisOf(const Json& params) { return workspace.analysisOf(documentOf(params)); }
    /// Without a unit if the position is not in code that the server applies to.
    Cursor cursorAt(const Json& params, const Json& position);
    Cursor cursorOf(const Json& params);

    uint32_t offsetOf(const syntax::Source& text, const Json& position) const;
    syntax::Range rangeOf(const syntax::Source& text, const Json& range) const;
    Json toJson(const syntax::Source& text, syntax::Range range) const;
    Json toJson(const syntax::Source& text, const syntax::TextEdit& edit) const;
    /// A `Location`, for a range in the unit's program.
    Json locate(const Unit& unit, syntax::Range range);
    /// Only its `Range`.
    Json rangeIn(const Unit& unit, syntax::Range range);
    /// A `WorkspaceEdit`, for edits to the unit's program.
    Json workspaceEdit(const Unit& unit, const std::vector<syntax::TextEdit>& edits);

    rpc::Endpoint<Json> endpoint;
    EditorWorkspace workspace;
    ClientAbilities client;
    LensRunner runner;
};

} // namespace gatewalk::lsp
