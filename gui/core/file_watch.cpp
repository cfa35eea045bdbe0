#include "gui/core/file_watch.h"

#include <QDateTime>
#include <QDir>
#include <QDirIterator>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QTimer>

namespace gatewalk::gui {

FileWatch::FileWatch() {
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &FileWatch::look);
}

void FileWatch::watch(const QString& path, const QDateTime& since) {
    m_start = since.toMSecsSinceEpoch();
    m_jobs.cancelAll();
    m_timer.stop();
    m_path = path;
    m_known.reset();
    if (!path.isEmpty())
        look();
}

void FileWatch::look() {
    m_jobs.post([this, path = m_path](const JobQueue::Channel& channel) {
        QElapsedTimer effort;
        effort.start();
        Stamps now;
        const auto note = [&now](const QFileInfo& file) {
            if (file.isFile())
                now.insert(file.filePath(), {file.size(), file.lastModified().toMSecsSinceEpoch()});
        };
        note(QFileInfo(path));
        for (QDirIterator files(path, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext() && !channel.cancelled();)
            note(files.nextFileInfo());
        // A large folder is looked at less often, so that this takes a small share of one core.
        constexpr qint64 kShortestPause = 250;
        constexpr qint64 kPausePerEffort = 30;
        channel.deliver([this, now, pause = std::max(kShortestPause, kPausePerEffort * effort.elapsed())] {
            compare(now);
            m_timer.start(static_cast<int>(pause));
        });
    });
}

void FileWatch::compare(const Stamps& now) {
    const bool isFirst = !m_known;
    const Stamps before = std::exchange(m_known, now).value_or(now);
    QStringList files;
    for (const auto& [file, stamp] : now.asKeyValueRange()) {
        if (before.value(file) != stamp || (isFirst && stamp.second >= m_start))
            files << file;
    }
    for (const QString& file : before.keys()) {
        if (!now.contains(file))
            files << file;
    }
    files.sort();
    if (!files.isEmpty())
        Q_EMIT changed(files);
}

} // namespace gatewalk::gui
