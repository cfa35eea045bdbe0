#include "gui/panels/code_panel.h"

#include "gui/core/text.h"
#include "gui/panels/code_assistant.h"
#include "gui/widgets/code_view.h"
#include "gui/widgets/find_bar.h"
#include "gui/widgets/notice.h"
#include "gui/widgets/questions.h"
#include "gui/widgets/strip.h"
#include "gui/widgets/timeline.h"
#include "gui/widgets/views.h"
#include "syntax/parser.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QMenu>

#include <algorithm>

namespace gatewalk::gui {
namespace {

using debug::EventKind;
using debug::Snapshot;
using Highlight = CodeView::Highlight;

/// What has just happened, for the end of the line.
QString eventLabel(const Snapshot& snapshot) {
    switch (snapshot.kind) {
    case EventKind::Left: return snapshot.value ? "→ " + oneLine(*snapshot.value) : QString();
    case EventKind::Raised: return Words::tr("raised %1").arg(oneLine(snapshot.value.value_or("")));
    case EventKind::Blocked: return Words::tr("stopped by the %1 gate").arg(toQt(gateId(snapshot.block->gate)));
    case EventKind::Quirk: return oneLine(snapshot.quirk->message);
    case EventKind::Output: return Words::tr("printed %1").arg(oneLine(snapshot.text));
    case EventKind::ToolCall: return Words::tr("the tool gave %1").arg(oneLine(snapshot.value.value_or("an error")));
    default: return {};
    }
}

QString statusOf(const Snapshot& snapshot) {
    if (snapshot.kind == EventKind::StepEnded)
        return snapshot.value ? Words::tr("End of the step → %1").arg(oneLine(*snapshot.value))
                              : Words::tr("End of the step");
    const QString node = toQt(kindName(snapshot.nodeKind)) + "  " +
                         oneLine(snapshot.location.source->slice(snapshot.location.range), 60);
    return snapshot.kind == EventKind::Entered ? Words::tr("Next: %1").arg(node) : node + "  " + eventLabel(snapshot);
}

/// The finished expressions that are neither literals nor inside another finished one.
std::vector<debug::ExpressionValue> outermostValues(const Snapshot& snapshot) {
    std::vector<debug::ExpressionValue> values;
    for (const debug::ExpressionValue& value : snapshot.finished) {
        const auto encloses = [&value](const debug::ExpressionValue& other) {
            return other.node < value.node && other.range.contains(value.range);
        };
        const std::string_view code = snapshot.location.source->slice(value.range);
        const bool isCurrent = snapshot.kind == EventKind::Left && value.node == snapshot.node;
        if (!isCurrent && code != value.value && !code.starts_with('"') && !value.value.starts_with("<") &&
            std::ranges::none_of(snapshot.finished, encloses))
            values.push_back(value);
    }
    return values;
}

QString problemWithCondition(const QString& text) {
    const auto error =
        text.trimmed().isEmpty() ? std::nullopt : syntax::parseExpression({"", text.trimmed().toStdString()}).error;
    return error ? toQt(error->message) : QString();
}

/// A compound statement is marked by its first line alone.
syntax::Range headOf(const interpreter::Location& location, bool isStatement) {
    const syntax::Range line = location.source->lineRange(location.begin().line);
    return {location.range.begin, isStatement ? std::min(location.range.end, line.end) : location.range.end};
}

} // namespace

CodePanel::CodePanel(Workbench& workbench)
    : m_workbench(workbench), m_session(workbench.session), m_title(new Strip(tr("Current step"))),
      m_editNotice(new Notice(tr("Editing"))), m_code(new CodeView), m_findBar(new FindBar(m_code)),
      m_status(new Strip(tr("Current node"))), m_assistant(new CodeAssistant(workbench, m_code)) {
    m_status->setFont(codeFont());
    m_code->setContextMenuPolicy(Qt::CustomContextMenu);
    setLayout(column({m_title, m_editNotice, m_code, m_findBar, m_status}));
    setFocusProxy(m_code);
    setEditing(false);

    connect(&m_session, &Session::moved, this, &CodePanel::followSession);
    connect(&m_session, &Session::runChanged, this, [this] { setEnabled(m_session.run() || isEditing()); });
    connect(&m_session, &Session::mapChanged, this, [this] {
        if (!isEditing() && m_session.run())
            showProgress();
    });
    connect(&workbench.why, &WhyTrail::changed, this, &CodePanel::showTrail);
    connect(&m_session, &Session::breakpointsChanged, this, &CodePanel::showBreakpoints);
    connect(&m_session, &Session::pointedAt, this, [this](syntax::Range range) { m_code->reveal(range, true); });
    connect(m_assistant, &CodeAssistant::wantsToEdit, this, &CodePanel::startEditing);
    connect(m_code, &QWidget::customContextMenuRequested, this, &CodePanel::showMenu);
    connect(m_code, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        if (!isEditing() && m_code->hasFocus())
            m_session.placeCursor(m_code->cursorOffset());
    });
    connect(m_code, &CodeView::gutterClicked, this, [this](uint32_t line, Qt::MouseButton button) {
        if (button == Qt::RightButton)
            editCondition(line);
        else
            setBreakpoint(line, breakpointAt(line) ? std::nullopt : std::optional<std::string>(""));
    });
}

