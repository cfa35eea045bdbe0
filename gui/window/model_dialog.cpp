#include "gui/window/model_dialog.h"

#include "gui/core/text.h"
#include "gui/widgets/views.h"
#include "tools/discovery.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QSpinBox>
#include <QUrl>

namespace gatewalk::gui {

QString& apiKey() {
    static QString key = [] {
        const QString given = qEnvironmentVariable("GATEWALK_API_KEY");
        qunsetenv("GATEWALK_API_KEY");
        return given;
    }();
    return key;
}

std::optional<Continuation> askHowToGoOn(QWidget* parent, const Workbench& workbench) {
    const RunHandle entry = workbench.session.run()->entry;
    QDialog dialog(parent);
    dialog.setWindowTitle(Words::tr("Let the Model Go On"));
    auto* form = new QFormLayout(&dialog);
    QLabel* explanation =
        plainLabel(Words::tr("The conversation up to this step, with your changes, is sent to an OpenAI-compatible "
                             "server. Its model's code then runs here, behind the gates, as a new branch."));
    explanation->setWordWrap(true);
    explanation->setMinimumWidth(60 * dialog.fontMetrics().averageCharWidth());
    form->addRow(explanation);
    const auto addRow = [form](const QString& label, QWidget* field) {
        field->setAccessibleName(QString(label).remove('&'));
        form->addRow(label, field);
    };
    const auto addText = [&](const QString& label, const QString& text, const QString& hint) {
        auto* field = new QLineEdit(text);
        field->setPlaceholderText(hint);
        addRow(label, field);
        return field;
    };
    const auto addNumber = [&](const QString& label, int least, int value, int most) {
        auto* field = new QSpinBox;
        field->setRange(least, most);
        field->setValue(value);
        addRow(label, field);
        return field;
    };
    QSettings settings;
    QLineEdit* url = addText(Words::tr("&Endpoint"),
                             settings.value("endpoint", qEnvironmentVariable("GATEWALK_ENDPOINT")).toString(),
                             "http://localhost:8080/v1");
    QLineEdit* model =
        addText(Words::tr("&Model"), settings.value("model", qEnvironmentVariable("GATEWALK_MODEL")).toString(),
                Words::tr("The server's default"));
    QLineEdit* key = addText(Words::tr("&Key"), apiKey(), Words::tr("If the server needs one; it is not saved"));
    key->setEchoMode(QLineEdit::Password);
    QSpinBox* step =
        addNumber(Words::tr("After &step"), 0, workbench.session.step(), static_cast<int>(entry->run->steps.size()));
    QLineEdit* message = addText(Words::tr("&Tell the model"), {}, Words::tr("Optional"));
    QSpinBox* rounds = addNumber(Words::tr("Most &rounds"), 1, 10, 1000);
    auto* live = new QCheckBox(Words::tr("Let it call my policy's &live tools"));
    live->setEnabled(tools::hasLiveTools(workbench.draft.loaded().policy));
    live->setToolTip(Words::tr("Otherwise a tool answers only the calls that the log holds."));
    form->addRow({}, live);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* send = buttons->addButton(Words::tr("Send"), QDialogButtonBox::AcceptRole);
    form->addRow(buttons);
    // While Send is off, Cancel would take its place as what Enter presses.
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    send->setDefault(true);
    const auto check = [=] { send->setEnabled(url->text().trimmed().contains(QRegularExpression("^https?://."))); };
    QObject::connect(url, &QLineEdit::textChanged, send, check);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    check();
    url->setFocus();
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    // An address may hold a secret in its query, or before an @.
    settings.setValue("endpoint", QUrl(url->text().trimmed()).toString(QUrl::RemoveQuery | QUrl::RemoveUserInfo));
    settings.setValue("model", model->text());
    apiKey() = key->text().trimmed();
    return Continuation{
        entry,
        step->value(),
        message->text().toStdString(),
        {url->text().trimmed().toStdString(), model->text().trimmed().toStdString(), apiKey().toStdString()},
        rounds->value(),
        live->isChecked()};
}

} // namespace gatewalk::gui
