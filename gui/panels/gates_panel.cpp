#include "gui/panels/panels.h"

#include "base/strings.h"
#include "gui/core/gate_checks.h"
#include "gui/core/text.h"
#include "gui/widgets/views.h"
#include "policy/note_lines.h"

namespace gatewalk::gui {
namespace {

QString explanationOf(const policy::Block& block) {
    return toQt(block.message + policy::noteLines(policy::explain(block)));
}

std::vector<RowsModel::Row> blockRows(Session& session) {
    std::vector<RowsModel::Row> rows;
    for (int step = 1; session.run() && step <= session.run()->program.stepCount(); ++step) {
        for (const interpreter::LocatedBlock& block : session.run()->result(step).blocks) {
            const QString place = Words::tr("step %1, line %2").arg(step).arg(block.location.begin().line);
            const bool hasRun = !session.run()->result(step).journal.rejection;
            rows.push_back({{toQt(gateId(block.gate)), oneLine(block.subject),
                             block.caught ? Words::tr("%1, swallowed").arg(place) : place},
                            Tone::Blocked,
                            [&session, step, hasRun, range = block.range] {
                                if (hasRun)
                                    session.showEvent(step, debug::EventKind::Blocked, range);
                                else
                                    session.showStep(step);
                            },
                            explanationOf(block)});
        }
        for (const replay::RefusedCall& refused : session.run()->step(step).refusedCalls) {
            rows.push_back({{toQt(gateId(refused.gate)), oneLine(refused.subject),
                             Words::tr("step %1, would be stopped").arg(step)},
                            Tone::Blocked,
                            [&session, step] { session.showStep(step); },
                            explanationOf(refused)});
        }
    }
    return rows;
}

RowsModel::Row gateRow(const GateCheck& check, const policy::Block* block) {
    return {
        {(check.hasPassed ? "✓ " : "✗ ") + toQt(gateId(check.gate)), oneLine(check.subject.toStdString()), check.rule},
        check.hasPassed ? Tone::Good : Tone::Blocked,
        {},
        !check.hasPassed && block ? explanationOf(*block) : QString()};
}

std::vector<RowsModel::Row> gateRows(const Session& session) {
    const debug::Snapshot& snapshot = session.snapshot();
    const OpenRun& run = *session.run();
    const bool isAtCall = snapshot.kind == debug::EventKind::ToolCall;
    std::vector<RowsModel::Row> rows;
    for (const replay::RefusedCall& refused : run.step(session.step()).refusedCalls) {
        if (!snapshot.location.source || (isAtCall && snapshot.text == refused.call))
            rows.push_back(gateRow(refusedCheck(refused), &refused));
    }
    if (const auto& rejection = run.result(session.step()).journal.rejection; rejection && rejection->block)
        rows.push_back(gateRow(refusedCheck(*rejection->block), rejection->block.get()));
    if (isAtCall && snapshot.value && rows.empty()) {
        for (const GateCheck& check : guardsPassedBy(strings::leadingWord(snapshot.text), run.policy()))
            rows.push_back(gateRow(check, nullptr));
    }
    const auto tree = session.codeTree();
    if (!tree || !snapshot.location.source || session.frame() != 0)
        return rows;
    for (const GateCheck& check : gatesMetBy(*tree->nodes()[snapshot.node], run, session.step(), snapshot.block))
        rows.push_back(gateRow(check, snapshot.block ? &*snapshot.block : nullptr));
    return rows;
}

} // namespace

QWidget* makeGatesPanel(Workbench& workbench) {
    Session& session = workbench.session;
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