void CodePanel::followSession() {
    if (isEditing() || !m_session.run())
        return;
    const OpenRun& run = *m_session.run();
    const int step = m_session.codeStep();
    const interpreter::Location& location = m_session.location();
    const replay::Outcome outcome = run.step(m_session.step()).outcome;
    QString title = tr("Step %1 of %2").arg(m_session.step()).arg(run.program.stepCount());
    if (step != m_session.step())
        title += tr(", in code from step %1").arg(step);
    title += tr("  ·  %1 profile").arg(toQt(profileName(run.policy().profile)));
    if (!run.entry->isScript)
        title += "  ·  " + outcomeText(outcome);
    if (run.entry->file != m_workbench.runs.path() || run.entry->run->number > 1)
        title +=
            tr("  ·  %1, run %2").arg(QFileInfo(run.entry->file).fileName(), QString::number(run.entry->run->number));
    m_title->setText(title);
    m_status->setText(statusOf(m_session.snapshot()));
    {
        const QSignalBlocker quiet(m_code);
        m_code->setCode(location.source ? location.source->text() : run.program.step(step).code.text());
    }
    m_assistant->check(step);
    showProgress();
    showBreakpoints();
    showTrail();
    if (location.source)
        m_code->reveal(location.range, false);
}

void CodePanel::showTrail() {
    std::set<uint32_t> lines;
    for (const findings::Contribution& each : m_workbench.why.explanation().contributions) {
        if (each.step == m_session.codeStep() && each.line != 0 && !isEditing())
            lines.insert(each.line);
    }
    m_code->setLitLines(std::move(lines));
}

std::vector<CodeView::Chip> CodePanel::valuesSoFar(uint32_t busyLine) const {
    const auto tree = m_session.codeTree();
    std::vector<CodeView::Chip> chips;
    if (!tree || !m_session.map())
        return chips;
    for (const auto& [node, value] : m_session.map()->valuesAt(m_session.codeStep(), m_session.snapshot().position)) {
        const uint32_t start = tree->nodes()[node]->range.begin;
        if (tree->source().lineOf(start) != busyLine)
            chips.push_back({{start, start}, oneLine(value, 80), Tone::Muted});
    }
    return chips;
}

QString CodePanel::chosenExpression() const {
    if (m_code->textCursor().hasSelection())
        return m_code->textCursor().selectedText().replace(QChar::ParagraphSeparator, '\n').trimmed();
    const auto tree = m_session.codeTree();
    const syntax::Node* node = tree ? &tree->nodeAt(m_code->cursorOffset()) : nullptr;
    // After a move the cursor is at the start of the current node, which may be more than the name that starts it.
    if (tree && m_session.frame() == 0 && m_session.snapshot().kind == EventKind::Left &&
        m_session.location().range.begin == m_code->cursorOffset())
        node = tree->nodes()[m_session.snapshot().node];
    if (node && node->is<syntax::Arg>())
        return toQt(node->as<syntax::Arg>().arg.text);
    return node && node->isExpression() ? toQt(tree->source().slice(node->range)) : QString();
}

void CodePanel::showProgress() {
    const Snapshot& snapshot = m_session.snapshot();
    const interpreter::Location& location = m_session.location();
    if (!location.source) {
        // At the end of a step, what ended it stays marked.
        const auto& error = m_session.run()->result(m_session.step()).error;
        if (!error || m_session.run()->stepOf(error->location) != m_session.step() || error->location.range.size() == 0)
            return m_code->setProgress({}, valuesSoFar(0));
        const syntax::Range range = headOf(error->location, true);
        const bool isBlock = error->cause == interpreter::StepError::Cause::Gate;
        const Tone tone = isBlock ? Tone::Blocked : Tone::Error;
        std::vector<CodeView::Chip> chips = valuesSoFar(error->location.begin().line);
        chips.push_back({range, isBlock ? tr("blocked") : toQt(error->type), tone});
        return m_code->setProgress({{range, tone, Highlight::Style::Fill}}, std::move(chips));
    }
    const bool isInnermost = m_session.frame() == 0;
    const Tone tone = isInnermost ? toneOf(snapshot.kind) : Tone::Muted;
    const syntax::Range range = headOf(location, !isInnermost || syntax::isStatementKind(snapshot.nodeKind));
    std::vector<Highlight> highlights = {{range, tone, Highlight::Style::Fill}};
    std::vector<CodeView::Chip> chips = valuesSoFar(location.begin().line);
    if (const QString label = eventLabel(snapshot); isInnermost && !label.isEmpty())
        chips.push_back({range, label, tone});
    for (const debug::ExpressionValue& value :
         isInnermost ? outermostValues(snapshot) : std::vector<debug::ExpressionValue>()) {
        highlights.push_back({value.range, Tone::Muted, Highlight::Style::Underline});
        chips.push_back({value.range,
                         oneLine(location.source->slice(value.range), 24) + " = " + oneLine(value.value, 48),
                         Tone::Muted});
    }
    m_code->setProgress(std::move(highlights), std::move(chips));
}

