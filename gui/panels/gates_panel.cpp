#include "gui/panels/panels.h"

#include "gui/core/gate_checks.h"
#include "gui/core/text.h"
#include "gui/widgets/views.h"
#include "policy/explanation.h"

namespace gatewalk::gui {
namespace {

QString explanationOf(const policy::Block& block) {
    QString text = toQt(block.message);
    for (const policy::Note& note : policy::explain(block))
        text += QString("\n%1: %2").arg(toQt(note.label), toQt(note.text));
    return text;
}

std::vector<RowsModel::Row> blockRows(Session& session) {
    std::vector<RowsModel::Row> rows;
    for (int step = 1; session.run() && step <= session.run()->program.stepCount(); ++step) {
        for (const interpreter::LocatedBlock& block : session.run()->result(step).blocks) {
            const QString place = Words::tr("step %1, line %2").arg(step).arg(block.location.begin().line);
            rows.push_back(
                {{toQt(gateId(block.gate)), toQt(block.subject),
                  block.caught ? Words::tr("%1, swallowed").arg(place) : place},
                 Tone::Blocked,
                 [&session, step, range = block.range] { session.showEvent(step, debug::EventKind::Blocked, range); },
                 explanationOf(block)});
        }
    }
    return rows;
}

std::vector<RowsModel::Row> gateRows(const Session& session) {
    const debug::Snapshot& snapshot = session.snapshot();
    const auto tree = session.codeTree();
    std::vector<RowsModel::Row> rows;
    if (!tree || !snapshot.location.source || session.frame() != 0)
        return rows;
    for (const GateCheck& check : gatesMetBy(*tree->nodes()[snapshot.node], session.run()->policy(), snapshot.block)) {
        rows.push_back({{(check.hasPassed ? "✓ " : "✗ ") + toQt(gateId(check.gate)), check.subject, check.rule},
                        check.hasPassed ? Tone::Good : Tone::Blocked,
                        {},
                        !check.hasPassed && snapshot.block ? explanationOf(*snapshot.block) : QString()});
    }
    return rows;
}

} // namespace

QWidget* makeGatesPanel(Workspace& workspace) {
    Session& session = workspace.session;
    auto* here = new RowsView({Words::tr("Gate"), Words::tr("Subject"), Words::tr("Rule")},
                              Words::tr("Gates at this node"), Words::tr("No node is current."));
    auto* blocks = new RowsView({Words::tr("Block"), Words::tr("Subject"), Words::tr("Where")},
                                Words::tr("Blocks in this run"), Words::tr("Nothing was blocked in this run."));
    QObject::connect(&session, &Session::moved, here, [here, &session] { here->setRows(gateRows(session)); });
    QObject::connect(&session, &Session::runChanged, blocks,
                     [blocks, &session] { blocks->setRows(blockRows(session)); });
    QWidget* panel = split(Qt::Vertical, here, blocks);
    panel->setFocusProxy(blocks);
    return panel;
}

} // namespace gatewalk::gui
