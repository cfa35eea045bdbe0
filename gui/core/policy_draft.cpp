#include "gui/core/policy_draft.h"

#include "base/files.h"
#include "gui/core/text.h"
#include "policy/policy_edit.h"
#include "policy/trust.h"
#include "syntax/source_file.h"

#include <QDir>
#include <QFileInfo>

#include <utility>

namespace gatewalk::gui {

PolicyDraft::PolicyDraft(policy::PolicyFlags flags, QObject* parent) : QObject(parent), m_flags(std::move(flags)) {
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &PolicyDraft::noticeOutsideEdit);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &PolicyDraft::noticeOutsideEdit);
}

bool PolicyDraft::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::runtime_error& error) {
        Q_EMIT failed(toQt(error.what()));
        return false;
    }
}

void PolicyDraft::openFor(const QString& folder) {
    std::optional<std::string> found = m_flags.file.empty() ? std::nullopt : std::optional(m_flags.file);
    attempt([&] { found = found ? found : policy::findPolicyFile(folder.toStdString()); });
    const QDir home(QFileInfo(folder).isWritable() ? folder : QDir::currentPath());
    m_path = QFileInfo(found ? toQt(*found) : home.filePath(toQt(policy::kPolicyFileName))).absoluteFilePath();
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    m_watcher.addPath(QFileInfo(m_path).path());

    m_savedText.clear();
    readFile();
    m_versions = {savedVersion()};
    m_current = 0;
    m_hasConflict = false;
    // Runs are shown as recorded unless a flag changes the policy. Flags for `host.` settings do not count.
    m_isAsRecorded =
        m_flags == policy::PolicyFlags{.settings = m_flags.settings} &&
        std::ranges::all_of(m_flags.settings, [](const std::string& setting) { return setting.starts_with("host."); });
    reload();
}

void PolicyDraft::readFile() {
    // Editors replace a file when they save it, which ends the watch.
    const bool exists = QFileInfo::exists(m_path);
    if (exists && !m_watcher.files().contains(m_path))
        m_watcher.addPath(m_path);
    attempt([&] { m_savedText = exists ? syntax::readSourceFile(m_path.toStdString()).text() : ""; });
    m_savedPolicy = policy::loadPolicy(m_flags, sourceOf(m_savedText)).policy;
}

void PolicyDraft::noticeOutsideEdit() {
    const bool hadEdits = isModified();
    const std::string before = m_savedText;
    readFile();
    if (m_savedText == before)
        return;
    m_hasConflict = hadEdits && isModified();
    if (hadEdits)
        reload();
    else
        push(savedVersion());
}

void PolicyDraft::reload() {
    policy::PolicyFlags flags = m_flags;
    flags.file = m_versions[m_current].isVouchedFor ? m_path.toStdString() : flags.file;
    m_loaded = policy::loadPolicy(flags, sourceOf(text()));
    Q_EMIT changed();
}

void PolicyDraft::push(Version version) {
    m_versions.resize(++m_current);
    m_versions.push_back(std::move(version));
    reload();
}

void PolicyDraft::setAsRecorded(bool isAsRecorded) {
    if (std::exchange(m_isAsRecorded, isAsRecorded) != isAsRecorded)
        Q_EMIT changed();
}

void PolicyDraft::apply(const std::vector<policy::Fix>& fixes) {
    attempt([&] {
        std::string edited = text();
        for (const policy::Fix& fix : fixes)
            edited = policy::editForFix(sourceOf(edited), fix).appliedTo(edited);
        m_isAsRecorded = false;
        push({std::move(edited), m_versions[m_current].isVouchedFor, true});
    });
}

void PolicyDraft::undo() {
    if (!canUndo())
        return;
    --m_current;
    reload();
}

void PolicyDraft::redo() {
    if (!canRedo())
        return;
    ++m_current;
    reload();
}

bool PolicyDraft::save() {
    return attempt([this] {
        const bool wasTrusted = !m_savedText.empty() && policy::isTrusted(sourceOf(m_savedText));
        const bool wantsTrust = wasTrusted || (m_flags.file.empty() && hasTrustedSettings(text()));
        files::writeAtomically(m_path.toStdString(), text());
        if (wantsTrust && m_versions[m_current].isVouchedFor)
            policy::setTrusted(sourceOf(text()), true);
        m_hasConflict = false;
        readFile();
        reload();
    });
}

void PolicyDraft::revert() {
    m_hasConflict = false;
    push(savedVersion());
}

bool PolicyDraft::hasTrustedSettings(const std::string& text) const {
    policy::Policy distrusted;
    policy::Policy trusted;
    const syntax::Source source = sourceOf(text);
    policy::applyPolicyText(distrusted, source, false);
    policy::applyPolicyText(trusted, source, true);
    return trusted != distrusted;
}

bool PolicyDraft::needsTrust() const {
    return m_flags.file.empty() && hasTrustedSettings(m_savedText) && !policy::isTrusted(sourceOf(m_savedText));
}

void PolicyDraft::trust() {
    attempt([this] { policy::setTrusted(sourceOf(m_savedText), true); });
    // The saved text is now trusted, and so are the versions that the user made from it in this window.
    bool isVouchedFor = false;
    for (Version& version : m_versions) {
        isVouchedFor = version.text == m_savedText || (isVouchedFor && version.isEdit);
        version.isVouchedFor = version.isVouchedFor || isVouchedFor;
    }
    readFile();
    reload();
}

} // namespace gatewalk::gui
