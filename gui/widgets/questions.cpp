#include "gui/widgets/questions.h"

#include "gui/core/text.h"

#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

namespace gatewalk::gui {

bool confirm(QWidget* parent, const QString& question, const QString& action) {
    QMessageBox box(QMessageBox::Warning, QCoreApplication::applicationName(), question, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* ahead = box.addButton(QString(action).replace('&', "&&"), QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == ahead;
}

Unsaved askToSave(QWidget* parent, const QString& question) {
    QMessageBox box(QMessageBox::Question, QCoreApplication::applicationName(), question,
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const int answer = box.exec();
    return answer == QMessageBox::Save ? Unsaved::Save
                                       : (answer == QMessageBox::Discard ? Unsaved::Discard : Unsaved::Cancel);
}

std::optional<QString> askForText(QWidget* parent, const QString& prompt, const QString& initial, bool isMultiLine) {
    bool isAccepted = false;
    const QString title = QCoreApplication::applicationName();
    const QString text =
        isMultiLine
            ? QInputDialog::getMultiLineText(parent, title, plainToolTip(prompt), initial, &isAccepted)
            : QInputDialog::getText(parent, title, plainToolTip(prompt), QLineEdit::Normal, initial, &isAccepted);
    return isAccepted ? std::optional(text) : std::nullopt;
}

} // namespace gatewalk::gui
