#include "gui/core/annotations.h"

#include "base/files.h"
#include "gui/core/text.h"

#include <QByteArray>
#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>
#include <QStandardPaths>

namespace gatewalk::gui {

namespace {

constexpr int kAnnotationVersion = 1;

/// A run is known by its file, its number and its task.
QString fileNameFor(const RunEntry& entry) {
    const transcript::Run& run = *entry.run;
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData((entry.file.isEmpty() ? QString() : QFileInfo(entry.file).absoluteFilePath()).toUtf8() + '\n' +
                 QByteArray::number(run.number) + '\n');
    hash.addData(run.task);
    if (entry.file.isEmpty() && !run.steps.empty() && run.steps[0].code)
        hash.addData(run.steps[0].code->text());
    return hash.result().toHex().left(32) + ".json";
}

std::optional<Annotation> readAnnotation(const QString& path) {
    QFile file(path);
    const QJsonObject stored =
        file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
    if (stored["version"] != kAnnotationVersion)
        return std::nullopt;
    Annotation annotation{stored["note"].toString(), stored["watches"].toVariant().toStringList()};
    for (const QJsonValue line : stored["breakpoints"].toArray())
        annotation.lines.push_back({.step = line["step"].toInt(),
                                    .line = static_cast<uint32_t>(line["line"].toInt()),
                                    .condition = line["condition"].toString().toStdString()});
    for (const QJsonValue watch : stored["data_breakpoints"].toArray())
        annotation.data.insert(
            {watch["variable"].toString().toStdString(), watch["function"].toString().toStdString()});
    return annotation;
}

QByteArray jsonOf(const Annotation& annotation, const RunEntry& entry) {
    QJsonArray lines;
    for (const debug::Breakpoint& line : annotation.lines)
        lines.append(QJsonObject{
            {"step", line.step}, {"line", static_cast<int>(line.line)}, {"condition", toQt(line.condition)}});
    QJsonArray data;
    for (const debug::DataWatch& watch : annotation.data)
        data.append(QJsonObject{{"variable", toQt(watch.variable)}, {"function", toQt(watch.function)}});
    return QJsonDocument({{"version", kAnnotationVersion},
                          {"file", QFileInfo(entry.file).absoluteFilePath()},
                          {"run", entry.run->number},
                          {"note", annotation.note},
                          {"watches", QJsonArray::fromStringList(annotation.watches)},
                          {"breakpoints", lines},
                          {"data_breakpoints", data}})
        .toJson();
}

} // namespace

Annotations::Annotations()
    : m_folder(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/gatewalk/annotations") {
    for (const QString& name : m_folder.entryList({"*.json"})) {
        if (const std::optional<Annotation> annotation = readAnnotation(m_folder.filePath(name)))
            m_known.insert(name, *annotation);
        else
            m_unreadable.insert(name);
    }
}

Annotation Annotations::of(const RunEntry& entry) const {
    return m_known.isEmpty() ? Annotation() : m_known.value(fileNameFor(entry));
}

void Annotations::change(const RunEntry& entry, const std::function<void(Annotation&)>& change) {
    const QString name = fileNameFor(entry);
    const QString path = m_folder.filePath(name);
    Annotation annotation = m_known.value(name);
    change(annotation);
    if (annotation == m_known.value(name))
        return;
    // The change is applied to the file as it is now, since another window may have written it meanwhile.
    if (std::optional<Annotation> stored = readAnnotation(path)) {
        change(*stored);
        annotation = *stored;
    }
    m_known.insert(name, annotation);
    Q_EMIT changed();
    try {
        if (m_unreadable.contains(name))
            Q_EMIT failed(
                tr("%1 is damaged or from a later Gatewalk, so this run's notes and breakpoints are not saved.")
                    .arg(path));
        else if (annotation == Annotation())
            QFile::remove(path);
        else
            files::writeAtomically(path.toStdString(), jsonOf(annotation, entry).toStdString(), files::Readers::Owner);
    } catch (const files::FileError& error) {
        Q_EMIT failed(toQt(error.what()));
    }
}

} // namespace gatewalk::gui
