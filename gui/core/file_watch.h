#pragma once

#include "gui/core/job_queue.h"

#include <QDateTime>
#include <QHash>
#include <QObject>
#include <QString>
#include <QStringList>
#include <QTimer>

#include <optional>

namespace gatewalk::gui {

/// Notices files that appear, change or go, at a path or beneath it. It polls, because the system's watcher misses what
/// another machine or a container writes.
class FileWatch : public QObject {
    Q_OBJECT

public:
    FileWatch();

    /// An empty path ends the watch. Files that were last changed before `since` count as known.
    void watch(const QString& path, const QDateTime& since);

Q_SIGNALS:
    void changed(const QStringList& files);

private:
    /// The size and the time of the last change.
    using Stamps = QHash<QString, std::pair<qint64, qint64>>;

    void look();
    void compare(const Stamps& now);

    QString m_path;
    std::optional<Stamps> m_known;
    /// When the watch began, in the units of a stamp.
    qint64 m_start = 0;
    QTimer m_timer;
    JobQueue m_jobs;
};

} // namespace gatewalk::gui
