#include "gui/panels/console_panel.h"

#include "gui/core/text.h"
#include "policy/gates.h"
#include "policy/policy.h"
#include "syntax/parser.h"

#include <QBoxLayout>
#include <QEvent>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QTextBlock>
#include <QTextCursor>

namespace gatewalk::gui {

namespace {

/// As at Python's own prompt: a block goes on until an empty line, and a bracket until it is closed.
bool wantsMore(const QString& code) {
    const QString last = code.section('\n', -1);
    if (last.trimmed().isEmpty())
        return false;
    const auto error = syntax::parseModule({"console", code.toStdString()}).error;
    return error ? last.trimmed().endsWith(':') || last.endsWith('\\') || last.startsWith('@') ||
                       toQt(error->message).contains(QRegularExpression("never closed|unterminated triple"))
                 : last[0].isSpace();
}

QString commonStartOf(const QStringList& words) {
    QString start = words.first();
    for (const QString& word : words) {
        while (!word.startsWith(start))
            start.chop(1);
    }
    return start;
}

} // namespace

ConsolePanel::ConsolePanel(ScratchPad& pad)
    : m_pad(pad), m_log(new TextView(tr("Console"))), m_input(new QPlainTextEdit) {
    m_log->setFont(codeFont());
    m_log->setPlaceholderText(tr("Code runs on a copy of this moment, and does not affect the run. Tab completes."));
    m_input->setFont(codeFont());
    m_input->setAccessibleName(tr("Code to run"));
    m_input->setPlaceholderText(">>>");
    m_input->setTabChangesFocus(true);
    m_input->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_input->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_input->installEventFilter(this);
    const auto fit = [this] {
        m_input->setFixedHeight(std::min(m_input->blockCount(), 5) * m_input->fontMetrics().lineSpacing() + 12);
    };
    connect(m_input, &QPlainTextEdit::textChanged, this, fit);
    fit();
    setLayout(column({m_log, holding(row({m_input}, 3))}));
    setFocusProxy(m_input);
    connect(&pad, &ScratchPad::dropped, this, [this] {
        if (std::exchange(m_hasChanges, false))
            log(tr("The copy was dropped. The next code gets a new one."), Tone::Muted);
    });
}

bool ConsolePanel::eventFilter(QObject* watched, QEvent* event) {
    return (event->type() == QEvent::KeyPress && handle(*static_cast<QKeyEvent*>(event))) ||
           QWidget::eventFilter(watched, event);
}

bool ConsolePanel::handle(const QKeyEvent& key) {
    const QTextBlock line = m_input->textCursor().block();
    if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) {
        if (!key.modifiers().testFlag(Qt::ShiftModifier) && !wantsMore(m_input->toPlainText()))
            submit();
        else
            m_input->insertPlainText('\n' + line.text().left(line.text().indexOf(QRegularExpression("\\S|$"))) +
                                     (line.text().endsWith(':') ? "    " : ""));
        return true;
    }
    const int stride = key.key() == Qt::Key_Up && !line.previous().isValid() ? 1
                       : key.key() == Qt::Key_Down && !line.next().isValid() ? -1
                                                                             : 0;
    if (stride != 0)
        recall(stride);
    return stride != 0 || (key.key() == Qt::Key_Tab && complete());
}

void ConsolePanel::submit() {
    const QString code = m_input->toPlainText().trimmed();
    m_input->clear();
    if (code.isEmpty())
        return;
    m_history.prepend(code);
    m_history.removeDuplicates();
    m_hasChanges = true;
    log(">>> " + QString(code).replace('\n', "\n... "), Tone::Accent);
    m_pad.ask([code = code.toStdString()](debug::ScratchCopy& scratch,
                                          const std::atomic<bool>* cancelled) { return scratch.run(code, cancelled); },
              [this](const interpreter::StepResult& result) {
                  log(toQt(result.output), Tone::Normal);
                  if (!result.error)
                      return log(result.valueRepr == "None" ? QString() : toQt(result.valueRepr.value_or("")),
                                 Tone::Normal);
                  const std::vector<std::string>& hints = result.error->suggestions;
                  log(toQt(result.error->type + ": " + result.error->message +
                           (hints.empty() ? "" : "; " + policy::didYouMean(hints))),
                      Tone::Error);
              });
}

void ConsolePanel::recall(int stride) {
    const qsizetype wanted = m_history.indexOf(m_input->toPlainText()) + stride;
    if (wanted < -1 || wanted >= m_history.size())
        return;
    m_input->setPlainText(m_history.value(wanted));
    m_input->moveCursor(QTextCursor::End);
}

/// As in a shell: it adds what all the names share, and lists them if that is nothing.
bool ConsolePanel::complete() {
    static const QRegularExpression kName(R"((?<![\w.\])'"])(?:([^\W\d][\w.]*(?:\[[^\[\]()]*\][\w.]*)*)\.)?(\w*)$)",
                                          QRegularExpression::UseUnicodePropertiesOption);
    const QString before = m_input->toPlainText().left(m_input->textCursor().position());
    const QRegularExpressionMatch name = kName.match(before);
    if (name.captured().isEmpty())
        return false;
    m_pad.ask(
        [owner = name.captured(1).toStdString()](debug::ScratchCopy& scratch, const std::atomic<bool>* cancelled) {
            std::vector<std::string> names = scratch.namesIn(owner, cancelled);
            if (owner.empty())
                names.insert(names.end(), policy::pythonBuiltins().begin(), policy::pythonBuiltins().end());
            return names;
        },
        [this, before, start = name.captured(2)](const std::vector<std::string>& names) {
            QStringList fitting;
            for (const std::string& each : names) {
                if (toQt(each).startsWith(start) && (!start.isEmpty() || !each.starts_with('_')))
                    fitting << toQt(each);
            }
            if (fitting.isEmpty() || m_input->toPlainText().left(m_input->textCursor().position()) != before)
                return;
            const QString addition = commonStartOf(fitting).mid(start.size());
            m_input->insertPlainText(addition);
            if (addition.isEmpty() && fitting.size() > 1)
                log(fitting.join("  "), Tone::Muted);
        });
    return true;
}

void ConsolePanel::log(const QString& text, Tone tone) {
    constexpr size_t kMostPieces = 500;
    constexpr qsizetype kLongest = 50'000;
    if (text.isEmpty())
        return;
    if (m_pieces.size() == kMostPieces)
        m_pieces.erase(m_pieces.begin());
    const QString shown =
        text.size() > kLongest ? text.left(kLongest) + u'…' : text.chopped(text.endsWith('\n') ? 1 : 0);
    m_pieces.push_back({(m_pieces.empty() ? "" : "\n") + shown, tone});
    m_log->setPieces(m_pieces);
    m_log->moveCursor(QTextCursor::End);
}

} // namespace gatewalk::gui
