#include "gui/core/report_export.h"

#include "gui/core/text.h"
#include "policy/settings.h"

#include <QFileInfo>
#include <QProcess>

namespace gatewalk::gui {
namespace {

constexpr int kBadInput = 2;

/// The gates and limits of the draft, as flags. A file given with `--policy` would count as trusted.
QStringList argumentsFor(const policy::Policy& draft) {
    QStringList arguments;
    for (const policy::Setting& setting : policy::settings()) {
        const bool isGate = !setting.needsTrust && setting.key != "version" && setting.key != "tools.declare";
        const bool isSet =
            listOf(draft, setting) ? !listOf(draft, setting)->empty() : draft.origins.contains(setting.key);
        if (isGate && isSet)
            arguments << "--set" << toQt(setting.key) + '=' + toQt(spellValue(draft, setting));
    }
    return arguments;
}

} // namespace

void exportHtmlReport(Workbench& workbench, const QString& path, const std::function<void(const QString&)>& done) {
    QStringList arguments = {"triage", "--html", path};
    if (!workbench.draft.isAsRecorded())
        arguments << "--policy" << QProcess::nullDevice() << argumentsFor(workbench.draft.loaded().policy);
    auto* process = new QProcess(&workbench);
    process->setStandardOutputFile(QProcess::nullDevice());
    QObject::connect(process, &QProcess::errorOccurred, process, [process, done] { done(process->errorString()); });
    QObject::connect(process, &QProcess::finished, process, [process, done](int status, QProcess::ExitStatus exit) {
        if (exit == QProcess::NormalExit)
            done(status == kBadInput ? QString::fromUtf8(process->readAllStandardError()).trimmed().section('\n', -1)
                                     : QString());
        process->deleteLater();
    });
    process->start(QCoreApplication::applicationDirPath() + "/../bin/gatewalk",
                   arguments << QFileInfo(workbench.runs.path()).absoluteFilePath());
}

} // namespace gatewalk::gui
