#include "base/files.h"
#include "base/uri.h"
#include "lsp/requests.h"
#include "policy/policy_edit.h"
#include "policy/settings.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::lsp {
namespace {

using analysis::Diagnostic;

/// In the order of `analysis::Severity`.
constexpr int kSeverities[] = {1, 2, 4};

Json toJson(const EditorSession& session, const Document& document, const Diagnostic& diagnostic, syntax::Range range) {
    Json result{{"range", session.toJson(document.text, range)},
                {"severity", kSeverities[static_cast<size_t>(diagnostic.severity)]},
                {"code", diagnostic.code},
                {"source", "gatewalk"},
                {"message", diagnostic.fullText()}};
    if (diagnostic.block && diagnostic.block->origin.kind == policy::Origin::Kind::File) {
        result["relatedInformation"].push_back(
            {{"location", locationOf(diagnostic.block->origin)}, {"message", diagnostic.block->rule + " is set here"}});
    }
    return result;
}

/// Calls `visit(unit, diagnostic, range in the document)`; the unit is null for a problem of the document as a whole.
void forEachDiagnostic(EditorSession& session, Document& document, auto visit) {
    const Analysis& analysis = session.workspace.analysisOf(document);
    for (const Diagnostic& problem : analysis.problems)
        visit(nullptr, problem, problem.range);
    for (const Diagnostic& finding : analysis.replayed().diagnostics)
        visit(nullptr, finding, finding.range);
    for (const auto& unit : analysis.units) {
        for (const Diagnostic& diagnostic : unit->diagnostics) {
            if (const DocumentRange place = unit->placeOf(diagnostic.range); place.uri == document.uri)
                visit(unit.get(), diagnostic, place.range);
        }
    }
}

/// The `WorkspaceEdit` that makes `fix` in the policy file at `path`; null if the client or the file cannot take it.
Json policyEdit(EditorSession& session, const std::string& path, const policy::Fix& fix) try {
    const syntax::Source text = session.workspace.textOf(path);
    const syntax::TextEdit edit = policy::editForFix(text, fix);
    if (edit.range.size() == 0 && edit.text.empty())
        return nullptr;
    const std::string target = uri::fromPath(path);
    const Json edits = Json::array({session.toJson(text, edit)});
    if (files::isRegularFile(path))
        return {{"changes", {{target, edits}}}};
    if (!session.client.createsFiles)
        return nullptr;
    const Json create{{"kind", "create"}, {"uri", target}, {"options", {{"ignoreIfExists", true}}}};
    const Json fill{{"textDocument", {{"uri", target}, {"version", nullptr}}}, {"edits", edits}};
    return {{"documentChanges", Json::array({create, fill})}};
} catch (const std::runtime_error&) {
    // The file's own diagnostics say what is wrong with it.
    return nullptr;
}

class ActionList {
public:
    ActionList(EditorSession& session, const Document& document) : m_session(session), m_document(document) {}

    void addFor(const Unit* unit, const Diagnostic& diagnostic, syntax::Range range) {
        m_diagnostic = toJson(m_session, m_document, diagnostic, range);
        for (const analysis::QuickFix& fix : diagnostic.fixes) {
            const Json edit =
                unit ? m_session.workspaceEdit(*unit, fix.edits)
                     : Json{{"changes",
                             {{m_document.uri, Json::array({m_session.toJson(m_document.text, fix.edits.front())})}}}};
            add(fix.title, edit, &fix == &diagnostic.fixes.front() && !diagnostic.code.starts_with("quirk/"));
        }
        if (!unit)
            return;
        if (diagnostic.block && diagnostic.block->fix)
            addAllow(*unit, *diagnostic.block);
        if (const std::optional<analysis::QuickFix> fix = silence(unit->program(), diagnostic))
            add(fix->title, m_session.workspaceEdit(*unit, fix->edits));
    }

    Json actions = Json::array();

private:
    void add(const std::string& title, const Json& edit, bool isPreferred = false) {
        if (!edit.is_null())
            actions.push_back({{"title", title},
                               {"kind", "quickfix"},
                               {"diagnostics", Json::array({m_diagnostic})},
                               {"isPreferred", isPreferred},
                               {"edit", edit}});
    }

    void addAllow(const Unit& unit, const policy::Block& block) {
        const std::string& file = unit.policy().file;
        const std::string path = file.empty() ? m_session.workspace.newPolicyPath(m_document) : files::canonical(file);
        if (!path.empty()) {
            // Trust holds for one exact text, so after this edit the user has to trust the file again.
            const bool needsTrust = policy::findSetting(block.fix->key)->needsTrust;
            add(fmt::format("Allow '{}': {}{}{}{}", block.subject, block.fix->describe(),
                            needsTrust ? ", then run `gatewalk trust`" : "", block.warning.empty() ? "" : ". ",
                            block.warning),
                policyEdit(m_session, path, *block.fix));
        }
    }

    EditorSession& m_session;
    const Document& m_document;
    Json m_diagnostic;
};

} // namespace

Json diagnosticsOf(EditorSession& session, Document& document) {
    Json items = Json::array();
    forEachDiagnostic(session, document, [&](const Unit*, const Diagnostic& diagnostic, syntax::Range range) {
        items.push_back(toJson(session, document, diagnostic, range));
    });
    return items;
}

Json pullDiagnostics(EditorSession& session, const Json& params) {
    return {{"kind", "full"}, {"items", diagnosticsOf(session, session.documentOf(params))}};
}

Json codeActions(EditorSession& session, const Json& params) {
    Document& document = session.documentOf(params);
    const syntax::Range asked = session.rangeOf(document.text, params.at("range"));
    const Json only = params.value(Json::json_pointer("/context/only"), Json());
    ActionList list(session, document);
    if (only.is_array() && std::find(only.begin(), only.end(), "quickfix") == only.end())
        return list.actions;
    forEachDiagnostic(session, document, [&](const Unit* unit, const Diagnostic& diagnostic, syntax::Range range) {
        if (range.begin <= asked.end && asked.begin <= range.end && !(unit && unit->isReadOnly))
            list.addFor(unit, diagnostic, range);
    });
    return list.actions;
}

} // namespace gatewalk::lsp
