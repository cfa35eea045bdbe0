#include "gui/panels/panels.h"

#include "gui/core/text.h"
#include "gui/widgets/views.h"

namespace gatewalk::gui {

QWidget* makeStackPanel(Session& session) {
    auto* view = new RowsView({Words::tr("Function"), Words::tr("Place")}, Words::tr("Call stack"), {});
    QObject::connect(&session, &Session::moved, view, [view, &session] {
        std::vector<RowsModel::Row> rows;
        for (const debug::StackFrame& frame : session.snapshot().stack) {
            const interpreter::Location& at = frame.location;
            const QString place = at.source ? Words::tr("step %1, line %2").arg(at.step).arg(at.begin().line)
                                            : Words::tr("end of step %1").arg(session.step());
            rows.push_back({{toQt(frame.function), place}, Tone::Normal, [&session, index = rows.size()] {
                                session.selectFrame(index);
                            }});
        }
        view->setRows(std::move(rows));
        view->setCurrentIndex(view->model()->index(static_cast<int>(session.frame()), 0));
    });
    return view;
}

} // namespace gatewalk::gui
