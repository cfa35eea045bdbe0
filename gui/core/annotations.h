#pragma once

#include "debug/debugger.h"
#include "gui/core/run_entry.h"

#include <QDir>
#include <QHash>
#include <QObject>
#include <QSet>
#include <QString>
#include <QStringList>

namespace gatewalk::gui {

/// What the user has added to a run. A branch shares those of its original.
struct Annotation {
    QString note;
    QStringList watches;
    std::vector<debug::Breakpoint> lines;
    std::set<debug::DataWatch> data;

    bool operator==(const Annotation&) const = default;
};

/// Stores annotations in the user's own folder, in a file for each run, so that two windows do not overwrite each
/// other. docs/desktop.md has the format.
class Annotations : public QObject {
    Q_OBJECT

public:
    Annotations();

    Annotation of(const RunEntry& entry) const;
    void change(const RunEntry& entry, const std::function<void(Annotation&)>& change);

Q_SIGNALS:
    void changed();
    void failed(const QString& message);

private:
    QDir m_folder;
    /// By the name of the file.
    QHash<QString, Annotation> m_known;
    /// The files that are damaged or from a later release. They are never overwritten.
    QSet<QString> m_unreadable;
};

} // namespace gatewalk::gui