const debug::Breakpoint* CodePanel::breakpointAt(uint32_t line) const {
    const auto& lines = m_session.breakpoints().lines;
    const auto found = std::ranges::find_if(
        lines, [&](const debug::Breakpoint& at) { return at.step == m_session.codeStep() && at.line == line; });
    return found == lines.end() ? nullptr : &*found;
}

void CodePanel::setBreakpoint(uint32_t line, const std::optional<std::string>& condition) {
    if (!m_session.run())
        return;
    debug::Breakpoints breakpoints = m_session.breakpoints();
    if (const debug::Breakpoint* old = breakpointAt(line))
        std::erase(breakpoints.lines, *old);
    if (condition)
        breakpoints.lines.push_back({.step = m_session.codeStep(), .line = line, .condition = *condition});
    m_session.setBreakpoints(std::move(breakpoints));
}

void CodePanel::showBreakpoints() {
    std::map<uint32_t, bool> lines;
    for (const debug::Breakpoint& breakpoint : m_session.breakpoints().lines) {
        if (breakpoint.step == m_session.codeStep())
            lines[breakpoint.line] = !breakpoint.condition.empty();
    }
    m_code->setBreakpoints(std::move(lines));
}

void CodePanel::toggleBreakpoint() {
    Q_EMIT m_code->gutterClicked(m_code->cursorLine(), Qt::LeftButton);
}

void CodePanel::editCondition() {
    editCondition(m_code->cursorLine());
}

void CodePanel::editCondition(uint32_t line) {
    const debug::Breakpoint* old = breakpointAt(line);
    if (const auto condition = askForText(this, tr("Stop on line %1 when this expression is true:").arg(line),
                                          old ? toQt(old->condition) : QString(), false, problemWithCondition))
        setBreakpoint(line, condition->trimmed().toStdString());
}

void CodePanel::runToCursor(debug::Direction direction) {
    m_session.move({.kind = debug::Motion::Kind::ToLine,
                    .direction = direction,
                    .step = m_session.codeStep(),
                    .line = m_code->cursorLine()});
}

void CodePanel::find() {
    m_findBar->open();
}

void CodePanel::showMenu(QPoint position) {
    if (!m_code->textCursor().hasSelection())
        m_code->setTextCursor(m_code->cursorForPosition(position));
    QMenu* menu = m_code->createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addSeparator();
    menu->addActions(actions());
    m_assistant->addFixes(*menu);
    menu->popup(m_code->viewport()->mapToGlobal(position));
}

bool CodePanel::isEditing() const {
    return m_editedRun != nullptr;
}

bool CodePanel::hasUnsavedEdits() const {
    return isEditing() && m_code->document()->isModified();
}

void CodePanel::setEditing(bool isEditing) {
    m_editedRun = isEditing ? m_session.run()->entry : nullptr;
    m_editedStep = isEditing ? m_session.codeStep() : 0;
    m_code->setReadOnly(!isEditing);
    m_code->setTextInteractionFlags(isEditing ? Qt::TextEditorInteraction
                                              : Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_code->document()->setModified(false);
    m_code->setProgress({}, {});
    m_editNotice->say(Tone::Good,
                      isEditing ? tr("Editing step %1. The original stays as it is.").arg(m_editedStep) : QString(),
                      {{tr("Run as a branch"), [this] { runEdits(); }}, {tr("Discard"), [this] { stopEditing(); }}});
    followSession();
}

void CodePanel::startEditing() {
    if (!isEditing() && m_session.run() && m_session.run()->step(m_session.codeStep()).result) {
        m_code->setCode(m_session.run()->program.step(m_session.codeStep()).code.text());
        setEditing(true);
    }
    m_code->setFocus();
}

void CodePanel::runEdits() {
    if (!isEditing())
        return;
    m_workbench.branchWithCode(m_editedRun, m_editedStep, m_code->source().text());
    setEditing(false);
}

bool CodePanel::stopEditing() {
    if (hasUnsavedEdits() &&
        !confirm(this, tr("Your edits to step %1 have not been run as a branch.").arg(m_editedStep),
                 tr("Discard them")))
        return false;
    setEditing(false);
    return true;
}

} // namespace gatewalk::gui
