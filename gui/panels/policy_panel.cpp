#include "gui/panels/policy_panel.h"

#include "gui/core/gate_checks.h"
#include "gui/core/text.h"
#include "gui/widgets/notice.h"
#include "gui/widgets/questions.h"
#include "gui/widgets/views.h"
#include "modules/registry.h"
#include "policy/advice.h"
#include "policy/gates.h"
#include "runtime/builtins/builtins.h"
#include "vm/frame_builtins.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCompleter>
#include <QFileInfo>
#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>
#include <QSplitter>
#include <QStringListModel>

#include <algorithm>

namespace gatewalk::gui {
namespace {

using policy::Fix;
using policy::Setting;

constexpr size_t kMostChanges = 500;

bool isEditable(const Setting& setting) {
    return setting.key != "version" && setting.key != "include" && setting.key != "syntax.allow";
}

/// "numpy.*" is used by every step that imports numpy or a module inside it.
int usesOf(std::string_view entry, const std::map<std::string, int, std::less<>>& uses) {
    const bool isPattern = entry.ends_with(".*");
    const std::string_view name = isPattern ? entry.substr(0, entry.size() - 2) : entry;
    int total = 0;
    for (auto use = uses.lower_bound(name); use != uses.end() && use->first.starts_with(name); ++use)
        total += use->first == name || (isPattern && use->first[name.size()] == '.') ? use->second : 0;
    return total;
}

} // namespace

PolicyPanel::PolicyPanel(Workspace& workspace)
    : m_workspace(workspace), m_draft(workspace.draft), m_state(new Notice(tr("State of the policy"))),
      m_search(new QLineEdit), m_entries(new RowsView({tr("Entry"), tr("Key"), tr("Uses"), tr("Source")},
                                                      tr("Policy entries"), tr("No entry matches."))),
      m_key(new QComboBox), m_value(new QLineEdit), m_remove(new QPushButton(tr("Remove"))),
      m_undo(new QPushButton(tr("Undo"))), m_redo(new QPushButton(tr("Redo"))), m_save(new QPushButton(tr("Save"))),
      m_changes(new RowsView({tr("Changed step"), tr("How")}, tr("Steps that the policy changes"),
                             tr("The steps that an edit changes are listed here."))) {
    m_search->setAccessibleName(tr("Search the policy"));
    m_search->setPlaceholderText(tr("Search the policy"));
    m_search->setClearButtonEnabled(true);
    m_key->setAccessibleName(tr("List to add to"));
    for (const Setting& setting : policy::settings()) {
        if (!isEditable(setting) || !listOf(policy::Policy(), setting))
            continue;
        m_key->addItem(toQt(setting.key));
        m_key->setItemData(m_key->count() - 1, plainToolTip(toQt(setting.description)), Qt::ToolTipRole);
    }
    m_value->setAccessibleName(tr("Entry to add"));
    m_value->setPlaceholderText(tr("Add an entry"));
    m_value->setCompleter(new QCompleter(new QStringListModel(this), this));
    for (QPushButton* button : {m_remove, m_undo, m_redo, m_save})
        button->setMinimumWidth(button->fontMetrics().horizontalAdvance(button->text()) + 16);

    auto* lists = new QSplitter(Qt::Vertical);
    lists->addWidget(holding(
        column({m_entries, holding(row({m_key, m_value}, 4)), holding(row({m_remove, m_undo, m_redo, m_save}, 4))})));
    lists->addWidget(m_changes);
    lists->setStretchFactor(0, 3);
    lists->setSizes({500, 90});
    setLayout(column({m_state, holding(row({m_search}, 4))}));
    static_cast<QBoxLayout*>(layout())->addWidget(lists, 1);
    setFocusProxy(m_value);

    connect(m_search, &QLineEdit::textChanged, this, &PolicyPanel::showEntries);
    connect(m_key, &QComboBox::currentIndexChanged, this, &PolicyPanel::offerCompletions);
    connect(m_value, &QLineEdit::returnPressed, this, &PolicyPanel::addEntry, Qt::QueuedConnection);
    connect(m_remove, &QPushButton::clicked, this, &PolicyPanel::removeEntry);
    new QShortcut(QKeySequence::Delete, m_entries, this, &PolicyPanel::removeEntry, Qt::WidgetShortcut);
    connect(m_entries->selectionModel(), &QItemSelectionModel::currentChanged, this, &PolicyPanel::showState);
    connect(m_undo, &QPushButton::clicked, &m_draft, &PolicyDraft::undo);
    connect(m_redo, &QPushButton::clicked, &m_draft, &PolicyDraft::redo);
    connect(m_save, &QPushButton::clicked, &m_draft, &PolicyDraft::save);
    connect(&m_draft, &PolicyDraft::changed, this, &PolicyPanel::refresh);

    m_throttle.setSingleShot(true);
    m_throttle.setInterval(200);
    connect(&m_throttle, &QTimer::timeout, this, &PolicyPanel::refresh);
    connect(&workspace.library, &Library::progressed, this, [this] {
        if (!m_throttle.isActive())
            m_throttle.start();
    });
    refresh();
}

void PolicyPanel::refresh() {
    showEntries();
    showChanges();
    showState();
    if (!m_value->hasFocus())
        offerCompletions();
}

const Setting& PolicyPanel::chosenSetting() const {
    return *policy::findSetting(m_key->currentText().toStdString());
}

void PolicyPanel::showEntries() {
    std::map<std::string, int, std::less<>> uses;
    for (const Library::Item& item : m_workspace.library.items()) {
        if (!item.summary || item.entry->branch != 0)
            continue;
        for (const auto& [word, steps] : item.summary->uses)
            uses[word] += steps;
    }
    const OpenRun* run = m_workspace.session.run();
    const policy::Policy& own = m_draft.loaded().policy;
    const policy::Policy shown = run && !run->entry->isScript ? transcript::policyFor(*run->entry->run, own) : own;

    std::vector<RowsModel::Row> rows;
    m_removals.clear();
    const auto add = [&](RowsModel::Row row, std::optional<Fix> removal) {
        if (!row.cells.first(2).join(' ').contains(m_search->text(), Qt::CaseInsensitive))
            return;
        rows.push_back(std::move(row));
        m_removals.push_back(std::move(removal));
    };
    for (const Setting& setting : policy::settings()) {
        const policy::Entries* list = isEditable(setting) ? listOf(shown, setting) : nullptr;
        for (const policy::Entry& entry : list ? *list : policy::Entries()) {
            const QString danger =
                setting.opens ? toQt(policy::dangerOfAllowing(*setting.opens, entry.value)) : QString();
            // Some lists start with entries, which the file can replace.
            const bool isInFile = entry.origin.kind == policy::Origin::Kind::File || entry.origin == policy::Origin();
            const bool isUsedByName = setting.text == Setting::Text::Name || setting.key == "tools.enable";
            add({{(danger.isEmpty() ? "" : "⚠ ") + toQt(entry.value), toQt(setting.key),
                  isUsedByName ? count(usesOf(entry.value, uses)) : QString(), sourceOf(entry.origin)},
                 danger.isEmpty() ? Tone::Normal : Tone::Error,
                 {},
                 danger},
                isInFile ? std::optional(Fix{std::string(setting.key), Fix::Action::Remove, entry.value})
                         : std::nullopt);
        }
    }
    for (const Setting& setting : policy::settings()) {
        if (isEditable(setting) && !listOf(shown, setting))
            add({{toQt(spellValue(shown, setting)), toQt(setting.key), {}, sourceOf(shown.originOf(setting.key))},
                 Tone::Accent,
                 [this, &setting] { editValue(setting); },
                 tr("%1\nClick to change it.").arg(toQt(setting.description))},
                std::nullopt);
    }
    for (const std::string_view module : policy::profileImports(shown.profile)) {
        if (policy::isImportAllowed(shown, module))
            add({{toQt(module), "imports.allow", count(usesOf(module, uses)), tr("profile")}, Tone::Muted},
                Fix{"imports.deny", Fix::Action::Add, std::string(module)});
    }
    m_entries->setRows(std::move(rows));
}

void PolicyPanel::showChanges() {
    std::vector<RowsModel::Row> rows;
    for (const Library::Item& item : m_workspace.library.items()) {
        for (int step = 1;
             item.summary && item.entry->branch == 0 && step <= static_cast<int>(item.summary->steps.size()); ++step) {
            const QString& change = item.summary->steps[step - 1].change;
            if (!change.isEmpty() && rows.size() < kMostChanges)
                rows.push_back({{tr("run %1, step %2").arg(item.entry->run->number).arg(step), change},
                                Tone::Good,
                                [this, entry = item.entry, step] { m_workspace.show(entry, step); },
                                item.entry->file + '\n' + change});
        }
    }
    m_changes->setRows(std::move(rows));
}

void PolicyPanel::showState() {
    const int row = m_entries->currentIndex().row();
    m_remove->setEnabled(row >= 0 && row < static_cast<int>(m_removals.size()) && m_removals[row]);
    m_undo->setEnabled(m_draft.canUndo());
    m_redo->setEnabled(m_draft.canRedo());
    m_save->setEnabled(m_draft.isModified());
    m_save->setToolTip(plainToolTip(m_draft.path()));

    const QString file = QFileInfo(m_draft.path()).fileName();
    const policy::PolicyProblems& problems = m_draft.loaded().problems;
    const auto error = std::ranges::find(problems, policy::PolicyProblem::Kind::Error, &policy::PolicyProblem::kind);
    const auto trust = [this] {
        if (confirm(this,
                    tr("A trusted policy may name programs to run and turn on live tools. Trust %1 as it now stands?")
                        .arg(m_draft.path()),
                    tr("Trust")))
            m_draft.trust();
    };
    if (m_draft.hasConflict())
        m_state->say(Tone::Quirk, tr("%1 changed on disk while you had unsaved edits.").arg(file),
                     {{tr("Load it"), [this] { m_draft.revert(); }}});
    else if (error != problems.end())
        m_state->say(Tone::Error, toQt(error->describe()));
    else if (m_draft.needsTrust())
        m_state->say(Tone::Quirk, tr("Some settings in %1 are ignored until you trust it.").arg(file),
                     {{tr("Trust…"), trust}});
    else
        m_state->say(Tone::Good, m_draft.isModified() ? tr("Not yet saved to %1.").arg(file) : QString());
}

void PolicyPanel::offerCompletions() {
    const Setting& setting = chosenSetting();
    const QString section = toQt(setting.key).section('.', 0, 0);
    std::vector<std::string_view> names = policy::choicesOf(setting);
    if (section == "imports" || section == "values")
        names = modules::moduleNames();
    if (section == "builtins") {
        names = runtime::builtinNames();
        std::ranges::copy(vm::frameBuiltinNames(), std::back_inserter(names));
    }
    QStringList words;
    std::ranges::transform(names, std::back_inserter(words), toQt);
    // What the open runs were refused is the likeliest of all.
    for (const Library::Item& item : m_workspace.library.items()) {
        if (!item.summary)
            continue;
        for (const StepSummary& step : item.summary->steps) {
            for (const Fix& fix : step.guardFixes) {
                if (fix.key == setting.key && fix.action == Fix::Action::Add)
                    words.prepend(toQt(fix.value));
            }
            for (const QString& subject : step.subjects) {
                if (setting.opens && subject.section(": ", 0, 0) == toQt(gateId(*setting.opens)))
                    words.prepend(subject.section(": ", 1));
            }
        }
    }
    words.removeDuplicates();
    static_cast<QStringListModel*>(m_value->completer()->model())->setStringList(words);
}

void PolicyPanel::addEntry() {
    const Setting& setting = chosenSetting();
    const std::string value = m_value->text().trimmed().toStdString();
    const std::string danger = setting.opens ? policy::dangerOfAllowing(*setting.opens, value) : std::string();
    if (value.empty() || (!danger.empty() && !confirm(this, toQt(danger), tr("Allow %1").arg(toQt(value)))))
        return;
    m_value->clear();
    m_workspace.changePolicy({std::string(setting.key), Fix::Action::Add, value});
}

void PolicyPanel::removeEntry() {
    if (m_remove->isEnabled())
        m_workspace.changePolicy(Fix(*m_removals[m_entries->currentIndex().row()]));
}

void PolicyPanel::editValue(const Setting& setting) {
    const QString current = toQt(spellValue(m_draft.loaded().policy, setting));
    const bool isText = current.startsWith('"');
    const auto answer = askForText(this, toQt(setting.key) + '\n' + toQt(setting.description),
                                   isText ? current.mid(1).chopped(1) : current);
    if (!answer)
        return;
    const std::string typed = answer->trimmed().toStdString();
    const std::string value = isText ? policy::spellString(typed) : typed;
    policy::Policy trial;
    const policy::PolicyProblems problems = policy::applySetting(trial, std::string(setting.key) + '=' + value, {});
    const auto error = std::ranges::find(problems, policy::PolicyProblem::Kind::Error, &policy::PolicyProblem::kind);
    if (error == problems.end())
        m_workspace.changePolicy({std::string(setting.key), Fix::Action::Set, value});
    else
        m_state->say(Tone::Error, toQt(error->message));
}

} // namespace gatewalk::gui
