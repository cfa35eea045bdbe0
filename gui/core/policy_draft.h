#pragma once

#include "gui/core/run_entry.h"
#include "policy/policy_file.h"

#include <QFileSystemWatcher>
#include <QObject>

namespace gatewalk::gui {

/// The user's policy file with the edits that are not saved yet. An edit changes its text, so comments survive.
class PolicyDraft : public QObject {
    Q_OBJECT

public:
    /// `flags` are the command line's, which apply on top of the file.
    explicit PolicyDraft(policy::PolicyFlags flags, QObject* parent = nullptr);

    /// Takes up the policy that governs `folder`, or an empty one to be saved there, and shows runs as recorded.
    void openFor(const QString& folder);

    QString path() const { return m_path; }
    const policy::LoadedPolicy& loaded() const { return m_loaded; }
    Viewpoint viewpoint() const { return {m_isAsRecorded, m_loaded.policy, m_savedPolicy}; }
    bool isAsRecorded() const { return m_isAsRecorded; }
    void setAsRecorded(bool isAsRecorded);

    /// One step of undo. It switches to the user's policy.
    void apply(const std::vector<policy::Fix>& fixes);
    bool canUndo() const { return m_current > 0; }
    bool canRedo() const { return m_current + 1 < m_versions.size(); }
    void undo();
    void redo();

    bool isEmpty() const { return text().empty(); }
    bool isModified() const { return text() != m_savedText; }
    /// Someone else changed the file while there were unsaved edits.
    bool hasConflict() const { return m_hasConflict; }
    bool save();
    /// Takes the file as it is on disk; undo brings the edits back.
    void revert();
    /// Whether the file has settings that are ignored until the user trusts it.
    bool needsTrust() const;
    void trust();

    const std::string& text() const { return m_versions[m_current].text; }

Q_SIGNALS:
    /// The policy or the viewpoint changed.
    void changed();
    void failed(const QString& message);

private:
    struct Version {
        std::string text;
        /// Each of its settings that needs trust comes from a trusted file, or was added by the user in this window.
        bool isVouchedFor = true;
        /// It was made from the one before, and not read from the file.
        bool isEdit = false;
    };

    syntax::Source sourceOf(const std::string& text) const { return {m_path.toStdString(), text}; }
    void push(Version version);
    Version savedVersion() const { return {m_savedText, !needsTrust()}; }
    bool hasTrustedSettings(const std::string& text) const;
    void reload();
    void readFile();
    void noticeOutsideEdit();
    /// Turns what `work` throws into `failed`.
    bool attempt(const std::function<void()>& work);

    const policy::PolicyFlags m_flags;
    QString m_path;
    std::string m_savedText;
    policy::Policy m_savedPolicy;
    std::vector<Version> m_versions{1};
    size_t m_current = 0;
    policy::LoadedPolicy m_loaded;
    bool m_isAsRecorded = true;
    bool m_hasConflict = false;
    QFileSystemWatcher m_watcher;
};

} // namespace gatewalk::gui
