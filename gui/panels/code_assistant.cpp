#include "gui/panels/code_assistant.h"

#include "gui/core/text.h"
#include "gui/panels/allowing.h"
#include "gui/widgets/code_view.h"
#include "syntax/ast.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QMenu>
#include <QShortcut>
#include <QStringListModel>
#include <QToolTip>

#include <algorithm>
#include <utility>

namespace gatewalk::gui {
namespace {

Tone toneOf(const analysis::Diagnostic& diagnostic) {
    if (diagnostic.severity != analysis::Severity::Error)
        return diagnostic.severity == analysis::Severity::Warning ? Tone::Quirk : Tone::Muted;
    return diagnostic.block ? Tone::Blocked : Tone::Error;
}

} // namespace

CodeAssistant::CodeAssistant(Workbench& workbench, CodeView* code)
    : QObject(code), m_workbench(workbench), m_code(code), m_completer(new QCompleter(this)) {
    m_completer->setModel(new QStringListModel(this));
    m_completer->setWidget(code);
    m_completer->popup()->installEventFilter(this);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& word) {
        m_code->applyEdits({{{m_completionStart, m_code->cursorOffset()}, word.toStdString()}});
    });
    connect(&workbench.session, &Session::runChanged, this, [this] { m_checkedText.reset(); });
    connect(code, &CodeView::hovered, this, &CodeAssistant::explain);
    connect(code, &QPlainTextEdit::textChanged, this, [this] {
        if (m_code->isReadOnly() || m_checkedText == m_code->source().text())
            return;
        diagnose();
        const uint32_t offset = m_code->cursorOffset();
        if (m_completer->popup()->isVisible() || (offset > 0 && m_code->source().text()[offset - 1] == '.'))
            complete();
    });
    new QShortcut(Qt::CTRL | Qt::Key_Space, code, this, &CodeAssistant::complete, Qt::WidgetShortcut);
    new QShortcut(
        Qt::ALT | Qt::Key_Return, code, this,
        [this] { Q_EMIT m_code->customContextMenuRequested(m_code->cursorRect().center()); }, Qt::WidgetShortcut);
}

void CodeAssistant::check(int step) {
    if (std::exchange(m_step, step) != step || m_checkedText != m_code->source().text())
        diagnose();
}

void CodeAssistant::diagnose() {
    const OpenRun* run = m_workbench.session.run();
    m_diagnostics.clear();
    m_checkedText = m_code->source().text();
    if (!run || m_step > run->program.stepCount())
        return;
    m_jobs.post(
        [this, help = CodeHelp(*run, m_step, *m_checkedText)](const JobQueue::Channel& channel) {
            channel.deliver([this, diagnostics = help.diagnostics()] {
                m_diagnostics = diagnostics;
                std::vector<CodeView::Highlight> problems;
                for (const analysis::Diagnostic& diagnostic : diagnostics)
                    problems.push_back({diagnostic.range, toneOf(diagnostic), CodeView::Highlight::Style::Squiggle});
                m_code->setProblems(std::move(problems));
            });
        },
        &m_diagnostics);
}

void CodeAssistant::complete() {
    const OpenRun* run = m_workbench.session.run();
    if (m_code->isReadOnly() || !run || m_step > run->program.stepCount())
        return;
    const uint32_t offset = m_code->cursorOffset();
    const auto offer = [this, offset](const analysis::Completions& completions) {
        if (offset != m_code->cursorOffset())
            return;
        QStringList words;
        for (const analysis::Completion& item : completions.items)
            words << toQt(item.label);
        static_cast<QStringListModel*>(m_completer->model())->setStringList(words);
        m_completionStart = std::min(completions.range.begin, offset);
        m_completer->setCompletionPrefix(toQt(m_code->source().slice({m_completionStart, offset})));
        QRect place = m_code->cursorRect().translated(m_code->viewport()->pos());
        place.setWidth(260);
        m_completer->complete(place);
        m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
    };
    m_jobs.post(
        [offer, offset, help = CodeHelp(*run, m_step, m_code->source().text())](const JobQueue::Channel& channel) {
            channel.deliver([offer, completions = help.completions(offset)] { offer(completions); });
        },
        m_completer);
}

/// The completer hands keys to the editor first, which would take Enter for a new line.
bool CodeAssistant::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Tab)
        return QObject::eventFilter(watched, event);
    const QString word = m_completer->popup()->currentIndex().data().toString();
    m_completer->popup()->hide();
    if (!word.isEmpty())
        Q_EMIT m_completer->activated(word);
    return true;
}

void CodeAssistant::addFixes(QMenu& menu) {
    QAction* first = menu.actions().value(0);
    const auto add = [&](const QString& title, const std::function<void()>& fix) {
        auto* action = new QAction(plainCaption(title), &menu);
        connect(action, &QAction::triggered, this, fix);
        menu.insertAction(first, action);
    };
    for (const analysis::Diagnostic& diagnostic : m_diagnostics) {
        if (!diagnostic.range.touches(m_code->cursorOffset()))
            continue;
        for (const analysis::QuickFix& fix : diagnostic.fixes) {
            add(toQt(fix.title), [this, edits = fix.edits] {
                Q_EMIT wantsToEdit();
                m_code->applyEdits(edits);
            });
        }
        if (diagnostic.block && diagnostic.block->fix && !hasFix(m_workbench, *diagnostic.block->fix))
            add(fixLabel(*diagnostic.block), [this, block = *diagnostic.block] { allow(m_workbench, block, m_code); });
    }
    menu.insertSeparator(first);
}

void CodeAssistant::explain(uint32_t offset, QPoint position) {
    QStringList lines;
    for (const analysis::Diagnostic& diagnostic : m_diagnostics) {
        if (diagnostic.range.touches(offset))
            lines << toQt(diagnostic.fullText());
    }
    const auto show = [this, position, lines](const QString& value) {
        QToolTip::showText(position, plainToolTip((value + "\n\n" + lines.join("\n\n")).trimmed()), m_code);
    };
    Session& session = m_workbench.session;
    const auto tree = m_code->isReadOnly() ? session.codeTree() : nullptr;
    const syntax::Node* node = tree ? &tree->nodeAt(offset) : nullptr;
    if (!node || (!node->isExpression() && !node->is<syntax::Arg>()) || node->is<syntax::Constant>())
        return show({});

    const std::string_view code =
        tree->source().slice(node->is<syntax::Arg>() ? node->as<syntax::Arg>().arg.range : node->range);
    const QString label = oneLine(code, 60);
    const auto& finished = session.snapshot().finished;
    if (const auto known = std::ranges::find(finished, node->id, &debug::ExpressionValue::node);
        known != finished.end() && session.frame() == 0)
        return show(label + " = " + toQt(known->value));
    const debug::ValuePath path{session.frame(), node->is<syntax::Name>() || node->is<syntax::Arg>()
                                                     ? std::string(code)
                                                     : "(" + std::string(code) + ")"};
    session.inspect(
        this, [path](debug::Debugger& debugger) { return debugger.view(path); },
        [show, label](const debug::ValueView& view) {
            show(view.failed ? tr("%1 has no value at this moment").arg(label) : label + " = " + toQt(view.value));
        });
}

} // namespace gatewalk::gui
