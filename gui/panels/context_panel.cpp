#include "gui/panels/panels.h"

#include "gui/core/text.h"
#include "gui/widgets/views.h"

#include <QRegularExpression>

namespace gatewalk::gui {
namespace {

using Pieces = std::vector<TextView::Piece>;

/// The words that come before the code in a reply.
QString reasoningIn(const QString& reply) {
    static const QRegularExpression kCodeStart("(Code:\\s*)?(```|<code>|<execute>)");
    return reply.left(reply.indexOf(kCodeStart)).trimmed();
}

Pieces contextOf(const transcript::Run& run, int number) {
    Pieces pieces;
    const auto section = [&pieces](const QString& title, const QString& text) {
        if (text.isEmpty())
            return;
        pieces.push_back({(pieces.empty() ? "" : "\n\n") + title + '\n', Tone::Accent});
        pieces.push_back({text});
    };
    const QString reply =
        number <= static_cast<int>(run.steps.size()) ? toQt(run.steps[number - 1].reply).trimmed() : QString();
    const QString reasoning = reasoningIn(reply);
    section(Words::tr("Reasoning"), reasoning == reply ? QString() : reasoning);
    section(Words::tr("Task"), toQt(run.task).trimmed());
    section(Words::tr("Raw reply"), reply);
    section(Words::tr("Recorded answer"), toQt(run.answer.value_or("")));
    return pieces;
}

} // namespace

QWidget* makeContextPanel(Session& session) {
    auto* view = new TextView(Words::tr("Context"));
    view->setPlaceholderText(Words::tr("The file has no task or reply for this step."));
    QObject::connect(&session, &Session::moved, view,
                     [view, &session] { view->setPieces(contextOf(*session.run()->entry->run, session.step())); });
    return view;
}

} // namespace gatewalk::gui
