#include "gui/panels/panels.h"

#include "gui/core/text.h"
#include "gui/widgets/questions.h"
#include "gui/widgets/views.h"

namespace gatewalk::gui {
namespace {

QString problemWithLiteral(const QString& text) try {
    const interpreter::Interpreter trial({.variables = {{"result", text.trimmed().toStdString()}}});
    return {};
} catch (const std::invalid_argument&) {
    return Words::tr("This is no Python literal. Text needs quotes around it.");
}

RowsModel::Row toolCallRow(Workbench& workbench, QWidget* parent, const interpreter::ToolExchange& exchange,
                           replay::Provenance provenance) {
    using Kind = interpreter::ToolResult::Kind;
    const bool isCertain = provenance == replay::Provenance::Recorded || provenance == replay::Provenance::Supplied;
    const auto edit = [&workbench, parent, exchange, run = workbench.session.run()->entry,
                       step = workbench.session.step()] {
        const QString prompt = Words::tr("The result of %1, as a Python literal. The run goes on from it as a branch.")
                                   .arg(oneLine(exchange.call, 80));
        if (const auto literal = askForText(
                parent, prompt, exchange.result.kind == Kind::Returned ? toQt(exchange.result.text) : QString(), true,
                problemWithLiteral))
            workbench.branchWithToolResult(
                run, step, {exchange.tool, exchange.call, {Kind::Returned, literal->trimmed().toStdString()}});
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

} // namespace

QWidget* makeToolCallsPanel(Workbench& workbench) {
    auto* view = new RowsView({Words::tr("Result is"), Words::tr("Call"), Words::tr("Result")}, Words::tr("Tool calls"),
                              Words::tr("This step calls no tool."));
    QObject::connect(&workbench.session, &Session::moved, view, [view, &workbench] {
        const OpenRun& run = *workbench.session.run();
        const int number = workbench.session.step();
        const auto& exchanges = run.result(number).journal.tools;
        const auto& provenance = run.step(number).provenance;
        std::vector<RowsModel::Row> rows;
        for (size_t i = 0; i < exchanges.size() && i < provenance.size(); ++i)
            rows.push_back(toolCallRow(workbench, view, exchanges[i], provenance[i]));
        // A turn without code may have called tools itself.
        if (!run.step(number).result && number <= static_cast<int>(run.entry->run->steps.size())) {
            for (const transcript::RecordedCall& call : run.entry->run->steps[number - 1].calls)
                rows.push_back({{Words::tr("recorded"), toQt(call.name) + ' ' + oneLine(call.arguments),
                                 oneLine(call.result.value_or(""))}});
        }
        view->setRows(std::move(rows));
    });
    QObject::connect(&workbench.session, &Session::runChanged, view, [view] { view->setRows({}); });
    return view;
}

} // namespace gatewalk::gui
