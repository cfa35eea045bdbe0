#include "gui/panels/note_field.h"

#include "gui/core/text.h"

#include <QLineEdit>

namespace gatewalk::gui {

QLineEdit* makeNoteField(Workbench& workbench) {
    auto* field = new QLineEdit;
    field->setAccessibleName(Words::tr("Note on the run"));
    field->setPlaceholderText(Words::tr("Your note on this run"));
    const auto refresh = [field, &workbench] {
        const RunHandle& entry = workbench.session.wanted();
        field->setEnabled(entry != nullptr);
        if (const QString note = entry ? workbench.annotations.of(*entry).note : QString(); note != field->text())
            field->setText(note);
    };
    QObject::connect(&workbench.session, &Session::wantedChanged, field, refresh);
    QObject::connect(&workbench.annotations, &Annotations::changed, field, refresh);
    QObject::connect(field, &QLineEdit::textEdited, field, [&workbench](const QString& text) {
        workbench.annotations.change(*workbench.session.wanted(),
                                     [&text](Annotation& annotation) { annotation.note = text; });
    });
    return field;
}

} // namespace gatewalk::gui
