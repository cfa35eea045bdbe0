#pragma once

#include "gui/core/workbench.h"
#include "gui/models/rows_model.h"
#include "policy/settings.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;

namespace gatewalk::gui {

class Notice;
class RowsView;

/// The allowlist editor. Each edit replays in the background, and the steps that it changes are listed before it is
/// saved.
class PolicyPanel : public QWidget {
    Q_OBJECT

public:
    explicit PolicyPanel(Workbench& workbench);

private:
    void refresh();
    void showEntries();
    void showChanges();
    void enableButtons();
    void showState();
    void offerCompletions();
    void addEntry();
    void removeEntry();
    void editValue(const policy::Setting& setting);
    /// Says why if `value`, in TOML spelling, would make the policy invalid.
    bool accepts(const policy::Setting& setting, const std::string& value);
    const policy::Setting& chosenSetting() const;
    policy::Policy shownPolicy() const;

    Workbench& m_workbench;
    PolicyDraft& m_draft;
    Notice* m_state;
    QLineEdit* m_search;
    QCheckBox* m_showsAll;
    RowsView* m_entries;
    /// For each row, the fix that takes it away, if there is one.
    std::vector<std::optional<policy::Fix>> m_removals;
    QComboBox* m_key;
    QLineEdit* m_value;
    QPushButton* m_remove;
    QPushButton* m_undo;
    QPushButton* m_redo;
    QPushButton* m_save;
    RowsView* m_changes;
};

} // namespace gatewalk::gui
