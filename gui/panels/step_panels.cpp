#include "gui/panels/step_panels.h"

#include "gui/core/gate_checks.h"
#include "gui/core/text.h"
#include "gui/widgets/questions.h"
#include "gui/widgets/views.h"
#include "policy/explanation.h"
#include "transcript/replay/diff.h"

#include <QBoxLayout>
#include <QRegularExpression>
#include <QSplitter>

namespace gatewalk::gui {
namespace {

using Pieces = std::vector<TextView::Piece>;

QWidget* titled(const QString& title, QWidget* content) {
    QLabel* label = plainLabel(title);
    label->setContentsMargins(6, 3, 6, 3);
    label->setForegroundRole(QPalette::PlaceholderText);
    return holding(column({label, content}));
}

QSplitter* split(Qt::Orientation orientation, QWidget* first, QWidget* second) {
    auto* splitter = new QSplitter(orientation);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({1000, 1000});
    return splitter;
}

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

/// One side of the comparison, with the lines that only it has tinted.
Pieces sideOf(const std::vector<transcript::DiffLine>& lines, char own, Tone tone) {
    Pieces pieces;
    for (const transcript::DiffLine& line : lines) {
        if (line.mark != ' ' && line.mark != own)
            continue;
        const bool isOwn = line.mark == own;
        if (pieces.empty() || pieces.back().isTinted != isOwn)
            pieces.push_back({{}, isOwn ? tone : Tone::Normal, isOwn});
        pieces.back().text += toQt(line.text) + '\n';
    }
    return pieces;
}

/// What has not been printed yet at the current position is dimmed.
Pieces dimmedAhead(const std::string& text, const debug::Snapshot& snapshot) {
    const size_t printed = snapshot.kind == debug::EventKind::StepEnded
                               ? text.size()
                               : (text.starts_with(snapshot.output) ? snapshot.output.size() : 0);
    return {{toQt(std::string_view(text).substr(0, printed))},
            {toQt(std::string_view(text).substr(printed)), Tone::Muted}};
}

RowsModel::Row toolCallRow(Workspace& workspace, QWidget* parent, const interpreter::ToolExchange& exchange,
                           transcript::Provenance provenance) {
    using Kind = interpreter::ToolResult::Kind;
    const bool isCertain =
        provenance == transcript::Provenance::Recorded || provenance == transcript::Provenance::Supplied;
    const auto edit = [&workspace, parent, exchange, step = workspace.session.step()] {
        const QString prompt = Words::tr("The result of %1, as a Python literal. The run goes on from it as a branch.")
                                   .arg(oneLine(exchange.call, 80));
        if (const auto literal = askForText(
                parent, prompt, exchange.result.kind == Kind::Returned ? toQt(exchange.result.text) : QString(), true))
            workspace.branchWithToolResult(
                step, {exchange.tool, exchange.call, {Kind::Returned, literal->trimmed().toStdString()}});
    };
    const QString raised = exchange.result.kind == Kind::Raised
                               ? Words::tr("raised %1: ").arg(toQt(exchange.result.errorType))
                               : QString();
    return {{toQt(provenanceName(provenance)), oneLine(exchange.call), raised + oneLine(exchange.result.text)},
            isCertain ? Tone::Normal : Tone::Quirk,
            edit,
            Words::tr("%1\n→ %2\n\nClick to give another result.")
                .arg(oneLine(exchange.call, 400), oneLine(exchange.result.text, 800))};
}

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

QWidget* makeContextPanel(Session& session) {
    auto* view = new TextView(Words::tr("Context"));
    view->setPlaceholderText(Words::tr("The file has no task or reply for this step."));
    QObject::connect(&session, &Session::moved, view,
                     [view, &session] { view->setPieces(contextOf(*session.run()->entry->run, session.step())); });
    return view;
}

QWidget* makeOutputPanel(Session& session) {
    auto* recorded = new TextView(Words::tr("Recorded output"));
    auto* replayed = new TextView(Words::tr("Replayed output"));
    recorded->setFont(codeFont());
    replayed->setFont(codeFont());
    recorded->setPlaceholderText(Words::tr("Nothing was recorded."));
    replayed->setPlaceholderText(Words::tr("No output."));
    QWidget* recordedSide = titled(Words::tr("Recorded"), recorded);
    QObject::connect(&session, &Session::moved, replayed, [=, &session] {
        const transcript::ReplayedStep& step = session.run()->step(session.step());
        recordedSide->setVisible(!session.run()->entry->isScript);
        if (step.outcome != transcript::Outcome::Differs) {
            recorded->setPieces({{toQt(step.recorded)}});
            return replayed->setPieces(dimmedAhead(step.replayed, session.snapshot()));
        }
        const std::vector<transcript::DiffLine> lines =
            transcript::diffLines(step.recorded, step.replayed, step.recorded.size());
        recorded->setPieces(sideOf(lines, '-', Tone::Error));
        replayed->setPieces(sideOf(lines, '+', Tone::Good));
    });
    QSplitter* panel = split(Qt::Horizontal, recordedSide, titled(Words::tr("Replayed"), replayed));
    panel->setFocusProxy(replayed);
    return panel;
}

QWidget* makeToolCallsPanel(Workspace& workspace) {
    auto* view = new RowsView({Words::tr("Result is"), Words::tr("Call"), Words::tr("Result")}, Words::tr("Tool calls"),
                              Words::tr("This step calls no tool."));
    QObject::connect(&workspace.session, &Session::moved, view, [view, &workspace] {
        const OpenRun& run = *workspace.session.run();
        const int number = workspace.session.step();
        const auto& exchanges = run.result(number).journal.tools;
        const auto& provenance = run.step(number).provenance;
        std::vector<RowsModel::Row> rows;
        for (size_t i = 0; i < exchanges.size() && i < provenance.size(); ++i)
            rows.push_back(toolCallRow(workspace, view, exchanges[i], provenance[i]));
        // A turn without code may have called tools itself.
        if (!run.step(number).result && number <= static_cast<int>(run.entry->run->steps.size())) {
            for (const transcript::ToolCall& call : run.entry->run->steps[number - 1].calls)
                rows.push_back({{Words::tr("recorded"), toQt(call.name) + ' ' + oneLine(call.arguments),
                                 oneLine(call.result.value_or(""))}});
        }
        view->setRows(std::move(rows));
    });
    return view;
}

QWidget* makeGatesPanel(Workspace& workspace) {
    Session& session = workspace.session;
    auto* here = new RowsView({Words::tr("Gate"), Words::tr("Subject"), Words::tr("Rule")},
                              Words::tr("Gates at this node"), Words::tr("No node is current."));
    auto* blocks = new RowsView({Words::tr("Block"), Words::tr("Subject"), Words::tr("Where")},
                                Words::tr("Blocks in this run"), Words::tr("Nothing was blocked in this run."));
    QObject::connect(&session, &Session::moved, here, [here, &session] { here->setRows(gateRows(session)); });
    QObject::connect(&session, &Session::runChanged, blocks,
                     [blocks, &session] { blocks->setRows(blockRows(session)); });
    QSplitter* panel = split(Qt::Vertical, here, blocks);
    panel->setFocusProxy(blocks);
    return panel;
}

} // namespace gatewalk::gui
